"""Foes who are individuals. While one is on the table or the roster, a new fight brings it as it is."""

from strikerank.campaign.context import CommandContext
from strikerank.errors import Refused
from strikerank.fight.entrances import change_side
from strikerank.fight.tending import get_ready
from strikerank.model.creature import Creature
from strikerank.model.encounter import Encounter, Group, head_count
from strikerank.rules.body.health import incapacity
from strikerank.rules.companions import companions_of


def is_named(context: CommandContext, creature: Creature) -> bool:
    """Whether it is a foe with a name of its own, or the only one of a kind from the campaign's bestiary."""
    if creature.side != "foes" or creature.link:
        return False
    return not creature.unnamed or context.own_creature(creature.name) is not None


def _name_of(group: Group) -> str:
    return group.name or (group.sheet.name if group.sheet else "")


def _met_before(context: CommandContext, encounter: Encounter) -> dict[str, Creature]:
    """By group. Several of one name, or one of another grade, are others."""
    named = {each.name: each for each in context.state.world.creatures.values() if is_named(context, each)}
    found = {}
    for group in encounter.foes:
        creature = named.get(name := _name_of(group))
        alone = head_count(each for each in encounter.foes if _name_of(each) == name) == 1
        if creature and alone and group.sheet and group.sheet.career.grade == creature.sheet.career.grade:
            found[group.id] = creature
    return found


def _why_unable(creature: Creature) -> str:
    """Having run or yielded in the last fight is no reason."""
    present = creature.copy()
    present.withdrawn = ""
    return incapacity(present)


def returning(context: CommandContext, encounter: Encounter) -> dict[str, Creature]:
    """Those of the encounter's foes who have been met and can fight again, by group."""
    return {key: each for key, each in _met_before(context, encounter).items() if not _why_unable(each)}


def check_able(context: CommandContext, encounter: Encounter) -> None:
    """An adventure has its own say on its cast."""
    for creature in _met_before(context, encounter).values():
        if (why := _why_unable(creature)) and creature.id not in context.game().cast.values():
            raise Refused(f"{creature.name} is {why}. This fight would have a fresh copy.")


def bring_back(context: CommandContext, encounter: Encounter) -> dict[str, Creature]:
    """Make those who are `returning` ready to come to the table."""
    game, known = context.game(), returning(context, encounter)
    for group in (each for each in encounter.foes if each.id in known):
        creature = known[group.id]
        change_side(game, creature, "foes")
        for each in (creature, *companions_of(game.world, creature)):
            each.settings.hidden, each.settings.hidden_by_area = group.hidden, False
            get_ready(each)
    return known
