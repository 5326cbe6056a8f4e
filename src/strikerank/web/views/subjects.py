"""What the pages suggest that a character studies."""

from strikerank.downtime import study
from strikerank.downtime.ratings import Rating
from strikerank.fight.context import FightContext
from strikerank.formats.sheet_contents import later_skills
from strikerank.model.creature import Creature


def offered_subjects(game: FightContext, creature: Creature) -> list[Rating]:
    """Another edition's skill is among them only if it is on the sheet."""
    later = later_skills(game.content, game.rules) - creature.sheet.skills.keys()
    return [each for each in study.subjects(game, creature) if each.name not in later]
