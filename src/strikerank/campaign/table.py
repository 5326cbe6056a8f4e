"""An open campaign. Every change goes through `do`, `undo` or `redo`, and is saved before it shows."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock

import msgspec
from msgspec.structs import replace

from strikerank.campaign import codec
from strikerank.campaign.commands.command import Command
from strikerank.campaign.sitting import Sitting
from strikerank.campaign.state import Answers, Desk, State
from strikerank.campaign.stepping import advance
from strikerank.campaign.store import StorageError, Store
from strikerank.dice.source import SeededDice
from strikerank.errors import BadInput, StrikerankError
from strikerank.model.events import Entry
from strikerank.packs.library import Library
from strikerank.rules.narration import story

_Rolled = dict[str, Answers]


class Stale(StrikerankError):
    """An answer to a question that has closed."""


class Table:
    def __init__(self, path: Path, library: Library, seed: int | None = None) -> None:
        self.library = library
        self.lock = RLock()
        self._seed = seed
        self._store = Store(path)
        try:
            with self._readable():
                if not self._store.pieces():
                    self._store.begin_with(codec.changes(None, State()))
                self.state = codec.assemble(self._store.pieces())
                saved = self._store.meta("desk")
                self.desk = codec.decode(saved, Desk) if saved else Desk()
        except StorageError:
            self._store.close()
            raise

    @contextmanager
    def _readable(self) -> Iterator[None]:
        try:
            yield
        except (msgspec.DecodeError, KeyError, TypeError, BadInput) as error:
            raise StorageError(f"{self._store.path} is damaged ({error}).") from None

    def close(self) -> None:
        with self.lock:
            self._store.close()

    def sitting(self) -> Sitting:
        """A private copy of the state, to look at or to work on."""
        seed = None if self._seed is None else f"{self._seed}/{self.desk.commands}"
        return Sitting(self.state, self.library, SeededDice(seed), self.desk.offers)

    def do(self, command: Command) -> list[Entry]:
        """Returns what it added to the log."""
        with self.lock:
            if command.question not in (None, self.desk.question):
                raise Stale("That was for an earlier step, so nothing was done. The table is up to date now.")
            sitting = self.sitting()
            asked = sitting.step, sitting.act
            command.apply(sitting)
            advance(sitting)
            changes = codec.changes(self.state, sitting.state)
            if not changes and not sitting.entries:
                return []
            offers = {name: dice for name, dice in self.desk.offers.items() if name not in sitting.rolled}
            desk = replace(self.desk, commands=self.desk.commands + 1, offers=offers)
            if (sitting.step, sitting.act) != asked or command.closes_question or sitting.rolled:
                desk = replace(desk, question=desk.question + 1, draft="")
            entries = [entry for _, entry in sitting.entries]
            label = command.label or next(filter(None, (story(each.events) for each in entries)), "the last change")
            rows = [(fight, codec.encode(entry)) for fight, entry in sitting.entries]
            with self._store.transaction():
                self._store.record(label, codec.encode(sitting.rolled), changes, rows)
                self._store.set_meta("desk", codec.encode(desk))
            self.state, self.desk = sitting.state, desk
            return entries

    def undo(self) -> None:
        """The dice that the command used are offered again when their steps come round."""
        self._flip(undo=True)

    def redo(self) -> None:
        self._flip(undo=False)

    def _flip(self, *, undo: bool) -> None:
        with self.lock:
            command = self._store.next_to(undo=undo)
            if command is None:
                raise BadInput(f"There is nothing to {'undo' if undo else 'redo'}.")
            with self._store.transaction(), self._readable():
                rolled = codec.decode(command[2], _Rolled)
                offers = {name: dice for name, dice in self.desk.offers.items() if name not in rolled}
                if undo:
                    # A step done in two halves keeps the dice of both.
                    offers |= {name: self.desk.offers.get(name, {}) | dice for name, dice in rolled.items()}
                desk = replace(self.desk, question=self.desk.question + 1, draft="", offers=offers)
                self._store.flip(command[0])
                self._store.set_meta("desk", codec.encode(desk))
                state = codec.assemble(self._store.pieces())
            self.state, self.desk = state, desk

    def label(self, *, undo: bool) -> str:
        """What undo or redo would act on, or nothing."""
        with self.lock:
            command = self._store.next_to(undo=undo)
            return command[1] if command else ""

    def keep_draft(self, question: int, text: str) -> bool:
        """Save a half-typed line. False if its question has closed."""
        with self.lock:
            if question == self.desk.question:
                self._save_desk(replace(self.desk, draft=text))
            return question == self.desk.question

    def decline_offer(self) -> None:
        """Roll the next step afresh, instead of with the dice that were undone."""
        with self.lock:
            step = self.sitting().step
            offers = {name: dice for name, dice in self.desk.offers.items() if name != step}
            self._save_desk(replace(self.desk, question=self.desk.question + 1, draft="", offers=offers))

    def _save_desk(self, desk: Desk) -> None:
        with self._store.transaction():
            self._store.set_meta("desk", codec.encode(desk))
        self.desk = desk

    def log(self, limit: int = -1) -> list[tuple[int, Entry]]:
        """This fight's entries with their ids, newest first."""
        with self.lock, self._readable():
            return [(key, codec.decode(body, Entry)) for key, body in self._store.entries(self.state.fights, limit)]

    @property
    def path(self) -> Path:
        return self._store.path
