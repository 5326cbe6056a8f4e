"""Every stored version of one piece, for a repair that depends on how the piece came to be as it is."""

import sqlite3
import zlib
from typing import NamedTuple

from msgspec import DecodeError, json

from strikerank.campaign.saving.migrations.migration import Json


class Version(NamedTuple):
    document: Json  # None while there was no such piece
    label: str  # of the command that made it
    command: int | None  # whose change holds it. The present one is held by none


def versions(db: sqlite3.Connection, key: str) -> list[Version]:
    """Oldest first, or none if any is damaged. A done change holds the version before it, an undone one that after."""
    changes = db.execute(
        "SELECT id, label, undone, body FROM command CROSS JOIN change ON command = id AND key = ? ORDER BY id", (key,)
    ).fetchall()
    (present,) = db.execute("SELECT body FROM piece WHERE key = ?", (key,)).fetchone() or (None,)
    labels = ["", *(label for _, label, _, _ in changes)]
    try:
        held = [(body and zlib.decompress(body), command) for command, _, _, body in changes]
        held.insert(sum(not undone for _, _, undone, _ in changes), (present, None))
        return [
            Version(json.decode(body) if body else None, label, command)
            for (body, command), label in zip(held, labels, strict=True)
        ]
    except (DecodeError, UnicodeError, zlib.error):
        return []


def rewrite(db: sqlite3.Connection, key: str, version: Version, document: Json) -> None:
    body = json.encode(document)
    if version.command is None:
        db.execute("UPDATE piece SET body = ? WHERE key = ?", (body, key))
    else:
        where = (version.command, key)
        db.execute("UPDATE change SET body = ? WHERE command = ? AND key = ?", (zlib.compress(body), *where))
