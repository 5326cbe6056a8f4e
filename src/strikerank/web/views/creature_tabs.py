"""The tabs of a creature's panel. The larger ones are in `orders.py`, `wounds.py` and `sheet.py`."""

from collections.abc import Callable
from itertools import groupby

from strikerank.campaign.commands.edits import STANDING_DEFENSES
from strikerank.campaign.commands.runes_and_passions import OTHER_ROLLS
from strikerank.campaign.figures import Figure, figures
from strikerank.fight.context import FightContext
from strikerank.formats.sheet_contents import later_skills
from strikerank.model.audience import numbers_known
from strikerank.model.creature import Creature
from strikerank.model.effect_data import Inspiration
from strikerank.model.parts import total
from strikerank.rules import shown
from strikerank.rules.abilities import ability_names
from strikerank.rules.character.inspiration import compelling
from strikerank.rules.character.kit import belongings
from strikerank.rules.character.runes import opposite, passions
from strikerank.rules.combat.defense import covered
from strikerank.rules.combat.gear import held
from strikerank.web.views.item_notes import item_notes
from strikerank.web.views.orders import ActionTab, MagicTab
from strikerank.web.views.sheet import SheetTab
from strikerank.web.views.wounds import ConditionsTab, DangersTab, WoundsTab

_DEFENSE_NAMES = {"best": "Best chance", "ask": "Ask each time", "dodge": "Dodge", "none": "None"}


def offered_abilities(game: FightContext, creature: Creature) -> list[str]:
    """What to suggest that it rolls."""
    later = later_skills(game.content, game.rules) - creature.sheet.skills.keys()
    return [name for name in ability_names(game.content, creature) if name not in later]


class RunesTab:
    def __init__(self, game: FightContext, creature: Creature) -> None:
        sheet, content = creature.sheet, game.content
        names = [*sheet.runes, *filter(None, (opposite(content, name) for name in sheet.runes)), *passions(creature)]
        self.abilities = list(dict.fromkeys([*names, *offered_abilities(game, creature), *OTHER_ROLLS]))
        self.friends = [(each.id, each.name) for each in game.friends_of(creature)]
        self.ratings = {name: total(shown.chance(game, creature, name)) for name in names}
        self.names, self.names_reversed = list(self.ratings), list(reversed(self.ratings))
        self.weapon, self.compelling = creature.gear.main_hand, list(compelling(game, creature))
        self.inspired = creature.effect(Inspiration) is not None


def defenses(game: FightContext, creature: Creature) -> list[tuple[str, str, bool]]:
    """The key and label of each usual defense that it could have, and whether it has that one."""
    parrying = [each.name for each in creature.sheet.weapons if each.kind in ("melee", "shield") and each.carried]
    keys = (key for key in (*STANDING_DEFENSES, *parrying) if key != "dodge" or game.rules.combat.dodge)
    return [(key, _DEFENSE_NAMES.get(key, key), creature.settings.defense == key) for key in keys]


class SettingsTab:
    showings = (("hidden", "Nothing"), ("words", "How it looks"), ("numbers", "Its numbers"))

    def __init__(self, game: FightContext, creature: Creature) -> None:
        sheet = creature.sheet
        self.locations, self.defenses = list(sheet.location), defenses(game, creature)
        shield = next((each for each in sheet.weapons if each.kind == "shield" and held(creature, each)), None)
        self.covers = covered(creature, shield)[1:] if shield else []
        self.shown = "hidden" if creature.settings.hidden else "numbers" if numbers_known(creature) else "words"


class KitTab:
    def __init__(self, game: FightContext, creature: Creature) -> None:
        party = (each for each in game.world.creatures.values() if each.side == "party" and each.id != creature.id)
        things = belongings(creature)
        self.lunars = creature.sheet.lunars
        notes = {f"item/{name}": note for name, note in item_notes(game.content, creature.sheet).items()}
        self.things = [(each.key, each.name, each.detail, each.spare, notes.get(each.key, "")) for each in things]
        self.lacking = [(each.name, each.worn, each.short) for each in things if each.worn or each.short]
        self.lootable = bool(things or self.lunars) and (creature.side == "foes" or creature.dead)
        self.takers = [(each.id, each.name) for each in party if not each.dead and any(each.sheet.arms)]


class FigureBox:
    def __init__(self, figure: Figure) -> None:
        self.key, self.label, self.value = figure.key, figure.label, figure.value


class FigureTable:
    def __init__(self, title: str, cells: list[Figure]) -> None:
        columns = list(dict.fromkeys(figure.column for figure in cells))
        boxes = {(each.row, each.column): FigureBox(each) for each in cells}
        self.title, self.columns = title, columns if any(columns) else []
        self.rows = list({row: [boxes.get((row, column)) for column in columns] for row, _ in boxes}.items())


class PointsTab:
    def __init__(self, game: FightContext, creature: Creature) -> None:
        groups = groupby(figures(game, creature), key=lambda figure: figure.group)
        self.tables = [FigureTable(title, list(run)) for title, run in groups]
        self.grade = creature.sheet.career.grade
        self.notes, self.sheet_page = creature.settings.notes, "party" if creature.enrolled else "table"


TABS: dict[str, tuple[str, Callable[..., object]]] = {
    "intents": ("Action", ActionTab),
    "magic": ("Magic", MagicTab),
    "state": ("Wounds", WoundsTab),
    "conditions": ("Conditions", ConditionsTab),
    "dangers": ("Dangers", DangersTab),
    "heart": ("Runes and passions", RunesTab),
    "sheet": ("Sheet", SheetTab),
    "kit": ("Kit", KitTab),
    "points": ("Points", PointsTab),
    "settings": ("Settings", SettingsTab),
}
