"""Magic points: spending, losing, storing and regaining them (p18)."""

from fractions import Fraction

from strikerank.model.audience import PUBLIC, private
from strikerank.model.creature import Creature
from strikerank.model.events import Spent
from strikerank.model.names import counted
from strikerank.model.world import DAY
from strikerank.rules.body import fatigue
from strikerank.rules.companions import bodiless, sharing
from strikerank.rules.context import RulesContext, who
from strikerank.rules.hooks import shuns
from strikerank.rules.magic.known import buys_castings
from strikerank.rules.magic.pools import fullest
from strikerank.rules.modifiers import rounded


def stored(creature: Creature) -> dict[str, int]:
    """What each of its crystals holds."""
    items = (
        creature.sheet.items
        if creature.sheet.career.uses_items and not shuns(creature.sheet, "magic point matrices")
        else ()
    )
    return {item.name: item.stores - creature.gear.used.get(item.name, 0) for item in items if item.stores}


def available(creature: Creature) -> int:
    """Its own magic points, and those in its crystals."""
    return (creature.magic_points or 0) + (sum(stored(creature).values()) if creature.sheet.items else 0)


def on_loan(game: RulesContext, creature: Creature) -> list[tuple[Creature, int]]:
    """What each of its companions will lend, which is all but the point that keeps it awake."""
    return [
        (each, each.magic_points - 1)
        for each in sharing(game.world, creature)
        if each.link and not each.link.keeps_points and each.magic_points
    ]


def spendable(game: RulesContext, creature: Creature) -> int:
    """All the magic points that it could put into a spell."""
    points = available(creature)
    for _, lent in on_loan(game, creature):
        points += lent
    return points


def spend(game: RulesContext, creature: Creature, points: int) -> None:
    """From crystals first and then from companions, since it is one's own last point that brings a faint."""
    if creature.body_rules:
        fatigue.use_magic(game, creature, points)
    for name, held in stored(creature).items():
        if taken := min(held, points):
            creature.gear.used = creature.gear.used | {name: creature.gear.used.get(name, 0) + taken}
            game.report(Spent(who(creature), taken, name, held - taken))
            points -= taken
    for lender, spare in on_loan(game, creature):
        if taken := min(spare, points):
            lent = f"draws {counted(taken, 'magic point')} from {lender.name}."
            game.tell(creature, lent, "companions", to=private(creature, lender))
            _lose(game, lender, taken, hurt=False)
            points -= taken
    if taken := min(points, creature.magic_points or 0):
        _lose(game, creature, taken, hurt=False)


def spend_runes(game: RulesContext, creature: Creature, points: int, cult: int | None = None) -> None:
    """From the cult of that index, or else the one with the most left."""
    cult = fullest(creature) if cult is None else cult
    if taken := min(points, creature.rune_points_in(cult)):
        creature.magic.set_spent(cult, creature.magic.pools_spent.get(cult, 0) + taken)
        game.report(
            Spent(
                who(creature),
                taken,
                "divine points" if buys_castings(creature.sheet) else "Rune points",
                creature.rune_points,
            )
        )


def drain(game: RulesContext, creature: Creature, points: int) -> int:
    """Damage to magic points. Returns how many were lost."""
    lost = max(0, min(points, creature.magic_points or 0))
    _lose(game, creature, lost, hurt=True)
    if creature.body_rules:
        fatigue.use_magic(game, creature, lost)
    return lost


def _lose(game: RulesContext, creature: Creature, points: int, *, hurt: bool) -> None:
    if creature.magic.points_spent <= 0:
        creature.magic.spent_since = game.world.clock
    creature.magic.points_spent += points
    game.report(Spent(who(creature), points, "magic points", creature.magic_points or 0, hurt))
    if points and creature.magic_points == 0:
        # A spirit that someone keeps has them to come back to.
        dispersed = creature.sheet.spirit and not bodiless(creature)
        creature.dead |= dispersed
        creature.prone |= not creature.sheet.spirit
        game.tell(creature, "is dispersed." if dispersed else "faints.", "magic points", to=PUBLIC)


def regain(game: RulesContext, creature: Creature, points: int, *, overflow: bool = False) -> None:
    """Up to its usual number, unless they come from outside."""
    gained = points if overflow else max(0, min(points, creature.magic.points_spent))
    creature.magic.points_spent -= gained
    game.report(Spent(who(creature), -gained, "magic points", creature.magic_points or 0))


def store(game: RulesContext, creature: Creature, crystal: str) -> int:
    """Fill a crystal from its own points, keeping one back. Returns how many went in."""
    points = max(0, min(creature.gear.used.get(crystal, 0), (creature.magic_points or 0) - 1))
    creature.gear.used = creature.gear.used | {crystal: creature.gear.used.get(crystal, 0) - points}
    _lose(game, creature, points, hurt=False)
    return points


def recover(game: RulesContext, creature: Creature, since: int) -> None:
    """POW in a day, by quarters or point by point. The running total is rounded, so that none goes missing."""
    power = creature.sheet.characteristics.get("POW", 0)
    steps = power if game.rules.magic.steady_magic_points else 4
    before = max(0, since - creature.magic.spent_since) * steps // DAY
    now = max(0, game.world.clock - creature.magic.spent_since) * steps // DAY
    if now > before:
        due = rounded(creature, Fraction(power * now, steps)) - rounded(creature, Fraction(power * before, steps))
        if (points := min(due, power - (creature.magic_points or 0), creature.magic.points_spent)) > 0:
            regain(game, creature, points)
