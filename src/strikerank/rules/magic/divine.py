"""Divine magic that is bought with POW one use at a time, and calling on a god directly."""

from strikerank.dice.expression import parse
from strikerank.dice.source import D100
from strikerank.model.audience import private
from strikerank.model.creature import Creature
from strikerank.model.names import counted, slug
from strikerank.model.sheet import Sheet
from strikerank.model.spell import Spell
from strikerank.model.world import DAY, HOUR
from strikerank.rules.body.damage import die
from strikerank.rules.character.variation import with_characteristics
from strikerank.rules.context import RulesContext
from strikerank.rules.hooks import trait_that, traits_of
from strikerank.rules.magic.known import Known, buys_castings, read, split
from strikerank.rules.magic.pools import granting
from strikerank.rules.magic.wizardry import spell_name

_RUNE_LORD_DIE = parse("1D10")
_ONCE_IN = 7 * DAY
_SUNRISE = 6 * HOUR


def one_use(creature: Creature) -> bool:
    return buys_castings(creature.sheet)


def point_name(sheet: Sheet) -> str:
    """What a point of its cults' magic is called."""
    return "divine point" if buys_castings(sheet) else "Rune point"


def points_label(sheet: Sheet) -> str:
    return "Divine points" if buys_castings(sheet) else "Rune points"


def magic_label(sheet: Sheet) -> str:
    return "Divine magic" if buys_castings(sheet) else "Rune magic"


def points_left(game: RulesContext, creature: Creature, known: Known) -> int:
    """'Shield 3' on a sheet is three points of it. A spell with no number is one casting."""
    entries = ((read(game.content, each, "rune"), split(each)[1]) for each in creature.sheet.rune_magic)
    bought = sum(number or each.spell.cost for each, number in entries if each.name == known.name)
    return bought - creature.magic.divine_used.get(known.name, 0)


def use_up(creature: Creature, known: Known, points: int) -> None:
    creature.magic.divine_used = creature.magic.divine_used | {
        known.name: creature.magic.divine_used.get(known.name, 0) + points
    }


def give_up(game: RulesContext, creature: Creature, known: Known, points: int, cult: int) -> None:
    """Take the points just spent on a one-use spell off the sheet, with those castings if they were bought."""
    member, magic = creature.sheet.cult_at(cult), creature.magic
    points, spells = min(points, member.rune_points), member.rune_magic
    if known.name in magic.divine_used:
        same = [each for each in spells if read(game.content, each, "rune").name == known.name]
        left = sum(split(each)[1] or known.spell.cost for each in same) - points
        spells = tuple(each for each in spells if each not in same)
        if left > 0:
            spells += (f"{known.name} {left}",)
        use_up(creature, known, -points)
        magic.divine_used = {name: used for name, used in magic.divine_used.items() if used > 0}
    creature.sheet = creature.sheet.with_cult(cult, rune_points=member.rune_points - points, rune_magic=spells)
    magic.set_spent(cult, magic.pools_spent.get(cult, 0) - points)
    lost = counted(points, point_name(creature.sheet))
    game.tell(creature, f"gives up {lost} for good.", "Rune points", to=private(creature))


def renews(creature: Creature) -> bool:
    return not creature.sheet.ranks.isdisjoint(("priest", "Rune Lord"))


def never_regains(creature: Creature) -> bool:
    """Whether the castings that it buys are lost as they are cast. A Wizard's come back with the sun."""
    return not renews(creature) and not creature.sheet.career.element


def borrowed(creature: Creature, spell: str) -> bool:
    """Whether it has the spell from outside its cult, and so for one use only."""
    return any(each.lends(spell) for each in traits_of(creature.sheet))


def days_of_prayer(creature: Creature) -> int:
    return sum(points for name, points in creature.magic.divine_used.items() if not borrowed(creature, name))


