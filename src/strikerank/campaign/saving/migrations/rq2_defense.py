"""In format 1 RuneQuest 2's Defense stayed as it was when a characteristic changed.

The history tells such a figure from one that was typed or printed, which is left alone. The formula here is that of
the time, and must not follow later changes.
"""

import sqlite3

from strikerank.campaign.saving.migrations.migration import Json
from strikerank.campaign.saving.migrations.piece_history import rewrite, versions

_SHEETS = "SELECT key FROM piece WHERE key LIKE 'sheet/%' AND instr(CAST(body AS TEXT), '\"rules\":\"rq2\"')"


def _derived(sheet: Json) -> int:
    bands: dict[str, int] = {
        name: (max(1, sheet["characteristics"].get(name, 10)) - 9) // 4 for name in ("INT", "DEX", "POW", "SIZ")
    }
    minor = {name: band - (band > 0) + (band < 0) for name, band in bands.items()}
    return max(0, 5 * (bands["INT"] + bands["DEX"] + minor["POW"] - minor["SIZ"]))


def _shown(sheet: Json) -> int:
    defense: int | None = sheet.get("defense")
    return _derived(sheet) if defense is None else defense


def _learned(db: sqlite3.Connection, sheet_key: str, before: int, after: int) -> bool:
    """Whether Defense ever went from the one figure to the other by experience."""
    creatures = (each.document for each in versions(db, sheet_key.replace("sheet/", "creature/", 1)))
    gains = (gain for each in creatures if each for gain in each.get("gains", ()))
    return any((each["what"], each["before"], each["after"]) == ("Defense", before, after) for each in gains)


def defense_in_step(db: sqlite3.Connection) -> None:
    for (key,) in db.execute(_SHEETS).fetchall():
        last: Json = None
        gained: int | None = None  # by experience, or None if the figure is somebody's own
        for version in versions(db, key):
            sheet = version.document
            if sheet is None or sheet.get("defense") is None:
                gained = 0
            elif last is None or sheet["defense"] != last.get("defense"):
                if last and _learned(db, key, _shown(last), sheet["defense"]):
                    gained = None if gained is None else gained + sheet["defense"] - _shown(last)
                else:
                    gained = 0 if sheet["defense"] == _derived(sheet) else None
            if sheet and gained is not None and _shown(sheet) != _derived(sheet) + gained:
                rewrite(db, key, version, sheet | {"defense": _derived(sheet) + gained})
            last = sheet
