"""Every stored version of one piece, for a repair that depends on how the piece came to be as it is."""

import sqlite3
import zlib
from collections.abc import Sequence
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


def versions_together(db: sqlite3.Connection, keys: Sequence[str]) -> list[tuple[int | None, list[Json]]]:
    """The pieces as they stood together, oldest first, each time with the command whose change would hold them."""
    histories = [versions(db, key) for key in keys]
    if not all(histories):
        return []
    changed_by = [{each.command for each in history} for history in histories]
    commands = sorted(each for each in set().union(*changed_by) if each is not None)
    places = [0] * len(keys)
    states = [[history[0].document for history in histories]]
    for command in commands:
        places = [place + (command in own) for place, own in zip(places, changed_by, strict=True)]
        states.append([history[place].document for history, place in zip(histories, places, strict=True)])
    undone = {command for (command,) in db.execute("SELECT id FROM command WHERE undone")}
    holders = [*(each for each in commands if each not in undone), None, *(each for each in commands if each in undone)]
    return list(zip(holders, states, strict=True))


def rewrite(db: sqlite3.Connection, key: str, version: Version, document: Json) -> None:
    write(db, key, version.command, document)


def write(db: sqlite3.Connection, key: str, command: int | None, document: Json) -> None:
    """Store the document in a command's change, or with no command as the present piece."""
    body = json.encode(document)
    if command is None:
        db.execute("UPDATE piece SET body = ? WHERE key = ?", (body, key))
    else:
        db.execute("REPLACE INTO change VALUES (?, ?, ?)", (command, key, zlib.compress(body)))