def renew(game: RulesContext, creature: Creature) -> None:
    """At the end of a day in the temple for each point."""
    days = days_of_prayer(creature)
    creature.magic.divine_used = {
        name: points for name, points in creature.magic.divine_used.items() if borrowed(creature, name)
    }
    creature.magic.pools_spent = {}
    for name, points in creature.magic.divine_used.items():
        _count_as_spent(game, creature, name, points)
    game.tell(
        creature,
        f"prays for {counted(days, 'day')}, and has every divine spell again.",
        "divine magic",
        to=private(creature),
    )
    if lender := trait_that(creature.sheet, lambda each: any(map(each.lends, creature.magic.divine_used))):
        game.tell(None, f"What came by {lender.name} is not renewed.", to=private(creature))


def _count_as_spent(game: RulesContext, creature: Creature, spell: str, points: int) -> None:
    """Add to what is spent of the cult that gives the spell."""
    cult = granting(game.content, creature.sheet, read(game.content, spell, "rune"))[0]
    creature.magic.set_spent(cult, creature.magic.pools_spent.get(cult, 0) + points)


def greet_the_sun(game: RulesContext, creature: Creature, since: int) -> None:
    """Each sunrise gives a Wizard back a point of Rune magic."""
    dawns = (game.world.clock - _SUNRISE) // DAY - (since - _SUNRISE) // DAY
    if not dawns:
        return
    used, points = {}, 0
    for name, spent in creature.magic.divine_used.items():
        points += (back := min(spent, dawns - points))
        _count_as_spent(game, creature, name, -back)
        if spent > back:
            used[name] = spent - back
    creature.magic.divine_used = used
    if points:
        game.tell(creature, f"regains {counted(points, 'point')} of Rune magic with the sunrise.", to=private(creature))


def lose_power(creature: Creature, points: int) -> None:
    creature.sheet = with_characteristics(creature.sheet, {"POW": creature.sheet.characteristics["POW"] - points})


def sacrifice(game: RulesContext, creature: Creature, spell: Spell, points: int, cult: int = 0) -> None:
    lose_power(creature, points)
    sheet, name = creature.sheet, spell_name(game, creature, spell)
    member = sheet.cult_at(cult)
    same = [each for each in member.rune_magic if slug(split(each)[0]) == slug(name)]
    bought = points + sum(split(each)[1] or spell.cost for each in same)
    spells = (*(each for each in member.rune_magic if each not in same), f"{name} {bought}")
    creature.sheet = sheet.with_cult(cult, rune_magic=spells, rune_points=member.rune_points + points)
    game.tell(creature, f"sacrifices {points} POW for {name}.", "divine magic", to=private(creature))


def cannot_call(game: RulesContext, creature: Creature) -> str:
    if trait_that(creature.sheet, lambda each: each.owed_favor(creature)):
        return ""
    if not game.rules.magic.intervention:
        return "These rules have no divine intervention."
    if creature.sheet.ranks <= {"", "lay"} or not creature.sheet.characteristics.get("POW"):
        return f"{creature.name} is not an initiate of any cult."
    called = creature.magic.called_at
    return (
        f"{creature.name} has already called this week."
        if called is not None and game.world.clock - called < _ONCE_IN
        else ""
    )


def intervene(game: RulesContext, creature: Creature) -> bool:
    """Whether the god answers. It takes as much POW as was rolled, and with the last point the worshipper too."""
    power = creature.sheet.characteristics.get("POW", 0)
    if favor := trait_that(creature.sheet, lambda each: each.owed_favor(creature)):
        favor.use_favor(game, creature)
        return True
    creature.magic.called_at = game.world.clock
    rolled = game.roll(creature, "divine intervention", _RUNE_LORD_DIE if "Rune Lord" in creature.sheet.ranks else D100)
    if rolled > power:
        game.tell(creature, "calls on the god, and is not answered.", "divine intervention", to=private(creature))
        return False
    lose_power(creature, rolled)
    game.tell(
        creature, f"is answered, and gives up {rolled} POW for ever.", "divine intervention", to=private(creature)
    )
    if rolled == power:
        die(
            game,
            creature,
            "is taken into the god’s service, and cannot be brought back.",
            to=private(creature, otherwise="dies."),
        )
    return True
