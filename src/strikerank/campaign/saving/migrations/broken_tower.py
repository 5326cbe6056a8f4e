"""A game of The Broken Tower from format 1 goes on with the pack's script, as its own could count the cattle twice.

This is the one migration that reads a pack. A test holds that script to the old one's scenes and order of choices.
"""

import hashlib
import sqlite3
import tomllib
from collections.abc import Mapping
from importlib.resources import files

from msgspec import json

from strikerank.campaign.saving.migrations.migration import Json
from strikerank.campaign.saving.migrations.piece_history import rewrite, versions

_RELEASED = "b69998872a88371dd7f92960de02232211216adb4ec29df0c848c7f788c93499"  # the script of format 1
_ALL_DEAD = "Nobody comes home, with cattle or without. On a hill in the north, there are some new skulls in the walls."
_SMALLEST_HERD = 27  # that comes out of the corral, when the goddess has had her share
_CORRAL = {"herd": 54}
_TYPED = "a flag"  # the label of the command with which a GM set one


def _is_as_released(adventure: Json) -> bool:
    return hashlib.sha256(json.encode(adventure, order="sorted")).hexdigest() == _RELEASED


def new_script(adventure: Json) -> Json:
    """A GM's own edit of it is kept, but for a defeat that said everyone had died whatever had become of them."""
    script = files("strikerank") / "packs" / "broken-tower" / "adventure.toml"
    if _is_as_released(adventure) and script.is_file():
        return tomllib.loads(script.read_text(encoding="utf-8"))
    endings = [
        each | {"text": "The herd is lost."} if each.get("text") == _ALL_DEAD else each
        for each in adventure.get("endings", ())
    ]
    return adventure | {"endings": endings}


def _noting_the_drive(part: Json) -> Json:
    """Steps that are under way are the old script's, which did not note that the corral had been emptied."""
    if isinstance(part, list):
        return list(map(_noting_the_drive, part))
    if not isinstance(part, dict):
        return part
    part = {key: _noting_the_drive(each) for key, each in part.items()}
    return part | {"set": "driven"} if part.get("add") == _CORRAL else part


def with_new_flags(progress: Json, pieces: Mapping[str, Json]) -> Json:
    """With what the new script would have noted on the way here."""
    if not _is_as_released(pieces["adventure"]):
        return progress
    flags, taken = progress.get("flags", {}), progress.get("taken", ())
    facts = {
        "tethered": "bull/2" in taken,
        "driven": flags.get("herd", 0) >= _SMALLEST_HERD,
        "bull-hurt": "bull" in progress.get("visited", ()),
        "promised": "ghost/2" in taken,
        "asked": "hermit/0" in taken,
    }
    return _noting_the_drive(progress) | {"flags": flags | {name: 1 for name, true in facts.items() if true}}


def counted_once(herd: int) -> int:
    """The corral's 54, and the 18 or 27 that may be lost of them, are multiples of 9. What is over is the bull."""
    bulls = herd % 9
    cattle = herd - bulls
    return min(bulls, 1) + ((cattle - 1) % _CORRAL["herd"] + 1 if cattle > 0 else cattle)


def cattle_counted_once(db: sqlite3.Connection) -> None:
    """Take a second count of the bull or the corral out of the herd, unless the GM has typed its size."""
    script = next((each.document for each in versions(db, "adventure") if each.command is None), None)
    if not (script and _is_as_released(script)):
        return
    # The latest game begins with the last version that has no herd. An earlier one may be another adventure's.
    history = versions(db, "progress")
    herds = [(each.document or {}).get("flags", {}).get("herd") for each in history]
    present = next((at for at, each in enumerate(history) if each.command is None), 0)
    start = max((at for at, herd in enumerate(herds[: present + 1]) if herd is None), default=-1) + 1
    for at in range(start, len(history)):
        version, herd = history[at], herds[at]
        if herd is None or (version.label == _TYPED and herd != herds[at - 1]):
            return
        if herd != counted_once(herd):
            flags = version.document["flags"] | {"herd": counted_once(herd)}
            rewrite(db, "progress", version, version.document | {"flags": flags})
