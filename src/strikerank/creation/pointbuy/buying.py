"""The whole of a point-buy character, in the order that its parts depend on each other."""

from contextlib import suppress

from strikerank.creation.draft import Draft
from strikerank.creation.pointbuy import belongings, body, magic, skills, traits
from strikerank.creation.pointbuy.levels import LEVELS, Level
from strikerank.creation.pointbuy.traits import Taken
from strikerank.errors import BadInput
from strikerank.model.names import counted, slug
from strikerank.model.origin import Origin

_CULTURAL_BASE = 25  # recalled
_ELDER_LORE, _KI_BASE, _KI_POINT, _KI_NEEDS = 5, 5, 5, 91


def origin_of(draft: Draft) -> Origin:
    typed = draft.choices.point_buy.origin or draft.choices.species
    return draft.lookup("point_buy.origin", typed, draft.content.origins, "culture or species") or Origin(
        name="Human", cost=0
    )


def level_of(draft: Draft) -> Level:
    return LEVELS[draft.choices.point_buy.level]


def apply(draft: Draft) -> None:
    origin, level = origin_of(draft), level_of(draft)
    draft.budget = level.budget // 2 if origin.serf else level.budget
    _be_born(draft, origin, level)
    body.settle(draft, origin, level)
    taken = Taken(draft, origin)
    untrained = bool(taken.held("untrained"))
    _set_bases(draft, origin, taken, untrained=untrained)
    skills.take_packages(draft, level, untrained=untrained)
    for key, line, wanted in sorted(draft.typed_skills(), key=lambda each: each[1].name):
        if wanted > draft.total(line):
            if belongings.closed(draft, origin, line.name):
                draft.problem(key, f"A {origin.name} cannot buy {line.name}.")
            if untrained and (skills.fighting(draft, line) or line.name == "Dodge"):
                draft.problem(key, f"Someone who is Untrained cannot buy {line.name}.")
        skills.buy(draft, origin, level, key, line, wanted)
    _rare_skills(draft, origin, level, taken)
    magic.learn(draft, origin, level)
    magic.join(draft, level, taken.level("rune-spell-access"))
    traits.pay(draft, taken, level)
    belongings.buy_extras(draft, origin)
    belongings.equip(draft, taken, level)
    if draft.spent > draft.budget:
        over = counted(draft.spent - draft.budget, "point")
        draft.problem("budget", f"The bill is {draft.spent}, which is {over} over the budget of {draft.budget}.")


def _be_born(draft: Draft, origin: Origin, level: Level) -> None:
    own = draft.choices.point_buy
    draft.species = draft.content.species.get(slug(origin.species), draft.content.species["human"])
    draft.dice = dict(draft.species.dice)
    if cost := origin.cost + origin.taller * body.further_height(draft):
        draft.charge(origin.name, cost)
    if origin.name != draft.species.name:
        draft.remarks.append(f"{origin.name}.")
    draft.notes += [f"{origin.name}: {origin.note}"] * bool(origin.note)
    if origin.serf and level.number > 1:
        draft.problem("point_buy.level", "A serf is always of power level 1.")
    what = "weapon" if origin.chooses_weapons else "skill"
    if len(own.chosen) > origin.chooses:
        draft.problem("point_buy.chosen", f"A {origin.name} chooses {counted(origin.chooses, what)} to buy cheaply.")
    for name in own.chosen if origin.chooses_weapons else ():
        if slug(name) not in draft.content.weapons:
            draft.problem("point_buy.chosen", f"There is no weapon called '{name}'.", waivable=False)


def _set_bases(draft: Draft, origin: Origin, taken: Taken, *, untrained: bool) -> None:
    for name, category in origin.own_skills.items():
        draft.add_skill(name, category)
    for name in () if origin.chooses_weapons else draft.choices.point_buy.chosen:
        with draft.reading("point_buy.chosen"):
            draft.skill(name)
    for weapon in () if untrained else draft.weapons[1:3]:
        for line in map(draft.skill, draft.skills_of(weapon)):
            line.base = max(line.base, _CULTURAL_BASE)
    for affinity in taken.held("elder-race-affinity"):
        line = draft.add_skill(f"{affinity.pick.title() or 'Elder Race'} Lore", "Knowledge")
        line.base = _ELDER_LORE
    own = draft.choices.point_buy
    # Every skill that will be used has its line before bases are lowered. Unknown ones are reported later.
    for name in (
        *draft.choices.skills,
        *own.first_picks,
        *own.second_picks,
        *own.third_picks,
        "Fist",
        "Kick",
        "Grapple",
    ):
        with suppress(BadInput):
            draft.skill(name)
    traits.lower_bases(draft, taken)


def _rare_skills(draft: Draft, origin: Origin, level: Level, taken: Taken) -> None:
    """Those that an advantage opens, one for each time that it is taken."""
    own = draft.choices.point_buy
    opened = taken.level("cult-skill-access") + taken.level("heroic-skill-access")
    if len(own.rare_skills) > opened:
        draft.problem("point_buy.rare_skills", "Each of these needs Cult Skill Access or Heroic Skill Access.")
    for name, wanted in sorted(own.rare_skills.items()):
        skills.buy(draft, origin, level, f"point_buy.rare_skills.{name}", draft.add_skill(name, ""), wanted)
    if len(own.ki) > taken.level("ki-powers"):
        draft.problem("point_buy.ki", "Each Ki skill needs Ki Powers, taken once more.")
    for name, wanted in sorted(own.ki.items()):
        with draft.reading(key := f"point_buy.ki.{name}"):
            if draft.total(known := draft.skill(name)) < _KI_NEEDS:
                draft.problem(key, f"Ki needs {known.name} at {_KI_NEEDS} or more.")
            line = draft.add_skill(f"Ki: {known.name}", "")
            line.base = _KI_BASE
            if (points := wanted - _KI_BASE) > 0:
                draft.learn(line, points, "bought")
                draft.charge(f"{line.name} {_KI_BASE} to {wanted}", points * _KI_POINT)
