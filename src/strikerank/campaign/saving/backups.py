"""Backups: made by hand or by the clock, never changed, and opened only as a copy."""

import shutil
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from pathlib import Path
from threading import Event, Thread

from strikerank.campaign.saving import saved_campaigns
from strikerank.campaign.saving.home import home
from strikerank.campaign.saving.scratch import scratch_folder
from strikerank.campaign.saving.store import StorageError, copy_file
from strikerank.campaign.table import GameTable
from strikerank.errors import BadInput
from strikerank.model.names import slug
from strikerank.packs.library import Library

# Of a campaign's automatic backups these are kept: the latest few, and the last of each of so many days of play.
LATEST, DAYS = 6, 10
MOST_BYTES = 1_000_000_000  # for them all, though the latest two are kept at any size
INTERVAL = 300  # seconds between two, while it is being played
_SETTLING = 2  # seconds from a change to the first
_AUTOMATIC, BY_HAND = "automatic", "kept"


@contextmanager
def _scratch_file(failure: str) -> Iterator[Path]:
    try:
        with scratch_folder(home()) as folder:
            yield folder / "copy"
    except OSError as error:
        raise StorageError(f"{failure}: {error.strerror}.") from None


def is_automatic(backup: saved_campaigns.CampaignFile) -> bool:
    return backup.path.stem.endswith(_AUTOMATIC)


def back_up(table: GameTable, *, automatic: bool = False) -> None:
    """Save a dated copy. Automatic ones make way for newer ones."""
    path = saved_campaigns.new_backup_path(table.path, _AUTOMATIC if automatic else BY_HAND)
    with _scratch_file("Cannot make a backup") as copy:
        table.back_up(copy)
        path.parent.mkdir(parents=True, exist_ok=True)
        copy.replace(path)
        for old in outdated([each for each in saved_campaigns.backups_of(table.path) if is_automatic(each)]):
            old.path.unlink()


def outdated(automatic: list[saved_campaigns.CampaignFile]) -> list[saved_campaigns.CampaignFile]:
    """Of a campaign's automatic backups, newest first, those that are no longer kept."""
    last_of_day = list({each.played.date(): each for each in reversed(automatic)}.values())
    wanted, size, old = automatic[:LATEST] + last_of_day[-DAYS:], 0, []
    for place, each in enumerate(automatic):
        size += each.path.stat().st_size if each in wanted else 0
        if each not in wanted or (size > MOST_BYTES and place >= 2):
            old.append(each)
    return old


class AutomaticBackups:
    """Backs a campaign up in the background while it is open, and once more when it is closed."""

    def __init__(self, table: GameTable) -> None:
        self.problem = ""  # why the last one failed
        self._table, self._stopping, self._due = table, Event(), Event()
        latest = next(iter(saved_campaigns.backups_of(table.path)), None)
        self._saved = self._steps() if latest and latest.path.stat().st_mtime >= table.path.stat().st_mtime else 0
        self._thread = Thread(target=self._run, daemon=True)
        self._due.set()
        table.listeners.append(self._due.set)
        self._thread.start()

    def _steps(self) -> int:
        return self._table.status.commands + self._table.status.undos + self._table.private_saves

    def _run(self) -> None:
        earliest = 0.0
        while self._due.wait() and not self._stopping.wait(max(_SETTLING, earliest - time.monotonic())):
            self._due.clear()
            if self._back_up():
                earliest = time.monotonic() + INTERVAL
            if self._stopping.is_set():
                return

    def _back_up(self) -> bool:
        """Back up if there is anything new to save, and return whether there was."""
        if (steps := self._steps()) == self._saved:
            return False
        try:
            back_up(self._table, automatic=True)
            self._saved, self.problem = steps, ""
        except StorageError as error:
            self.problem = str(error)
            with suppress(OSError):
                print(f"strikerank: the automatic backup failed. {error}", file=sys.stderr)
        return True

    def close(self) -> None:
        self._stopping.set()
        self._due.set()
        self._thread.join()
        self._back_up()


def save_as_campaign(table: GameTable, why: str, *, whole: bool = False, keep_title: bool = False) -> Path:
    """Put a campaign that is open in a scratch folder among the others, under a title of its own.

    Unless it is to be `whole`, it loses its seats, as any copy does. With `keep_title`, its title says `why` only if
    another campaign has the plain one.
    """
    title = table.title[: saved_campaigns.MAX_TITLE].strip()
    if not (keep_title and slug(title) and saved_campaigns.free_title(title) == title):
        title = saved_campaigns.free_title(f"{title[:52].strip()} ({why} {date.today()})")
    path, copy = saved_campaigns.new_path(title), table.path.with_name("shelved")
    if whole:
        table.rename(title)
        table.close()
    else:
        table.back_up(copy, title)
    path.parent.mkdir(exist_ok=True)
    shutil.move(table.path if whole else copy, path)
    saved_campaigns.note_title(path, title)
    return path


@contextmanager
def working_copy(name: str) -> Iterator[Path]:
    """A scratch file that stands in for one of this name, in errors too."""
    with _scratch_file(f"Cannot restore {name}") as path:
        try:
            yield path
        except StorageError as error:
            raise type(error)(str(error).replace(str(path), name)) from None


def restore_upload(name: str, chunks: Iterable[bytes], packs: Library) -> Path:
    """Add an uploaded file as one more campaign. None is ever replaced."""
    with working_copy(name) as path:
        with path.open("wb") as file:
            file.writelines(chunks)
        if not path.stat().st_size:
            raise BadInput(f"{name} is empty.")
        with closing(GameTable(path, packs)) as table:
            return save_as_campaign(table, "uploaded", keep_title=True)


def restore(backup: Path, packs: Library) -> Path:
    """A copy of the backup becomes one more campaign."""
    with working_copy(backup.name) as path:
        copy_file(backup, path)
        with closing(GameTable(path, packs)) as table:
            return save_as_campaign(table, "restored")


@contextmanager
def downloadable(table: GameTable) -> Iterator[Path]:
    """A copy to hand out, which is removed afterwards."""
    with _scratch_file("Cannot make a copy") as path:
        table.back_up(path)
        yield path
