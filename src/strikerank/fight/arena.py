"""Play, with a fight going on."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from strikerank.fight.state import Fight
from strikerank.model.creature import Creature
from strikerank.rules.ground import distance, engaged_foes, in_reach
from strikerank.rules.health import fights_on
from strikerank.rules.play import Play

if TYPE_CHECKING:
    from strikerank.fight.action import Action


@dataclass(slots=True, kw_only=True)
class Arena(Play):
    fight: Fight
    actions: Mapping[str, "Action"]

    def rehearsal(self) -> "Arena":
        """A copy to try things on."""
        return replace(self, world=self.world.copy(), fight=self.fight.copy(), events=None)

    @property
    def combatants(self) -> list[Creature]:
        creatures = self.world.creatures
        return [creatures[key] for key in self.fight.members]

    def find(self, creature_id: str) -> Creature | None:
        return self.world.creatures.get(creature_id)

    def name_of(self, creature_id: str) -> str:
        creature = self.find(creature_id)
        return creature.name if creature else "whoever is nearest"

    def foes_of(self, creature: Creature) -> list[Creature]:
        """Those on the other side who fight on."""
        return [other for other in self.combatants if other.side != creature.side and fights_on(other)]

    def friends_of(self, creature: Creature) -> list[Creature]:
        """Its own side, itself included, but for the dead and the departed."""
        side = creature.side
        return [each for each in self.combatants if each.side == side and not each.dead and not each.withdrawn]

    def nearest_foe(self, creature: Creature) -> Creature | None:
        return min(self.foes_of(creature), key=lambda foe: distance(creature, foe), default=None)

    def foe_in_reach(self, creature: Creature) -> Creature | None:
        if engaged := engaged_foes(self, creature):
            return engaged[0]
        return next((foe for foe in self.foes_of(creature) if in_reach(creature, foe)), None)
