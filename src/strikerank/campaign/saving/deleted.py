"""Deleting a campaign moves its file to a folder of its own, from which it can be brought back."""

from contextlib import closing, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from strikerank.campaign.adventuring import solo
from strikerank.campaign.saving import shelf
from strikerank.campaign.saving.home import home
from strikerank.campaign.saving.store import CampaignInUse, StorageError, Store, peek_title
from strikerank.campaign.table import Table
from strikerank.model.names import legible, slug
from strikerank.packs.library import Library


def folder() -> Path:
    return (home() / "deleted").resolve()


def campaigns() -> list[shelf.Shelved]:
    """The most recently played first."""
    found = [
        shelf.Shelved(path, peek_title(path) or legible(path.stem), datetime.fromtimestamp(path.stat().st_mtime))
        for path in folder().glob(f"*{shelf.SUFFIX}")
        if path.is_file()
    ]
    return sorted(found, key=lambda each: each.played, reverse=True)


def _move(path: Path, to: Path) -> None:
    """With any journal that SQLite left, which belongs to this file and would spoil the next of its name."""
    try:
        to.parent.mkdir(exist_ok=True)
        path.rename(to)
        with suppress(FileNotFoundError):
            Path(f"{path}-journal").rename(f"{to}-journal")
    except OSError as error:
        raise StorageError(f"Cannot move {path} to {to.parent}: {error.strerror}.") from None


def delete(campaign: shelf.Shelved) -> None:
    """A damaged one can be deleted too, but not one that another table has open."""
    path = campaign.path
    try:
        Store(path).close()
    except CampaignInUse:
        raise
    except StorageError:
        pass
    names = (folder() / f"{path.stem}-{number}{shelf.SUFFIX}" for number in count(1))
    _move(path, next(each for each in names if not each.exists()))


def bring_back(campaign: shelf.Shelved, library: Library) -> str:
    """Returns its title, which gains a number if another campaign has taken it since."""
    title, path = campaign.title, shelf.new_path(campaign.title)
    if any(slug(each.title) == slug(title) for each in shelf.campaigns()):
        with suppress(StorageError), closing(Table(campaign.path, library)) as table:
            # Solo games of one adventure share a title, and are found by it.
            if not solo(table.state):
                table.rename(shelf.free_title(title[: shelf.MAX_TITLE - 4].strip()))
                title = table.title
    _move(campaign.path, path)
    shelf.note_title(path, title)
    return title
