"""In format 1 a RuneQuest 3 initiate's divine spell stayed on the sheet, as spent, once it was cast.

The history tells what was cast as an initiate from what was cast as a priest. What has been prayed back is kept.
"""

import re
import sqlite3
import zlib
from collections import Counter
from contextlib import suppress

from msgspec import json

from strikerank.campaign.saving.migrations.migration import Json
from strikerank.campaign.saving.migrations.piece_history import versions_together, write
from strikerank.campaign.saving.migrations.typed_effects import slug

_USED = "divine/"
_ENTRY = re.compile(r"(.*?)(?:[\s-]*\(?([0-9]{1,3})\)?)?", re.DOTALL)


def _casters(db: sqlite3.Connection) -> set[str]:
    """The keys of the creatures that ever had a bought spell spent."""
    mark = json.encode(_USED)[:-1]
    found = {key for key, body in db.execute("SELECT key, body FROM piece WHERE key LIKE 'creature/%'") if mark in body}
    for key, packed in db.execute("SELECT key, body FROM change WHERE key LIKE 'creature/%' AND body IS NOT NULL"):
        with suppress(zlib.error):
            if key not in found and mark in zlib.decompress(packed):
                found.add(key)
    return found


def _never_regains(sheet: Json) -> bool:
    return sheet["rules"] == "rq3" and sheet.get("rank") not in ("priest", "Rune Lord") and not sheet.get("element")


def _points_of(entry: str, spell: str, casting: int) -> int:
    """What an entry on a sheet gives of the spell. One with no number is one casting."""
    found = _ENTRY.fullmatch(entry.strip())
    return int(found[2] or casting) if found and slug(found[1]) == slug(spell) else 0


def _given_up(creature: Json, sheet: Json, spell: str, points: int, casting: int) -> tuple[Json, Json]:
    entries = sheet.get("rune_magic", ())
    others = [each for each in entries if not _points_of(each, spell, casting)]
    left = sum(_points_of(each, spell, casting) for each in entries) - points
    used = creature["used"] | {_USED + spell: creature["used"][_USED + spell] - points}
    if not used[_USED + spell]:
        del used[_USED + spell]
    return (
        creature | {"used": used, "runes_spent": max(0, creature.get("runes_spent", 0) - points)},
        sheet
        | {
            "rune_magic": [*others, f"{spell} {left}"] if left > 0 else others,
            "rune_points": max(0, sheet.get("rune_points", 0) - points),
        },
    )


def cast_spells_given_up(db: sqlite3.Connection) -> None:
    for key in _casters(db):
        keys = (key, key.replace("creature/", "sheet/", 1))
        spent, lost = Counter[str](), Counter[str]()
        casting: dict[str, int] = {}  # the fewest points that each spell was seen to take
        converted, changed = [], False
        for holder, (creature, sheet) in versions_together(db, keys):
            if not (creature and sheet):
                continue
            used = creature.get("used", {})
            now = Counter({name.removeprefix(_USED): used[name] for name in used if name.startswith(_USED)})
            if _never_regains(sheet):
                cast = now - spent
                casting |= {spell: min(points, casting.get(spell, points)) for spell, points in cast.items()}
                lost += cast
            spent, lost = now, lost & now
            for spell, points in lost.items():
                creature, sheet = _given_up(creature, sheet, spell, points, casting[spell])
                changed = True
            converted.append((holder, creature, sheet))
        # A command that changed only the one piece now changes both.
        for holder, creature, sheet in converted if changed else ():
            write(db, keys[0], holder, creature)
            write(db, keys[1], holder, sheet)
