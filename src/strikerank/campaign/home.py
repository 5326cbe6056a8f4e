"""The user's data folder: campaigns, the GM's secret, and where each table was last served."""

import os
import secrets
from pathlib import Path

from platformdirs import user_data_path

from strikerank.campaign.store import StorageError
from strikerank.errors import BadInput
from strikerank.model.names import slug

SUFFIX = ".strikerank"
_FIRST_CAMPAIGN = "my-campaign"


def home() -> Path:
    folder = Path(os.environ.get("STRIKERANK_HOME") or user_data_path("strikerank", appauthor=False))
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise StorageError(f"Cannot use the data folder {folder}: {error.strerror}.") from None
    return folder


def campaign_path(name: str | None) -> Path:
    """A name stands for a file in the data folder; a path stands for itself."""
    name = _FIRST_CAMPAIGN if name is None else name
    path = Path(name)
    if path.name != name or path.suffix in (SUFFIX, ".db", ".sqlite", ".sqlite3"):
        return path.resolve()
    if not slug(name):
        raise BadInput("A campaign's name needs a letter or a digit.")
    return (home() / "campaigns" / f"{slug(name)}{SUFFIX}").resolve()


def recall(key: str) -> str:
    """One of the small notes that outlast a restart, or nothing."""
    path = home() / "notes" / key
    return path.read_text(encoding="utf-8") if path.is_file() else ""


def remember(key: str, text: str) -> None:
    path = home() / "notes" / key
    try:
        path.parent.mkdir(mode=0o700, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise StorageError(f"Cannot write to {path.parent}: {error.strerror}.") from None


def gm_secret() -> str:
    """The same from one start to the next, so that open tabs carry on. It is in no campaign file."""
    if not recall("secret"):
        remember("secret", secrets.token_urlsafe(24))
    return recall("secret")
