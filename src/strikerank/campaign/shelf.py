"""The campaigns in the data folder."""

from datetime import datetime
from pathlib import Path

from msgspec import Struct

from strikerank.campaign.home import home, recall
from strikerank.campaign.store import peek_title
from strikerank.errors import BadInput
from strikerank.model.names import slug

SUFFIX = ".strikerank"
MAX_TITLE = 80
_FIRST_CAMPAIGN = "My campaign"


class Shelved(Struct):
    path: Path
    title: str
    played: datetime


def _folder() -> Path:
    return (home() / "campaigns").resolve()


def campaigns() -> list[Shelved]:
    """The most recently played first."""
    found = [
        Shelved(path, peek_title(path) or path.stem, datetime.fromtimestamp(path.stat().st_mtime))
        for path in _folder().glob(f"*{SUFFIX}")
        if path.is_file()
    ]
    return sorted(found, key=lambda each: each.played, reverse=True)


def tidy_title(typed: str) -> str:
    title = " ".join(typed.split())
    if not slug(title) or len(title) > MAX_TITLE:
        raise BadInput(f"A campaign's name needs a letter or a digit, and at most {MAX_TITLE} characters.")
    return title


def new_path(title: str) -> Path:
    """A file that does not exist yet. The suffix keeps Windows from taking a name such as 'con' for a device."""
    stem = slug(title)[:50]
    paths = (_folder() / f"{stem}-{number}{SUFFIX}" for number in range(1, 100_000))
    return next(path for path in paths if not path.exists())


def locate(name: str | None) -> tuple[Path, str]:
    """The file, and the title to give it if it is new.

    A path stands for itself and a name for the campaign called that. With neither, it is the one last played.
    """
    if name is None:
        last = recall("last-campaign")
        if last and Path(last).is_file():
            return Path(last), _FIRST_CAMPAIGN
        name = _FIRST_CAMPAIGN
    path = Path(name)
    if path.name != name or path.suffix in (SUFFIX, ".db", ".sqlite", ".sqlite3"):
        return path.resolve(), path.stem[:MAX_TITLE]
    title = tidy_title(name)
    shelved = campaigns()
    called = [each.path for each in shelved if slug(each.title) == slug(title)]
    # A campaign that is open elsewhere cannot be asked its title, but its file was named for it.
    filed = [
        each.path
        for each in shelved
        if each.title == each.path.stem and each.title.rpartition("-")[0] == slug(title)[:50]
    ]
    return next(iter(called + filed), None) or new_path(title), title
