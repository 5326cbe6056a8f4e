"""Prints each figure beside its target, and exits with 1 if any is missed."""

import math
import os
import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks import battlefield, ground, history, latency, odds, printing
from benchmarks.lineups import HUNDRED_AND_TWENTY, TWELVE, Lineup
from benchmarks.server import serving
from strikerank.api.adventures import playtest_adventure

CLICKS = 200
PAST_FIGHTS = 200
RUNS = 500


class Figure(NamedTuple):
    name: str
    value: float
    limit: float
    unit: str
    note: str = ""
    at_least: bool = False

    @property
    def met(self) -> bool:
        return self.value >= self.limit if self.at_least else self.value < self.limit

    def __str__(self) -> str:
        value = f"{self.value:.{0 if self.value >= 10 or not self.unit else 2}f} {self.unit}"
        target = f"{'from' if self.at_least else 'under'} {self.limit:g} {self.unit}"
        return f"  {self.name:<30}{value:>8}   {target:<14}{'ok' if self.met else 'MISSED':<8}{self.note}".rstrip()


def _table(path: Path, lineup: Lineup, milliseconds: int) -> Iterator[Figure]:
    with serving(path) as server:
        yield Figure("start to first page", server.start_seconds, 2, "s")
        times = sorted(each * 1000 for each in latency.clicks(server.gm, lineup, CLICKS))
        note = f"median {median(times):.0f}, slowest {times[-1]:.0f}, of {len(times)} clicks"
        yield Figure("click to every seat, 95%", times[math.ceil(0.95 * len(times)) - 1], milliseconds, "ms", note)
        yield Figure("server memory", server.megabytes(), 200, "MB")


def _map(path: Path) -> Iterator[Figure]:
    with serving(path) as server:
        times = sorted(each * 1000 for each in battlefield.moves(server.gm, CLICKS))
    note = f"median {median(times):.0f}, slowest {times[-1]:.0f}, of {len(times)} moves"
    yield Figure("move to every seat, 95%", times[math.ceil(0.95 * len(times)) - 1], 150, "ms", note)


def _campaign(path: Path) -> Iterator[Figure]:
    sizes = history.play(path, PAST_FIGHTS)
    quarter = PAST_FIGHTS // 4
    early, late = history.bytes_a_step(sizes[: quarter + 1]), history.bytes_a_step(sizes[-quarter - 1 :])
    note = f"{early:.0f} then {late:.0f} bytes; {sizes[-1].bytes / 1e6:.0f} MB after {sizes[-1].steps} steps"
    yield Figure("bytes a step, late over early", late / early, 1.1, "x", note)
    yield from _table(path, TWELVE, 225)


def _printing(path: Path) -> Iterator[Figure]:
    with serving(path) as server:
        before = server.megabytes()
        seconds, together = printing.measure(server)
        yield Figure("server memory", server.megabytes(), 200, "MB", f"{before:.0f} MB before printing")
        yield Figure("with the typst process", together, 200, "MB")
        yield Figure("slowest document", max(seconds), 2, "s", f"median {median(seconds):.2f}, of {len(seconds)}")


def _adventure() -> Iterator[Figure]:
    began, worked = time.perf_counter(), time.process_time()
    report = playtest_adventure("broken-tower", RUNS, seed=1)
    yield Figure(
        "time to play them", time.perf_counter() - began, 30, "s", f"{time.process_time() - worked:.1f} s of CPU"
    )
    yield Figure("runs that got stuck", sum(report.stuck.values()), 1, "", ", ".join(report.stuck))
    yield Figure("scenes never reached", len(report.unreached), 1, "", ", ".join(report.unreached))
    counts = ", ".join(f"{name} {count}" for name, count in report.endings.items())
    yield Figure("endings never reached", list(report.endings.values()).count(0), 1, "", counts)


def _odds(path: Path) -> Iterator[Figure]:
    pace, actions, rolls = odds.actions_a_roll()
    yield Figure("actions a d20 roll", pace, 0.35, "x", f"{actions:,.0f} and {rolls:,.0f} a second", at_least=True)
    yield Figure("two cores over one", odds.two_cores_over_one(), 1.7, "x", at_least=True)
    few, many = odds.peak_bytes(odds.FEW), odds.peak_bytes(10 * odds.FEW)
    yield Figure("memory, ten times the fights", many / few, 1.1, "x", f"{few / 1e6:.0f} then {many / 1e6:.0f} MB")
    yield Figure("an action among 120, over 12", odds.large_over_small(), 2, "x")
    yield Figure("settled verdict at the table", odds.settled_verdict(path), 1, "s", "the slowest of 4")
    yield Figure("Balance, in d20 rolls", odds.balance_in_rolls(), 1_000_000, "", "the slowest of 3")
    yield Figure("exact odds, in d20 rolls", odds.exact_in_rolls(), 5000, "", "Vasana against Danakos's shield")
    seconds, attack = odds.slowest_attack()
    yield Figure("slowest exact odds", seconds, 2, "s", attack)
    yield Figure("odds of the widest dice", odds.widest_dice(), 2, "s")


def _ground() -> Iterator[Figure]:
    (loose, seconds), (rooms, _) = map(ground.walled_over_open, (ground.ruins, ground.rooms))
    note = f"{seconds * 1000:.0f} ms a fight in the open; {rooms:.1f} x in rooms, where it lasts longer"
    yield Figure(f"{ground.WALLS} walls over open ground", loose, 2, "x", note)
    yield Figure("150 against 150", ground.largest_fight(), 2, "s")
    for name, seconds in ground.first_routes():
        yield Figure(f"first route: {name}", seconds, 2, "s")


CASES: dict[str, tuple[str, Callable[[Path], Iterator[Figure]]]] = {
    "small": ("12 combatants", lambda path: _table(path, TWELVE, 150)),
    "large": ("120 combatants", lambda path: _table(path, HUNDRED_AND_TWENTY, 450)),
    "long": (f"12 combatants after {PAST_FIGHTS} fights", _campaign),
    "map": (f"30 tokens and {battlefield.WALLS} walls, on every page", _map),
    "printing": (f"Sheets, the roster and foes, printed {printing.ROUNDS} times", _printing),
    "adventure": (f"{RUNS} automatic runs of The Broken Tower", lambda _: _adventure()),
    "ground": ("Fights among walls, and the largest maps", lambda _: _ground()),
    "odds": ("The odds of blows and fights", _odds),
}


def main() -> int:
    if sys.platform == "win32":
        sys.exit("The benchmarks run on Linux and macOS.")
    parser = ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", choices=CASES, action="append", help="run just this case; repeatable")
    missed = 0
    for name in parser.parse_args().only or CASES:
        title, measure = CASES[name]
        print(f"{title} (load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores)", flush=True)
        with TemporaryDirectory() as folder:
            for figure in measure(Path(folder) / "benchmark.strikerank"):
                print(figure, flush=True)
                missed += not figure.met
    print(f"Targets missed: {missed}." if missed else "Every target is met.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
