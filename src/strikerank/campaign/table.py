"""Commands and undo. Every change of the state goes through `do`, `undo` or `redo`, and is saved before it shows."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from strikerank.campaign.adventuring import solo
from strikerank.campaign.commands.command import Stale, TableCommand
from strikerank.campaign.context import ASKED, CommandContext
from strikerank.campaign.emblems import give_emblems
from strikerank.campaign.fights import bring_back_the_beaten, moved_on
from strikerank.campaign.hiding import hide_past_foes, note_foes_set_out
from strikerank.campaign.log import as_heard, log_rows, read_entry
from strikerank.campaign.loot import note_losses, warning_of_loss
from strikerank.campaign.note_renames import follow_renames
from strikerank.campaign.outside_undo import OutsideUndo
from strikerank.campaign.players.known_library import as_the_player_knows_it
from strikerank.campaign.players.open_checks import disclose_checks
from strikerank.campaign.players.refusals import UNSAID, reason_is_known
from strikerank.campaign.real_dice import Replies, RollAsked
from strikerank.campaign.saving import codec
from strikerank.campaign.saving.migrations.migration import UNDO_FLOOR
from strikerank.campaign.saving.store import HistoryStep
from strikerank.campaign.state import Inputs, Record
from strikerank.campaign.stepping import advance
from strikerank.campaign.undone_inputs import still_on_offer, with_draft, with_inputs
from strikerank.errors import BadInput, Refused, StrikerankError
from strikerank.model.events import Entry
from strikerank.rules.combat.room import make_room
from strikerank.rules.narration import story

_RECEIPTS = 100


class GameTable(OutsideUndo):
    def do(
        self,
        command: TableCommand,
        receipt: str = "",
        *,
        heard: bool = False,
        seat: str = "",
        replies: Replies | None = None,
    ) -> list[Entry]:
        """Apply a command, save it, and return what it added to the log. A `receipt` seen before does nothing.

        For a player, the entries are as they were `heard`, and a refusal gives its reason only if that is no secret.
        With `replies`, someone is there to be asked for real dice, and it may raise `RollAsked`.
        """
        with self.lock:
            if receipt and receipt in self.status.receipts:
                return []
            if command.question not in (None, self.status.question):
                raise Stale("That was for an earlier step, so nothing was done. The table is up to date now.")
            context = self.context(replies)
            if not command.takes_the_line:
                context.offers, context.typing = with_draft(context, self.status.draft), bool(self.status.draft.strip())
            offers, asked = context.offers, (context.step, context.act)
            try:
                unheard = self._run(command, context, heard=heard)
            except RollAsked:
                self._keep_on_offer(context.prompter.typed)
                raise
            told = as_heard(self.state, context, unheard)
            for (_, entry), said in zip(context.entries, told, strict=True):
                if said:
                    disclose_checks(context.state.world, entry, said)
            changes = codec.changes(self.state, context.state)
            if changes and give_emblems(context.state, self.state):
                changes = codec.changes(self.state, context.state)
            if not changes and not context.entries:
                return []
            if changes and seat and self.holds_back(seat if command.is_an_answer else ""):
                raise Stale("The GM has undone some steps, and has yet to play on from here. Try again in a moment.")
            closes = command.closes_question or context.closes_question or bool(context.taken)
            status = replace(self.status, commands=self.status.commands + 1)
            if closes or (context.step, context.act) != asked:
                status = replace(status, question=status.question + 1, draft="", offers=offers)
            status = replace(
                status,
                offers=still_on_offer(status.offers, context, self.state),
                receipts=(*status.receipts, receipt)[-_RECEIPTS:] if receipt else status.receipts,
            )
            entries = [entry for _, entry in context.entries]
            rows = log_rows(context, told)
            with self.all_or_nothing():
                for picture in context.pictures:
                    self._store.keep_picture(picture)
                self._store.record(
                    self._label(command, context), codec.encode(Record(context.inputs, seat)), changes, rows
                )
                self._hold(codec.with_names(changes))
                self._save_status(status)
                self._follow_renames(self.state, context.state)
                self.state = context.state
            self.changed()
            return list(filter(None, told)) if heard else entries

    def _run(self, command: TableCommand, context: CommandContext, *, heard: bool) -> int:
        """Apply it, and play on. Returns how many of the first entries are backstage."""
        try:
            if heard:
                with as_the_player_knows_it(context, command):
                    command.apply(context)
            elif command.anyway:
                command.apply(context)
            else:
                self._apply_or_warn(command, context)
            note_foes_set_out(self.state, context.state)
            if moved_on(self.state, context.state):
                bring_back_the_beaten(context)
                hide_past_foes(context)
            follow_renames(self.state, context.state)
            unheard = len(context.entries) if command.backstage else 0
            # A command that changes nobody, such as a bare roll, must leave what was undone open to Redo.
            if context.state.world != self.state.world:
                make_room(context.state.world.battlefield, context.game().combatants)
            advance(context)
            note_losses(self.state, context)
        except StrikerankError as error:
            if heard and not reason_is_known(self.context(), command, error):
                raise BadInput(UNSAID if solo(self.state) else f"{UNSAID} Ask the GM.") from None
            raise
        context.note_inputs(ASKED, Inputs(context.prompter.typed))
        return unheard

    def _apply_or_warn(self, command: TableCommand, context: CommandContext) -> None:
        """Refuse to lose the party's things. The GM overrules all refusals at once, so any other names them too."""
        try:
            command.apply(context)
        except Refused as refusal:
            overruled, warning = self.context(), ""
            with suppress(StrikerankError):
                replace(command, anyway=True).apply(overruled)
                warning = warning_of_loss(self.state, overruled.state)
            if warning:
                raise Refused(f"{refusal} {warning}") from None
            raise
        if warning := warning_of_loss(self.state, context.state):
            raise Refused(warning)

    def _label(self, command: TableCommand, context: CommandContext) -> str:
        begun = (self.state.fight.phase, context.state.fight.phase) == ("intent", "acting")
        untold = "the start of the round" if begun else "the last change"
        # A new fight is named for its start, and not for what ended with the last one.
        entries = (entry for fight, entry in context.entries if fight == context.state.fights)
        return command.label or next(filter(None, (story(entry.events) for entry in entries)), untold)

    def holds_back(self, seat: str = "") -> bool:
        """Whether a change from this seat would do away with undone steps that are not its own."""
        with self.lock, self._readable():
            return any(not seat or codec.decode(each, Record).seat != seat for each in self._store.undone_records())

    def undo(self, named: int | None = None) -> None:
        """Undo the last command. Its inputs are offered again when its steps come round. `named` is the one meant."""
        self._flip(named, undo=True)

    def redo(self, named: int | None = None) -> None:
        self._flip(named, undo=False)

    def _flip(self, named: int | None, *, undo: bool) -> None:
        with self.lock:
            step, verb = self._store.next_to(undo=undo), "undo" if undo else "redo"
            if step is None:
                raise BadInput(f"There is nothing to {verb}.")
            if named not in (None, step.id):
                now = "" if solo(self.state) else f" It would now {verb}: {step.label.removesuffix('.')}."
                raise Stale(f"Something else has happened since, so nothing was done.{now}")
            status = replace(self._with_question_closed(), undos=self.status.undos + 1)
            with self.all_or_nothing(), self._readable():
                if undo:
                    status = replace(
                        status, offers=with_inputs(status.offers, codec.decode(step.record, Record).inputs)
                    )
                restored = self._store.flip(step.id)
                before, self.state = self.state, codec.assemble(self._store.pieces())
                seating = self.seating.following(before.world.creatures, self.state.world.creatures)
                if seating != self.seating:
                    self.reseat(seating)
                self._follow_renames(before, self.state)
                self._hold(codec.with_names(restored))
                self._save_status(status)
            self.changed()

    def play_on_from_here(self) -> None:
        """Do away with the undone steps, so that players may act again."""
        with self.all_or_nothing():
            self._store.drop_undone()
        self.changed()

    def bar_undo(self) -> None:
        """Let nothing that has been done so far be undone."""
        with self.all_or_nothing():
            if step := self._store.next_to(undo=True):
                self._store.set_meta(UNDO_FLOOR, str(step.id).encode())

    def next_to(self, *, undo: bool) -> HistoryStep | None:
        """What undo or redo would act on."""
        with self.lock:
            return self._store.next_to(undo=undo)

    def label(self, *, undo: bool) -> str:
        step = self.next_to(undo=undo)
        return step.label if step else ""

    def log(self, limit: int = -1, *, fight: int | None = None, heard: bool = False) -> list[tuple[int, Entry]]:
        """A fight's entries with their ids, newest first. By default this fight's, as the GM sees them."""
        with self.lock, self._readable():
            rows = self._store.entries(self.state.fights if fight is None else fight, limit, heard=heard)
            return [(key, read_entry(body)) for key, body in rows]

    def journal(self, *, heard: bool = False) -> Iterator[Entry]:
        """Every entry of the log, oldest first."""
        for fight in range(self.state.fights + 1):
            yield from (entry for _, entry in reversed(self.log(fight=fight, heard=heard)))
