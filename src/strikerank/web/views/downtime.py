"""The Downtime screen: the whole party's rolls, a page for each character, and a player's own."""

from strikerank.campaign.commands.downtime import learners, lessons
from strikerank.campaign.context import CommandContext
from strikerank.campaign.year import asked_of
from strikerank.downtime import cult, promotion, spells, study
from strikerank.downtime.calendar import calendar_of, today
from strikerank.downtime.hooks import Pupil
from strikerank.downtime.lesson import Lesson
from strikerank.downtime.ratings import MASTERY, Rating
from strikerank.fight.context import FightContext
from strikerank.model.content import Content
from strikerank.model.creature import Creature
from strikerank.model.growth import Course
from strikerank.model.names import counted, listed
from strikerank.model.parts import explain
from strikerank.model.sheet import CATEGORIES
from strikerank.model.spell import Spell
from strikerank.model.world import DAY
from strikerank.rules.body.recovery import convalescent
from strikerank.rules.character import ticks
from strikerank.rules.magic import divine
from strikerank.rules.magic.cult_spells import cults_first, taught
from strikerank.rules.magic.known import read
from strikerank.rules.magic.wizardry import ELEMENTS
from strikerank.web.site import Site
from strikerank.web.views.sheet import GainRow
from strikerank.web.views.subjects import offered_subjects
from strikerank.web.views.year import AdventurerPart


