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

from benchmarks import history, latency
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

    @property
    def met(self) -> bool:
        return self.value < self.limit

    def __str__(self) -> str:
        value = f"{self.value:.{0 if self.value >= 10 or not self.unit else 2}f} {self.unit}"
        target = f"under {self.limit:g} {self.unit}"
        return f"  {self.name:<30}{value:>8}   {target:<14}{'ok' if self.met else 'MISSED':<8}{self.note}".rstrip()


def _table(path: Path, lineup: Lineup, milliseconds: int) -> Iterator[Figure]:
    with serving(path) as server:
        yield Figure("start to first page", server.start_seconds, 2, "s")
        times = sorted(each * 1000 for each in latency.clicks(server.gm, lineup, CLICKS))
        note = f"median {median(times):.0f}, slowest {times[-1]:.0f}, of {len(times)} clicks"
        yield Figure("click to every seat, 95%", times[math.ceil(0.95 * len(times)) - 1], milliseconds, "ms", note)
        yield Figure("server memory", server.megabytes(), 200, "MB")


def _campaign(path: Path) -> Iterator[Figure]:
    sizes = history.play(path, PAST_FIGHTS)
    quarter = PAST_FIGHTS // 4
    early, late = history.bytes_a_step(sizes[: quarter + 1]), history.bytes_a_step(sizes[-quarter - 1 :])
    note = f"{early:.0f} then {late:.0f} bytes; {sizes[-1].bytes / 1e6:.0f} MB after {sizes[-1].steps} steps"
    yield Figure("bytes a step, late over early", late / early, 1.1, "x", note)
    yield from _table(path, TWELVE, 225)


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


CASES: dict[str, tuple[str, Callable[[Path], Iterator[Figure]]]] = {
    "small": ("12 combatants", lambda path: _table(path, TWELVE, 150)),
    "large": ("120 combatants", lambda path: _table(path, HUNDRED_AND_TWENTY, 450)),
    "long": (f"12 combatants after {PAST_FIGHTS} fights", _campaign),
    "adventure": (f"{RUNS} automatic runs of The Broken Tower", lambda _: _adventure()),
}


def main() -> int:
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
