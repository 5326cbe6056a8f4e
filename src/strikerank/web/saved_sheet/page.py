"""What a saved sheet shows. It is handed only the players' state, and the log as they heard it."""

import base64
from collections.abc import Iterable, Iterator

from strikerank.campaign.pictures import MEDIA_TYPE
from strikerank.fight.context import FightContext
from strikerank.formats.sheet_contents import untrained_skills
from strikerank.model.body import Wound
from strikerank.model.creature import Creature
from strikerank.model.events import Entry
from strikerank.model.parts import total
from strikerank.rules import shown
from strikerank.rules.narration import story
from strikerank.web.saved_sheet.rolls import chance_roll, damage_rolls, location_roll
from strikerank.web.views.cards import badges, card
from strikerank.web.views.creature_tabs import KitTab
from strikerank.web.views.sheet import AbilityRow, SheetTab

# Of the journal and the shared notes each. Escaped, they still leave the file small enough to import.
MOST_CHARACTERS = 200_000
_MARKUP = 20  # what a line costs besides its text


def _in_words(wound: Wound) -> str:
    what = wound.ruin if wound.lasting else f"{wound.damage} damage"
    return f"{what} ({wound.location.lower()})" if wound.location else what


def states(game: FightContext, creature: Creature) -> list[str]:
    """Its conditions and wounds, in words."""
    own = creature.copy()
    own.link, own.withdrawn = None, ""  # neither is a condition
    wounds = (_in_words(each) for each in creature.wounds if each.damage or each.lasting)
    return [*(each.text for each in badges(game, own) if each.grave or each.note or each.affliction), *wounds]


class SavedCreature:
    """The figures of a phone's sheet and kit, each chance with its roll."""

    def __init__(self, game: FightContext, creature: Creature, portrait: bytes) -> None:
        def rolled(rows: Iterable[AbilityRow]) -> list[tuple[AbilityRow, str]]:
            return [
                (row, chance_roll(game, row.name, total(shown.chance(game, creature, row.name))).text) for row in rows
            ]

        sheet, tab = creature.sheet, SheetTab(game, creature)
        self.tab, self.card = tab, card(game, creature)
        self.kind, self.dead = creature.link.kind if creature.link else "", creature.dead
        self.badges = [each for each in self.card.badges if each.term != "companions" and not creature.dead]
        self.portrait = f"data:{MEDIA_TYPE};base64,{base64.b64encode(portrait).decode()}" if portrait else ""
        self.characteristics = [
            (name, value, chance, chance_roll(game, f"{name}×5", chance).text)
            for name, value, chance in tab.characteristics
        ]
        self.groups = [(title, rolled(rows)) for title, rows in (*tab.skills.items(), *tab.rolls.items())]
        if creature.is_adventurer and (untrained := untrained_skills(game, creature)):
            self.groups.append(("Untrained skills", rolled(AbilityRow(game, creature, name) for name in untrained)))
        self.spells = [(row, chance_roll(game, row.title, row.chance).text) for row in tab.spells]
        self.weapons = []
        for row, weapon in zip(tab.weapons, sheet.weapons, strict=True):
            now, damage = shown.weapon(game, creature, weapon), damage_rolls(game, creature, weapon)
            attack = chance_roll(game, weapon.name, total(now.attack), damage).text
            parry = chance_roll(game, f"{weapon.name} parry", total(now.parry)).text if now.parry and row.parry else ""
            self.weapons.append((row, attack, parry, damage[0].text if damage else ""))
        tables = {"Hit location": sheet.melee_table}
        if tab.missile_table:
            tables = {"Melee location": sheet.melee_table, "Missile location": sheet.missile_table}
        self.location_rolls = [(name, location_roll(name, table).text) for name, table in tables.items()]
        # Weapons and plain kit have lists of their own.
        self.things = [each for each in KitTab(game, creature).things if each[0].startswith(("spare/", "item/"))]


class Chapter:
    def __init__(self, heading: str, lines: list[tuple[int, str]]) -> None:
        self.heading, self.lines = heading, lines


class SavedJournal:
    """As much as fits of the log and of the GM's shared notes, counting back from the newest."""

    def __init__(self, newest_first: Iterator[Entry], notes: Iterable[tuple[str, str, str]]) -> None:
        self.chapters: list[Chapter] = []
        self.notes: list[tuple[str, str, str]] = []
        self.cut, room = False, MOST_CHARACTERS
        lines: list[tuple[int, str]] = []
        for entry in newest_first:
            told = story(entry.events)
            room -= len(told) + len(entry.heading) + _MARKUP
            if room < 0:
                self.cut = True
                break
            if told:
                lines.append((entry.round, told))
            if entry.heading:
                self.chapters.append(Chapter(entry.heading, lines[::-1]))
                lines = []
        if lines:
            self.chapters.append(Chapter("Earlier" if self.chapters else "So far", lines[::-1]))
        self.chapters.reverse()
        room = MOST_CHARACTERS
        for note in notes:
            if (size := sum(map(len, note)) + 3 * _MARKUP) > room:
                self.cut = True
            else:
                self.notes.append(note)
                room -= size
