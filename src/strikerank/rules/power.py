"""The one seam for whatever bends a rule.

An effect changes numbers through its modifiers, and rules through its states. For anything more it names
a `Power`, which is called at the moments below. A power that is also something to do is an `Action` too.
"""

from typing import Literal

from strikerank.model.creature import Creature
from strikerank.model.effect import Effect, State
from strikerank.rules.combat.blow import Blow, Outcome, Strike
from strikerank.rules.magic.delivery import effect_of, lay
from strikerank.rules.magic.magic import Magic
from strikerank.rules.play import Play


class Power:
    name = ""  # its key; any class in `powers` that sets one is found by it
    named_by: Literal["", "spell", "ability"] = ""  # in a pack; if neither, it is what another power leaves behind
    # What an ability or a spell must give for this power to work: "dice", "subject" and so on.
    needs: tuple[str, ...] = ()
    # What its subject must name: a "spell", a "creature" or a "skill", or else one of these words.
    subject_is: str | tuple[str, ...] = ""
    weapons_needed = 0
    grants: tuple[State, ...] = ()  # states that come with the ability

    # For a spell.

    def prepare(self, play: Play, magic: Magic) -> None:
        """It is about to be cast. Fill in what the caster left unsaid."""

    def cannot_cast(self, play: Play, magic: Magic) -> str:
        """Why it cannot be cast on this target."""
        return ""

    def lands(self, play: Play, magic: Magic) -> None:
        """It has got past wards and POW."""
        lay(play, magic.target, effect_of(play, magic))

    # For an effect or an ability, on the creature that has it.

    def strikes(
        self, play: Play, creature: Creature, effect: Effect, target: Creature, strikes: list[Strike]
    ) -> list[Strike]:
        """Its attack is being laid on the track. Return the strikes that it is made of."""
        return strikes

    def after_blow(self, play: Play, creature: Creature, effect: Effect, blow: Blow, outcome: Outcome) -> None:
        """A blow that it struck, or that was aimed at it, has been resolved."""

    def wounded(self, play: Play, creature: Creature, effect: Effect) -> None:
        """New wounds have taken effect."""

    def round_ends(self, play: Play, creature: Creature, effect: Effect) -> None:
        """A round's bookkeeping, before the dying die. The dead get this too."""

    def ends(self, play: Play, creature: Creature, effect: Effect) -> None:
        """The effect has been taken off."""


class SpellPower(Power):
    named_by = "spell"
