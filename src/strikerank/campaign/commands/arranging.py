"""Saving a table as an encounter, and arranging one on a table of its own."""

from typing import Literal

from msgspec.structs import replace

from strikerank.campaign import fights
from strikerank.campaign.arranging import DraftCommand, arranged, draft_of, lay_out
from strikerank.campaign.commands.command import TableCommand
from strikerank.campaign.commands.encounters import Keys, Name, PrepareEncounter, Round
from strikerank.campaign.context import CommandContext
from strikerank.campaign.saved_encounters import from_the_table, keep, on_the_table
from strikerank.errors import BadInput, Refused
from strikerank.fight.encounters import check_size
from strikerank.fight.onlookers import left_out
from strikerank.model.effect_data import ThisRound
from strikerank.model.encounter import MOST_WAVES, Encounter, Wave


def _same_name(context: CommandContext, typed: str, *, anyway: bool) -> Encounter | None:
    """The encounter that saving under this name would replace, once the GM has agreed to that."""
    name = " ".join(typed.split())
    old = next((each for each in context.state.prepared if each.name == name), None)
    if old and not anyway:
        raise Refused(f"There is already an encounter called {name}. This would replace its ground and everyone in it.")
    return old


def _ask_before_discarding(context: CommandContext, *, anyway: bool) -> None:
    if (draft := context.state.draft) and draft.changed and not anyway:
        what = f"“{draft.encounter.name}”" if draft.encounter.name else "a new encounter"
        raise Refused(f"You have not saved your arrangement of {what}. This would discard it.")


class SaveAsEncounter(TableCommand, frozen=True):
    """Keep the table as it stands, to start another time."""

    name: Name = ""

    label = "saving an encounter"

    def apply(self, context: CommandContext) -> None:
        game, old = context.game(), _same_name(context, self.name, anyway=self.anyway)
        staging, everyone = game.fight.staging, on_the_table(game)
        surprised = next((each.side for each in everyone if each.effect(ThisRound)), None)
        base = old or Encounter(
            distance=staging.distance, surprised=surprised, hold_for=staging.hold_for, treasure=staging.treasure
        )
        party = [each.id for each in fights.finders(context)]
        encounter = from_the_table(context, base, party, {})
        takes_part = tuple(party) if left_out(context.game()) else base.takes_part
        keep(context, replace(encounter, name=self.name, takes_part=takes_part), old.name if old else "")
        # It can be had again, so the next fight need not ask before replacing it.
        game.world.sketched = False


class Arrange(DraftCommand, frozen=True):
    """Lay out one of the campaign's encounters, a copy of a pack's `sample`, or with neither a new one."""

    name: Name = ""
    sample: str = ""

    label = "laying out an encounter"

    def apply(self, context: CommandContext) -> None:
        _ask_before_discarding(context, anyway=self.anyway)
        if self.sample:
            encounter = fights.sample(context, self.sample)
        else:
            encounter = fights.prepared(context, self.name) if self.name else Encounter()
        context.state.draft = lay_out(context, encounter, as_a_copy=bool(self.sample))


class ArrangeFromForm(PrepareEncounter, DraftCommand, frozen=True):
    """Lay out an encounter from as much of its form as is filled in. Changes to one that it `replaces` are saved."""

    label = "laying out an encounter"

    def apply(self, context: CommandContext) -> None:
        _ask_before_discarding(context, anyway=self.anyway)
        name = " ".join(self.name.split())
        encounter = replace(self.encounter(context), name=name)
        if self.replaces:
            keep(context, encounter, self.replaces)
            context.state.draft = lay_out(context, fights.prepared(context, name), as_a_copy=False)
            return
        if any(each.name == name for each in context.state.prepared):
            raise BadInput(f"There is already an encounter called {name}.")
        check_size(encounter)
        context.state.draft = replace(lay_out(context, encounter, as_a_copy=False), changed=bool(encounter.foes))


class SetArrival(DraftCommand, frozen=True):
    """Say when some of those who are being arranged come. They join any wave of the same round and name."""

    creatures: Keys = ()
    when: Literal["start", "round", "click"] = "round"
    round: Round | None = None
    name: Name = ""

    label = "arranging a wave"

    def apply(self, context: CommandContext) -> None:
        draft = draft_of(context.state)
        if not self.creatures or any(
            key not in draft.fight.members or key in draft.adventurers for key in self.creatures
        ):
            raise BadInput("Choose which of the foes or allies arrive then.")
        if self.when == "round" and self.round is None:
            raise BadInput("Say in which round they arrive.")
        there = {key: wave for key, wave in draft.arrivals.items() if key in draft.fight.members}
        others = {key: wave for key, wave in there.items() if key not in self.creatures}
        if self.when != "start":
            number, name = self.round if self.when == "round" else None, " ".join(self.name.split())
            taken = {each.id for each in others.values()}
            free = next((key for at in range(MOST_WAVES) if (key := f"wave-{at}") not in taken), None)
            alike = next((each for each in others.values() if (each.round, each.name) == (number, name)), None)
            if alike is None and (free is None or len(taken) >= MOST_WAVES):
                raise BadInput(f"An encounter can have at most {MOST_WAVES} waves.")
            others |= dict.fromkeys(self.creatures, alike or Wave(free or "", name, number))
        context.state.draft = replace(draft, arrivals=others, changed=True)


class SaveArrangement(DraftCommand, frozen=True):
    """Under another name it is saved as a copy."""

    name: Name = ""
    creatures: Keys = ()  # those who are ticked for a wave that has not been set

    label = "saving an encounter"

    def apply(self, context: CommandContext) -> None:
        if self.creatures:
            raise BadInput("Some are ticked to arrive later. Click Set for them, or clear the ticks, and then save.")
        own = draft_of(context.state).encounter.name
        old = _same_name(context, self.name, anyway=self.anyway or own == " ".join(self.name.split()))
        keep(context, replace(arranged(context), name=self.name), old.name if old else "")
        context.state.draft = None


class DiscardArrangement(DraftCommand, frozen=True):
    label = "discarding an arrangement"

    def apply(self, context: CommandContext) -> None:
        context.state.draft = None
