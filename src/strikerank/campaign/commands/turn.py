"""Resolving the step that is up."""

from msgspec.structs import replace

from strikerank.campaign.adventuring import solo
from strikerank.campaign.commands.command import TableCommand, Text
from strikerank.campaign.context import CommandContext
from strikerank.campaign.dice_line import read_line
from strikerank.campaign.players.prompts import without_foe_secrets
from strikerank.campaign.question import ask
from strikerank.campaign.stepping import answered, run_on, take_step
from strikerank.errors import BadInput, Refused


def _must_be_running(context: CommandContext) -> None:
    if context.state.fight.phase == "over":
        raise BadInput("No fight is going on.")


class Resolve(TableCommand, frozen=True):
    """Take one whole step. The line has the rolls of those with real dice, or of `everyone`; blanks are rolled."""

    line: Text = ""
    everyone: bool = False

    closes_question = takes_the_line = True

    def apply(self, context: CommandContext) -> None:
        _must_be_running(context)
        question, pending = ask(context), context.pending
        reader = without_foe_secrets(context) if solo(context.state) else context
        slots = (question if reader is context else ask(reader)).open_slots(everyone=self.everyone)
        line = read_line(reader, self.line, slots)
        for slot in line.slots:
            if slot.misfit and line.answers.get(slot.key) is not context.offered().get(slot.key):
                raise BadInput(slot.misfit)
        shown = {choice.key: choice.chosen for choice in question.choices if choice.waiting}
        context.state.pending = pending = replace(pending, choices=pending.choices | shown)
        if question.awaited and slots and not self.everyone:
            # The GM's own dice are in. The step goes ahead when the phones have answered too.
            context.state.pending = answered(context, pending, line, [slot.call.roller for slot in slots])
        else:
            take_step(context, line, everyone=self.everyone, passed_over=[each.id for each in question.awaited])


class RunOn(Resolve, frozen=True):
    """Take this step, with any dice that are on the line, and those after it that need nobody."""

    label = "running on"

    def apply(self, context: CommandContext) -> None:
        _must_be_running(context)
        if context.state.fight.phase == "acting":
            question = ask(context)
            if question.doomed or (question.needs_a_person and not self.line.strip()):
                raise BadInput("This step is waiting for a person. Resolve it first.")
            if self.line.strip():
                super().apply(context)
        if context.state.fight.phase != "intent" or not context.taken:
            run_on(context)


class Choose(TableCommand, frozen=True):
    """A choice for this step alone, such as a defense other than the standing one."""

    choice: Text
    option: Text

    label = "a choice"

    def apply(self, context: CommandContext) -> None:
        _must_be_running(context)
        options = (each for choice in ask(context).choices if choice.key == self.choice for each in choice.options)
        option = next((each for each in options if each.key == self.option), None)
        if option is None:
            raise BadInput("That is no longer one of the choices.")
        if option.refusal and not self.anyway:
            raise Refused(option.refusal)
        pending = context.pending
        overruled = tuple(key for key in pending.overruled if key != self.choice)
        overruled += (self.choice,) if option.refusal else ()
        choices = pending.choices | {self.choice: self.option}
        context.state.pending = replace(pending, choices=choices, overruled=overruled)


class SetDeclaring(TableCommand, frozen=True):
    on: bool = False

    label = "whether rounds wait for intents"

    def apply(self, context: CommandContext) -> None:
        context.state.declaring = self.on
