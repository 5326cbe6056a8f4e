"""One adventurer's way through the checklist of a season's or a year's end."""

from collections import Counter

from msgspec.structs import replace

from strikerank.dice.bands import SUCCESSES
from strikerank.dice.expression import parse
from strikerank.downtime import experience, study
from strikerank.downtime.checklist import Checklist
from strikerank.downtime.hooks import DowntimeHooks
from strikerank.downtime.lesson import Lesson
from strikerank.downtime.ratings import change, rating
from strikerank.downtime.record import record
from strikerank.downtime.year import Plan
from strikerank.errors import StrikerankError
from strikerank.model.audience import private
from strikerank.model.creature import Creature
from strikerank.model.names import counted, listed, look_up
from strikerank.model.parts import Part
from strikerank.rules.abilities import skill_chance
from strikerank.rules.body.health import awake
from strikerank.rules.body.recovery import worship, worship_roll, worship_skill
from strikerank.rules.character import ticks
from strikerank.rules.character.specialties import skill_used
from strikerank.rules.checks import check
from strikerank.rules.context import RulesContext
from strikerank.rules.hooks import traits_with
from strikerank.rules.magic.divine import one_use
from strikerank.rules.magic.points import spend, spendable

_AGING, _WHICH = parse("2D6"), parse("1D10")
_AGES = (("STR",), ("CON",), ("DEX",), ("CHA", "APP"), ())  # two faces of the D10 to each
_FOR_AN_OFFERING = 10


def go_through(game: RulesContext, creature: Creature, checklist: Checklist, plan: Plan) -> Plan:
    """Every step but the GM's tables. Returns its plan for next time."""
    steps = checklist.steps
    for index, points in _sacrifices(game, creature, checklist, plan).items():
        if _worship(game, creature, index, points, checklist, plan) and "devotion" in steps:
            _give_check(game, creature, ticks.POWER)
    if "income" in steps:
        _earn(game, creature, checklist, plan)
    if "living" in steps:
        _pay_for_living(game, creature, checklist.figures["cost"] if plan.cost is None else plan.cost)
    if names := picks(game, creature, checklist, plan):
        for name in names:
            _give_check(game, creature, name)
        game.tell(creature, f"has practiced {listed(names)}.", to=private(creature))
    if found := lessons_of(game, creature, checklist):
        experience.settle(game, creature, [(each, plan.fixed_gains) for each in found])
    if "training" in steps and plan.course:
        _begin_course(game, creature, plan)
        plan = replace(plan, course="")
    if "age" in steps and (age := creature.sheet.background.age) is not None:
        creature.sheet = creature.sheet.but(age=age + 1)
        _grow_older(game, creature, age + 1, checklist.figures["old"])
    return plan


def cults_of(creature: Creature) -> list[int]:
    """The index of each that it can worship in."""
    return [index for index, each in enumerate(creature.sheet.cults) if each.cult or each.rune_points]


def worshipped(creature: Creature, checklist: Checklist) -> list[int]:
    """Those of `cults_of` that this checklist rolls for. Worship wins no divine spell back, but may earn a check."""
    gains = "devotion" in checklist.steps or not one_use(creature)
    return cults_of(creature) if "worship" in checklist.steps and gains else []


def _give_check(game: RulesContext, creature: Creature, name: str) -> None:
    if rating(game, creature, name):
        ticks.mark(game, creature, name)
        ticks.disclose(creature, name)


def _sacrifices(game: RulesContext, creature: Creature, checklist: Checklist, plan: Plan) -> dict[int, int]:
    """Magic points by cult: no more than it has, and never its last. On a day that has gone, it was rested."""
    spare, given = spendable(game, creature) - 1, {}
    if checklist.overdue:
        spare += (creature.sheet.magic_points or 0) - (creature.magic_points or 0)
    for index in worshipped(creature, checklist):
        given[index] = max(0, min(plan.magic_points.get(index, 0), spare))
        spare -= given[index]
    return given


