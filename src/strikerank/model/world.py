"""The root of all state: one clock, and creatures with stable ids."""

from msgspec import Struct
from msgspec.structs import replace

from strikerank.errors import UnknownName
from strikerank.model.creature import Creature, Side
from strikerank.model.effect import Effect
from strikerank.model.growth import Almanac
from strikerank.model.names import slug
from strikerank.model.sheet import Sheet
from strikerank.model.spell import Spell
from strikerank.model.toll import Toll

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


class World(Struct):
    clock: int = 0  # seconds
    creatures: dict[str, Creature] = {}
    arrivals: int = 0  # ids are never reused
    effects: tuple[Effect, ...] = ()  # on the scene itself, such as darkness
    spells: tuple[Spell, ...] = ()  # improvised, and kept

    toll: Toll | None = None
    almanac: Almanac = Almanac()

    def come_under(self, toll: Toll | None) -> None:
        if toll != self.toll:
            was_plain, self.toll = self.toll and self.toll.plain_wounds, toll
            for creature in self.creatures.values():
                creature.toll = toll
                if was_plain:
                    self._close_old_wounds(creature)

    def _close_old_wounds(self, creature: Creature) -> None:
        """Whoever has outlived a wound under rules where none bleeds does not die of it on a change of rules."""
        since = self.clock - 5 * MINUTE
        creature.wounds = tuple(replace(each, tended=each.tended or each.at <= since) for each in creature.wounds)

    def copy(self) -> "World":
        return replace(self, creatures={key: one.copy() for key, one in self.creatures.items()})

    def creature(self, creature_id: str) -> Creature:
        if creature_id not in self.creatures:
            raise UnknownName("That combatant is no longer at the table.")
        return self.creatures[creature_id]

    def add(self, sheet: Sheet, side: Side, *, numbered: bool = False) -> Creature:
        """Bring in a fresh creature, numbered if asked or if its name is taken."""
        taken = {creature.name for creature in self.creatures.values()}
        name = sheet.name
        if numbered or name in taken or f"{name} 1" in taken:
            number = 2 if name in taken else 1
            while f"{name} {number}" in taken:
                number += 1
            name = f"{name} {number}"
        self.arrivals += 1
        creature = Creature(f"{slug(sheet.name)}-{self.arrivals}", name, sheet, side, toll=self.toll)
        creature.enrolled = sheet.adventurer and side == "party"
        creature.main_hand, creature.off_hand = (*sheet.ready, "", "")[:2]
        self.creatures[creature.id] = creature
        return creature