def _days(seconds: int) -> int:
    return -(-seconds // DAY)


class OwnDowntime:
    """A phone's page. Nothing in it is about anyone else, and `game` has only the library that its player knows."""

    def __init__(self, context: CommandContext, game: FightContext, creature: Creature) -> None:
        occasion = asked_of(context, creature.id)
        self.part = AdventurerPart(context, game, creature, occasion) if occasion else None
        self.rolls, self.learning = GainRolls(game, [creature], own=True), LearningView(game, creature, own=True)


def own_learner(context: CommandContext, creature_id: str) -> Creature | None:
    """A seat's adventurer, while the GM lets players do their own downtime."""
    allowed = learners(context) if context.state.downtime_open else ()
    return next((each for each in allowed if each.id == creature_id), None)


class LessonRow:
    def __init__(self, key: str, lesson: Lesson) -> None:
        rise = lesson.rise
        self.key, self.name, self.value, self.how = key, lesson.of.name, lesson.of.value, lesson.how
        self.rolled, self.luck, self.why = lesson.parts is not None, lesson.luck, lesson.why
        self.needs = lesson.needs if self.rolled else ""
        self.rise, self.sides, self.fixed = str(rise), rise.sides, rise.fixed if rise.sides else None
        self.wait = counted(_days(lesson.due), "day") if lesson.due else ""


class GainRolls:
    """The experience rolls that are waiting, and how the last ones came out."""

    def __init__(self, game: FightContext, party: list[Creature], *, own: bool = False) -> None:
        waiting = [(each.name, found) for each in party if (found := lessons(game, each, own=own))]
        every = [lesson for _, found in waiting for lesson in found.values()]
        self.own, self.about = own, game.rules.growth.about
        self.waiting = [(name, [LessonRow(*each) for each in found.items()]) for name, found in waiting]
        self.any_due = any(not each.due for each in every)
        self.due_days = _days(min((each.due for each in every if each.due), default=0))
        self.fixed_gains = any(each.rise.sides and each.rise.fixed for each in every)
        self.latest = [
            (each.name, list(map(GainRow, each.experience.latest))) for each in party if each.experience.latest
        ]


class CourseRow:
    def __init__(self, course: Course) -> None:
        self.subject, self.finished = course.subject, not study.seconds_left(course)
        done = "ready to roll" if self.finished else f"{study.hours_done(course)} of {course.hours} h"
        self.progress = f"{course.way}, {done}"


class MemberRow:
    def __init__(self, creature: Creature) -> None:
        places = dict.fromkeys(each.location for each in creature.wounds if each.damage)
        self.id, self.name, self.courses = creature.id, creature.name, list(map(CourseRow, creature.experience.courses))
        self.wounds = ", ".join(f"{place.lower() or 'total'} {creature.damage_in(place)}" for place in places)


class PartyDowntime:
    def __init__(self, site: Site, *_: str) -> None:
        context = site.table.on_show()
        game, party = context.game(), learners(context)
        self.date = calendar_of(game.world).written(today(game.world))
        self.party = [(each.id, each.name) for each in party]
        self.phones, self.open = bool(context.seating.seats), context.state.downtime_open
        self.rolls, self.members = GainRolls(game, party), list(map(MemberRow, party))
        self.healing = any(map(convalescent, party))
        self.study_days = max(
            (_days(sum(map(study.seconds_left, each.experience.courses))) for each in party), default=0
        )
        self.ready = [
            (each.id, each.name, prospect[1].title)
            for each in party
            if (prospect := promotion.prospect(game, each)) and not promotion.lacks(each, prospect[1])
        ]


class SubjectRow:
    """Something to study, with its hours and fee."""

    def __init__(self, game: FightContext, creature: Creature, of: Rating) -> None:
        taught, alone = (study.quote(game, creature, of, way) for way in ("training", "research"))
        fee = f"teacher {taught.course.paid} L" if taught.course.paid else "no fee"
        terms = f"{taught.course.hours} h, {'research only' if taught.refusal else fee}"
        self.name, self.value = of.name, of.value
        self.terms = "not allowed" if taught.refusal and alone.refusal else terms
        self.why = taught.refusal or f"{explain(taught.hours)}; {explain(taught.price)}"


def _subjects(game: FightContext, creature: Creature) -> list[tuple[str, list[SubjectRow]]]:
    """What it can study, under headings, with its own weapons first."""
    groups: dict[str, list[SubjectRow]] = {name: [] for name in ("Weapons", *CATEGORIES)}
    for of in offered_subjects(game, creature):
        heading = of.category or f"{of.kind[0].upper()}{of.kind[1:]}s"
        heading = "Weapons" if creature.sheet.is_weapon_skill(of.name) else heading
        groups.setdefault(heading, []).append(SubjectRow(game, creature, of))
    return [(heading, offers) for heading, offers in groups.items() if offers]


class TuitionRow:
    def __init__(self, tuition: spells.Tuition, whose: str = "") -> None:
        self.whose = whose
        self.name, self.points = tuition.spell.name, tuition.points
        self.price, self.refusal = tuition.price, tuition.refusal


class SpellOffer:
    """The spells of one kind that someone might learn, with those of their cults first."""

    def __init__(self, content: Content, creature: Creature, magic: str) -> None:
        self._teachings = taught(content, creature.sheet.cult_names, magic)
        self.spells = cults_first(spells.learnable(content, magic), self._teachings)
        self.undefined = [each.known.name for each in self._teachings.values() if not each.known.defined]

    def whose(self, spell: Spell) -> str:
        return self._teachings[spell.key].cult if spell.key in self._teachings else ""


class LearningView:
    """What one adventurer can study, and the spirit magic that they can buy."""

    def __init__(self, game: FightContext, creature: Creature, *, own: bool = False) -> None:
        growth, mind = game.rules.growth, spells.in_mind(game, creature)
        offer = SpellOffer(game.content, creature, "spirit")
        tuitions = (spells.tuition(game, creature, each) for each in offer.spells)
        self.undefined = offer.undefined
        self.own, self.lunars, self.credit = own, creature.sheet.lunars, creature.experience.spell_credit
        self.courses, self.subjects = list(map(CourseRow, creature.experience.courses)), _subjects(game, creature)
        self.research, self.has_pow = growth.research is not None, "POW" in creature.sheet.characteristics
        self.mind, self.held = list(mind.items()), sum(mind.values())
        self.room = f"{growth.memory} {spells.room(game, creature)}"
        self.tuitions = [TuitionRow(each, offer.whose(each.spell)) for each in tuitions if each.points > each.known]
        self.tuitions.sort(key=lambda each: bool(each.refusal))


class CompanionSpells:
    def __init__(self, game: FightContext, friend: Creature, pupil: Pupil) -> None:
        offers = (spells.pupil_tuition(game, friend, pupil, each) for each in spells.learnable(game.content, "spirit"))
        self.knows = listed(f"{name} {points}" for name, points in pupil.spells(friend).items())
        self.tuitions = [TuitionRow(each) for each in offers if each.points > each.known and not each.refusal]


class CharacterDowntime:
    def __init__(self, game: FightContext, creature: Creature, party: list[Creature]) -> None:
        sheet, content = creature.sheet, game.content
        self.learning, self.calling, self.element = (
            LearningView(game, creature),
            sheet.career.calling,
            sheet.career.element,
        )
        self.mastered = [name for name, skill in sheet.skills.items() if sheet.rating(skill) >= MASTERY]
        self.teachers = [(each.id, each.name) for each in party if each is not creature]
        self.companion = CompanionSpells(game, creature, pupil) if (pupil := spells.pupil_of(creature)) else None
        self.checks, self.gains = creature.experience.checks, list(map(GainRow, reversed(creature.experience.gains)))

        subjects = (each.name for each in offered_subjects(game, creature) if each.kind != "characteristic")
        self.checkable = [ticks.POWER, ticks.DEFENSE] if game.rules.combat.defense else [ticks.POWER]
        self.checkable += [*sheet.passions, *(name for name in subjects if ticks.takes_checks(game, creature, name))]

        known = [read(content, each, "rune").spell for each in sheet.rune_magic]
        self.own_cults = sheet.cult_names if len(sheet.cult_names) > 1 else ()
        self.pow, self.runes_spent = sheet.characteristics.get("POW"), creature.magic.runes_spent
        self.rune_points, self.full_rune_points = creature.rune_points, sheet.rune_points
        self.one_use = divine.one_use(creature)
        self.prayer_days = divine.days_of_prayer(creature) if divine.renews(creature) else 0
        offer = SpellOffer(content, creature, "rune")
        self.undefined = offer.undefined
        self.rune_spells = [
            (each.name, each.cost, offer.whose(each)) for each in offer.spells if self.one_use or each not in known
        ]

        self.memberships = sheet.cults or (sheet.membership,)
        self.cults = [each.name for each in content.cults.values()]
        self.ranks = [(rank, title if rank else "not recorded") for rank, title in cult.TITLES.items()]
        prospect = promotion.prospect(game, creature)
        self.promotion = prospect[1].title if prospect else ""
        self.lacks = listed(promotion.lacks(creature, prospect[1])) if prospect else ""
        self.elements = ELEMENTS if prospect and prospect[1].rune_magic else ()