def _worship(game: RulesContext, creature: Creature, index: int, points: int, checklist: Checklist, plan: Plan) -> bool:
    """Magic `points` that were given on a day that has gone have been regained since."""
    cult, figures = creature.sheet.cults[index].cult or "their god", checklist.figures
    if not awake(creature):
        game.tell(creature, f"is in no state to worship {cult}.", to=private(creature))
        return False
    lunars = min(plan.lunars.get(index, 0), creature.sheet.lunars)
    if not checklist.overdue:
        spend(game, creature, points)
    creature.sheet = creature.sheet.but(lunars=creature.sheet.lunars - lunars)
    gifts = [text for amount, text in ((points, counted(points, "magic point")), (lunars, f"{lunars} L")) if amount]
    game.tell(creature, f"gives {cult} {listed(gifts)}." if gifts else f"goes before {cult}.", to=private(creature))
    bonuses = (
        Part("holy day", figures["holy-day"]),
        Part("magic points", points * figures["magic-point"]),
        Part("offering", _FOR_AN_OFFERING * (lunars // figures["offering"]) if figures["offering"] else 0),
    )
    flats = [each for each in bonuses if each.amount]
    if index in creature.magic.pools_spent and not one_use(creature):
        return worship(game, creature, index, flats)
    heard = worship_roll(game, creature, index, flats)
    game.tell(creature, "worships well." if heard else "worships in vain.", to=private(creature))
    return heard


def _skills(game: RulesContext, creature: Creature, names: list[str]) -> list[str]:
    """Those that are skills, as its sheet has them."""
    used = dict.fromkeys(skill_used(game.content, creature, name) for name in names if name)
    return [name for name in used if (found := rating(game, creature, name)) and found.kind == "skill"]


def _of_its_occupation(game: RulesContext, creature: Creature) -> list[str]:
    """The most used first."""
    occupation = look_up(game.content.occupations, creature.sheet.background.occupation)
    skills = occupation.skills if occupation else {}
    hands = dict(zip(("weapon", "shield"), creature.sheet.ready, strict=False))
    weapons = {key: line.attack_skill for key, name in hands.items() if (line := creature.sheet.weapon.get(name))}
    return _skills(game, creature, [weapons.get(name, name) for name in sorted(skills, key=lambda each: -skills[each])])


def suggested_picks(game: RulesContext, creature: Creature) -> list[str]:
    """What the library knows of its occupation's skills and its cults'. Of a cult's, those on its sheet come first."""
    cults = filter(None, map(game.content.cult, creature.sheet.cult_names))
    of_cults = [worship_skill(creature, index) for index in cults_of(creature)]
    taught = _skills(game, creature, [name for cult in cults for name in (*cult.skills, *cult.entry)])
    of_cults += sorted(taught, key=lambda name: name not in creature.sheet.skills)
    return checkable(game, creature, [*_of_its_occupation(game, creature), *of_cults])


def checkable(game: RulesContext, creature: Creature, names: list[str]) -> list[str]:
    return [name for name in _skills(game, creature, names) if ticks.takes_checks(game, creature, name)]


def picks(game: RulesContext, creature: Creature, checklist: Checklist, plan: Plan) -> list[str]:
    """The skills that get occupation and cult checks."""
    if "checks" not in checklist.steps:
        return []
    chosen = suggested_picks(game, creature) if plan.picks is None else list(plan.picks)
    return checkable(game, creature, chosen[: checklist.figures["picks"]])


def trade(game: RulesContext, creature: Creature, plan: Plan) -> str:
    """The skill that it earns by, if any."""
    if plan.trade is None:
        return next(iter(_of_its_occupation(game, creature)), "")
    return next(iter(_skills(game, creature, [plan.trade])), "")


def _earn(game: RulesContext, creature: Creature, checklist: Checklist, plan: Plan) -> None:
    own = creature.sheet.background.income
    earned = checklist.figures["income"] if own is None else own
    if not earned:
        return
    if skill := trade(game, creature, plan):
        result = check(game, creature, skill, skill_chance(game, creature, skill)).result
        earned = earned * checklist.figures[result] // 100
        if result in SUCCESSES:
            ticks.disclose(creature, skill)
    creature.sheet = creature.sheet.but(lunars=creature.sheet.lunars + earned)
    game.tell(creature, f"earns {earned} L{f' by {skill}' if skill else ''}.", to=private(creature))


def _pay_for_living(game: RulesContext, creature: Creature, cost: int) -> None:
    """Nobody goes into debt. What comes of falling short is for the GM."""
    paid = min(cost, creature.sheet.lunars)
    creature.sheet = creature.sheet.but(lunars=creature.sheet.lunars - paid)
    if cost:
        short = f", which is {cost - paid} L short" if paid < cost else ""
        game.tell(creature, f"spends {paid} L on living{short}.", to=private(creature))


def lessons_of(game: RulesContext, creature: Creature, checklist: Checklist) -> list[Lesson]:
    """Each checklist is a new chance, however late the last was done. Only a rise since then must wait its time."""
    steps, since = checklist.steps, checklist.year.done_at
    risen = {(each.what, each.how) for each in creature.experience.gains if each.at > since}
    found = [
        each
        for each in experience.checked(game, creature)
        if ("pow" if each.of.name == ticks.POWER else "experience") in steps
        and not (each.due and (each.of.name, each.how) in risen)
    ]
    return [*found, *study.finished(game, creature)] if "training" in steps else found


def _begin_course(game: RulesContext, creature: Creature, plan: Plan) -> None:
    """One that is refused holds nobody else up."""
    try:
        study.begin(game, creature, plan.course, plan.way)
    except StrikerankError as refusal:
        game.tell(creature, f"cannot begin {plan.way} in {plan.course}. {refusal}", to=private(creature))


def _grow_older(game: RulesContext, creature: Creature, age: int, old: int) -> None:
    """2D6 loses a point for each that it is below 6 or above 8, and a D10 places each. None takes the last point."""
    game.tell(creature, f"turns {age}.", to=private(creature))
    if age < old or not creature.sheet.living:
        return
    tries = 1 + sum(each.aging_rerolls for each in traits_with(creature.sheet, DowntimeHooks))
    lost = Counter[str]()
    for _ in range(min(max(0, abs(game.roll(creature, "aging", _AGING) - 7) - 1) for _ in range(tries))):
        names = _AGES[(game.roll(creature, "what ages", _WHICH) - 1) // 2]
        of = next(filter(None, (rating(game, creature, name) for name in names)), None)
        if of and of.value > 1:
            change(game, creature, of, -1)
            record(game, creature, of.name, "age", of.value, of.value - 1)
            lost[of.name] += 1
    if lost:
        points = listed(f"{count} {name}" for name, count in lost.items())
        game.tell(creature, f"loses {points} to age.", to=private(creature))
