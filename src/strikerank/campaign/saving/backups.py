"""Copies of a campaign: making one, and taking one back."""

from collections.abc import Iterable
from contextlib import closing
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from strikerank.campaign.saving import shelf
from strikerank.campaign.saving.store import StorageError
from strikerank.campaign.table import Table
from strikerank.errors import BadInput
from strikerank.packs.library import Library


def _shelve(table: Table, why: str) -> tuple[Path, str]:
    title = shelf.free_title(f"{table.title[:52].strip()} ({why} {date.today()})")
    path = shelf.new_path(title)
    table.back_up(path, title)
    shelf.note_title(path, title)
    return path, title


def back_up(table: Table) -> str:
    """Returns the copy's title."""
    return _shelve(table, "backup")[1]


def restore(name: str, chunks: Iterable[bytes], library: Library) -> Path:
    """A file of this name becomes one more campaign. None is ever replaced."""
    try:
        with TemporaryDirectory() as folder:
            path = Path(folder) / "copy"
            with path.open("wb") as file:
                file.writelines(chunks)
            if not path.stat().st_size:
                raise BadInput(f"{name} is empty.")
            with closing(Table(path, library)) as table:
                return _shelve(table, "restored")[0]
    except OSError as error:
        raise StorageError(f"Cannot restore {name}: {error.strerror}.") from None
    except StorageError as error:
        raise StorageError(str(error).replace(str(path), name)) from None
