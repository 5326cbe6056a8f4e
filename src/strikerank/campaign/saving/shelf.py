"""The campaigns in the data folder."""

import unicodedata
import zlib
from datetime import datetime
from itertools import count
from pathlib import Path

from msgspec import Struct

from strikerank.campaign.saving.home import home, recall, remember
from strikerank.campaign.saving.store import peek_title
from strikerank.errors import BadInput
from strikerank.model.names import legible, slug

SUFFIX = ".strikerank"
MAX_TITLE = 80
_FIRST_CAMPAIGN = "My campaign"
_FRESH_START = "Fresh start"


class Shelved(Struct):
    path: Path
    title: str
    played: datetime


def _folder() -> Path:
    return (home() / "campaigns").resolve()


def _title(path: Path) -> str:
    return peek_title(path) or recall(f"title-{path.name}") or legible(path.stem)


def note_title(path: Path, title: str) -> None:
    """For when it is open elsewhere or damaged, and cannot be asked."""
    if path.parent == _folder():
        remember(f"title-{path.name}", title)


def campaigns() -> list[Shelved]:
    """The most recently played first."""
    found = [
        Shelved(path, _title(path), datetime.fromtimestamp(path.stat().st_mtime))
        for path in _folder().glob(f"*{SUFFIX}")
        if path.is_file()
    ]
    return sorted(found, key=lambda each: each.played, reverse=True)


def tidy_title(typed: str) -> str:
    title = " ".join(legible(typed).split())
    if not slug(title) or len(title) > MAX_TITLE:
        raise BadInput(f"A campaign's name needs a letter or a digit, and at most {MAX_TITLE} characters.")
    return title


def free_title(title: str) -> str:
    """Numbered, if a campaign already has it."""
    taken = {slug(each.title) for each in campaigns()}
    titles = (title if number == 1 else f"{title} {number}" for number in count(1))
    return next(each for each in titles if slug(each) not in taken)


def start_afresh_next_time() -> None:
    """Backups are opened from a table, so a damaged campaign must not be the only one that a plain start tries."""
    remember("last-campaign", _FRESH_START)


def _stem(title: str) -> str:
    """In lower-case ASCII, which every file system and locale can spell, and none folds."""
    name = slug(title)
    if name.isascii():
        return name[:50]
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return slug(f"{letters[:40]} {zlib.crc32(name.encode()):08x}")


def new_path(title: str) -> Path:
    """A file that does not exist yet. The number keeps Windows from taking a name such as 'con' for a device."""
    stem = _stem(title)
    paths = (_folder() / f"{stem}-{number}{SUFFIX}" for number in range(1, 100_000))
    return next(path for path in paths if not path.exists())


def locate(name: str | None) -> tuple[Path, str]:
    """The file, and the title to give it if it is new.

    A path stands for itself and a name for the campaign called that. With neither, it is the one last played.
    """
    if name is None:
        last = recall("last-campaign")
        if last == _FRESH_START:
            title = free_title(_FRESH_START)
            return new_path(title), title
        if last and Path(last).is_file():
            return Path(last), _FIRST_CAMPAIGN
        name = _FIRST_CAMPAIGN
    path = Path(name)
    if path.name != name or path.suffix in (SUFFIX, ".db", ".sqlite", ".sqlite3"):
        return path.resolve(), legible(path.stem)[:MAX_TITLE]
    title = tidy_title(name)
    shelved = campaigns()
    called = [each.path for each in shelved if slug(each.title) == slug(title)]
    # A campaign that is open elsewhere cannot be asked its title, but its file was named for it.
    filed = [
        each.path for each in shelved if each.title == each.path.stem and each.title.rpartition("-")[0] == _stem(title)
    ]
    return next(iter(called + filed), None) or new_path(title), title
