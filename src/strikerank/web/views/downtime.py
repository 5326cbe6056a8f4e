"""The Downtime screen: the whole party's rolls, and a page for each character."""

from typing import Any

from strikerank.campaign.commands.downtime import learners, lessons
from strikerank.campaign.sitting import Sitting
from strikerank.downtime import cult, promotion, spells, study
from strikerank.downtime.calendar import calendar_of, today
from strikerank.downtime.lesson import Lesson
from strikerank.downtime.ratings import MASTERY, Rating
from strikerank.fight.arena import Arena
from strikerank.model.creature import Creature
from strikerank.model.growth import Course, Way
from strikerank.model.names import counted, listed
from strikerank.model.parts import explain
from strikerank.model.world import DAY
from strikerank.rules import ticks
from strikerank.rules.magic import divine
from strikerank.rules.magic.known import read
from strikerank.rules.magic.wizardry import ELEMENTS

Shown = dict[str, Any]


def _days(seconds: int) -> int:
    return -(-seconds // DAY)


def downtime_dialog(sitting: Sitting, creature_id: str = "", *_: str) -> Shown:
    arena, party = sitting.arena(), learners(sitting)
    chosen = next((each for each in party if each.id == creature_id), None)
    return {
        "title": "Downtime",
        "date": calendar_of(arena.world).written(today(arena.world)),
        "party": [(each.id, each.name) for each in party],
        "tab": chosen.id if chosen else "",
        **(_character(arena, chosen, party) if chosen else _party(arena, party)),
    }


def _party(arena: Arena, party: list[Creature]) -> Shown:
    waiting = [(each, lessons(arena, each)) for each in party]
    studying = [each for each in party if any(map(study.seconds_left, each.courses))]
    due = [lesson.due for _, found in waiting for lesson in found.values() if lesson.due]
    return {
        "about": arena.rules.growth.about,
        "waiting": [
            {"name": each.name, "rows": [_row(key, lesson) for key, lesson in found.items()]}
            for each, found in waiting
            if found
        ],
        "fixed_gains": any(each.rise.sides and each.rise.fixed for _, found in waiting for each in found.values()),
        "latest": [(each.name, each.latest) for each in party if each.latest],
        "studying": [(each.name, list(map(_course, each.courses))) for each in studying],
        "study_days": max((_days(sum(map(study.seconds_left, each.courses))) for each in studying), default=0),
        "due_days": _days(min(due, default=0)),
        "ready": [
            (each.id, each.name, prospect[1].title)
            for each in party
            if (prospect := promotion.prospect(arena, each)) and not promotion.lacks(each, prospect[1])
        ],
    }


def _row(key: str, lesson: Lesson) -> Shown:
    rise = lesson.rise
    return {
        "key": key,
        "lesson": lesson,
        "rolled": lesson.parts is not None,
        "fixed": rise.fixed if rise.sides else None,
        "wait": counted(_days(lesson.due), "day") if lesson.due else "",
    }


def _course(course: Course) -> Shown:
    return {"course": course, "done": study.hours_done(course), "finished": not study.seconds_left(course)}


def _offers(arena: Arena, creature: Creature, way: Way, subjects: list[Rating]) -> list[Shown]:
    offers = []
    for of in subjects:
        quote = study.quote(arena, creature, of, way)
        terms = f"{quote.course.hours} h" + f", {quote.course.paid} L" * bool(quote.course.paid)
        why = quote.refusal or f"{explain(quote.hours)}; {explain(quote.price)}"
        offers.append(
            {"name": of.name, "value": of.value, "terms": "not allowed" if quote.refusal else terms, "why": why}
        )
    return sorted(offers, key=lambda offer: offer["terms"] == "not allowed")


def _character(arena: Arena, creature: Creature, party: list[Creature]) -> Shown:
    sheet, growth, content = creature.sheet, arena.rules.growth, arena.content
    subjects, mind = study.subjects(arena, creature), spells.in_mind(arena, creature)
    listed_spells = sorted({each.name: each for each in content.spells.values()}.items())
    tuitions = (spells.tuition(arena, creature, each) for _, each in listed_spells if each.magic == "spirit")
    own_runes = [read(content, each, "rune").spell for each in sheet.rune_magic]
    prospect, one_use = promotion.prospect(arena, creature), divine.one_use(creature)
    checkable = [each.name for each in subjects if each.kind != "characteristic"]
    checkable = [name for name in checkable if ticks.takes_checks(arena, creature, name)]
    return {
        "creature": creature,
        "sheet": sheet,
        "mastered": [name for name, skill in sheet.skills.items() if sheet.rating(skill) >= MASTERY],
        "courses": list(map(_course, creature.courses)),
        "training": _offers(arena, creature, "training", subjects),
        "research": _offers(arena, creature, "research", subjects) if growth.research else [],
        "teachers": [(each.id, each.name) for each in party if each is not creature],
        "checkable": [ticks.POWER, *[ticks.DEFENSE] * bool(arena.rules.defense), *sheet.passions, *checkable],
        "mind": mind.items(),
        "held": sum(mind.values()),
        "room": f"{growth.memory} {spells.room(arena, creature)}",
        "tuitions": sorted(
            (each for each in tuitions if each.points > each.known), key=lambda each: bool(each.refusal)
        ),
        "one_use": one_use,
        "renews": divine.renews(creature) and divine.days_of_prayer(creature),
        "rune_spells": [
            each for _, each in listed_spells if each.magic == "rune" and (one_use or each not in own_runes)
        ],
        "cults": [each.name for each in content.cults.values()],
        "ranks": [(rank, title if rank else "not recorded") for rank, title in cult.TITLES.items()],
        "promotion": prospect and prospect[1],
        "lacks": listed(promotion.lacks(creature, prospect[1])) if prospect else "",
        "elements": ELEMENTS,
        "gains": creature.gains[::-1],
    }
