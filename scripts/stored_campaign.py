"""Make a campaign in the current file format, for the tests to keep.

Run it once for each new format: `.venv/bin/python -m scripts.stored_campaign`. It never replaces a file,
since an old one is what shows that old campaigns still open.
"""

import gzip
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from scripts.environment import ROOT
from strikerank.campaign.commands import belongings, bestiary, care, edits, intents, lineup, roster, turn
from strikerank.campaign.players.seats import Seat
from strikerank.campaign.saving.store import current_format
from strikerank.campaign.table import Table
from strikerank.fight.state import Intent
from strikerank.model.spell import Cast
from strikerank.packs.library import our_library

FOLDER = ROOT / "tests" / "campaign" / "stored"
# The SHA-256 of "test", which is therefore the seat's token.
_DIGEST = "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08"


def _play(table: Table) -> None:
    def id_of(name: str) -> str:
        return next(each.id for each in table.state.world.creatures.values() if each.name == name)

    for name in ("vasana", "harmast"):
        table.do(roster.Enroll(name))
    vasana, harmast = id_of("Vasana"), id_of("Harmast")
    table.do(bestiary.MakeCreature("bandit", "Chief", skill=20))
    table.do(lineup.PrepareEncounter("The ford", {"chief": 1}, distance=1, notes="At dusk."))
    table.do(lineup.PrepareEncounter("The den", {"wolf": 3}, distance=30, vary=True, hidden=True))
    table.do(belongings.Gain(vasana, 100, "a marble ring"))
    table.do(belongings.HandOver(harmast, "weapon/Broadsword", vasana))
    table.do(care.Damage(harmast, "2", "Left Leg", ignore_armor=True))
    table.do(roster.SetPresent(harmast, on=False))
    table.do(edits.SetDice("party", real=True))
    for spell in ("Mobility", "Shield"):
        table.do(intents.Declare(vasana, Intent("cast", cast=Cast(spell))))
        table.do(turn.Resolve("30", everyone=True))

    table.do(lineup.StartPrepared("The ford"))
    chief = id_of("Chief")
    table.do(edits.SetHabits(chief, defense="dodge"))
    table.do(intents.Declare(vasana, Intent("attack", chief, "Broadsword")))
    table.do(intents.Declare(chief, Intent("attack", vasana, "Short Spear")))
    table.do(turn.Resolve())
    table.do(intents.Delay(next(act.number for act in table.state.fight.agenda if act.actor == chief), 12))
    # The attack and the dodge are in; the location and the damage are awaited.
    table.do(turn.Resolve("43 71?", everyone=True))
    table.do(roster.WriteJournal("Undone, and waiting to be redone."))
    table.undo()
    table.reseat(replace(table.seating, seats=(Seat("first", _DIGEST, vasana),)))


def main() -> None:
    stored = FOLDER / f"format-{current_format()}.strikerank.gz"
    if stored.exists():
        sys.exit(f"{stored} is already there.")
    with TemporaryDirectory() as folder:
        path = Path(folder) / "campaign"
        with closing(Table(path, our_library(), seed=1, title="The stored campaign")) as table:
            _play(table)
        FOLDER.mkdir(exist_ok=True)
        stored.write_bytes(gzip.compress(path.read_bytes(), mtime=0))


if __name__ == "__main__":
    main()
