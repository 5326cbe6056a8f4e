"""The one seam for whatever bends a rule.

An effect changes numbers through its modifiers, and rules through its states. For anything more it names
a `Power`, which is called at the moments below. Each gets the creature that has the effect, and the effect.
"""

from strikerank.model.creature import Creature
from strikerank.model.effect import Effect
from strikerank.rules.blow import Blow, Outcome, Strike
from strikerank.rules.play import Play


class Power:
    weapons_needed = 0  # how many weapons an ability with this power must name

    def strikes(
        self, play: Play, creature: Creature, effect: Effect, target: Creature, strikes: list[Strike]
    ) -> list[Strike]:
        """Its attack is being laid on the track. Return the strikes that it is made of."""
        return strikes

    def after_blow(self, play: Play, creature: Creature, effect: Effect, blow: Blow, outcome: Outcome) -> None:
        """A blow that it struck, or that was aimed at it, has been resolved."""

    def round_ends(self, play: Play, creature: Creature, effect: Effect) -> None:
        """A round's bookkeeping, before the dying die."""
