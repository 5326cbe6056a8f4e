"""Checking and playtesting adventures."""

from collections.abc import Sequence
from os import PathLike, fspath
from pathlib import Path
from secrets import randbelow

from strikerank.adventure import proofing
from strikerank.adventure.outset import playable, usual_party
from strikerank.adventure.playtest import Report, play_once, playtest
from strikerank.api.creatures import Packs, open_library
from strikerank.api.editions import ruleset
from strikerank.api.given import Names
from strikerank.errors import BadInput
from strikerank.formats import importing
from strikerank.model.adventure import Adventure
from strikerank.model.events import Entry
from strikerank.model.sheet import Sheet
from strikerank.packs.library import Library
from strikerank.packs.reading import inside
from strikerank.rules.narration import story

MAX_RUNS = 100_000


def load_adventure(name: str | PathLike[str], packs: Packs = ()) -> tuple[Library, str]:
    """The library that has it, and its key there. A file is loaded after the packs, as one more."""
    given = [packs] if isinstance(packs, str | PathLike) else list(packs)
    path = Path(name)
    if not path.suffix and path.name == fspath(name):
        library = open_library(given)
        return library, library.adventure_key(fspath(name))
    library = open_library([*given, path])
    found = [key for key, file in library.adventure_files.items() if file.is_relative_to(path)]
    if len(found) != 1:
        raise BadInput(f'{path}: This has {len(found) or "no"} adventures. One begins with adventure = "Its title".')
    return library, found[0]


def check_adventure(name: str | PathLike[str], *, packs: Packs = ()) -> list[str]:
    """Its broken links, unknown names, dead ends and parts out of reach, each with file and key."""
    library, key = load_adventure(name, packs)
    adventure = library.content.adventures[key]
    found = proofing.faults(library, adventure) + proofing.flaws(adventure)
    return [f"{library.adventure_files[key]}: {each}" for each in found]


def _ready(name: str | PathLike[str], party: Sequence[str], packs: Packs) -> tuple[Library, Adventure, list[Sheet]]:
    library, key = load_adventure(name, packs)
    with inside(library.adventure_files[key]):
        adventure = playable(library, library.content.adventures[key])
    return library, adventure, importing.side(library, party) or usual_party(library, adventure)


def playtest_adventure(
    name: str | PathLike[str],
    runs: int = 100,
    *,
    party: Sequence[str] = (),
    seed: int | None = None,
    rules: str | None = None,
    options: Names = (),
    packs: Packs = (),
) -> Report:
    """Play it many times with choices at random, and count endings, deaths and scenes never reached."""
    if not 1 <= runs <= MAX_RUNS:
        raise BadInput(f"The number of runs must be from 1 to {MAX_RUNS:,}, not {runs}.")
    library, adventure, sheets = _ready(name, party, packs)
    chosen = ruleset(rules, options, next(iter(sheets), None))
    return playtest(library, adventure, sheets, runs, randbelow(1_000_000) if seed is None else seed, chosen)


def tell_a_run(
    name: str | PathLike[str],
    *,
    party: Sequence[str],
    seed: int,
    packs: Packs,
    rules: str | None = None,
    options: Names = (),
) -> list[str]:
    """The first run of a playtest, a line for each thing that happened."""
    entries: list[Entry] = []
    library, adventure, sheets = _ready(name, party, packs)
    play_once(
        library, adventure, sheets, f"{seed}/0", entries.append, ruleset(rules, options, next(iter(sheets), None))
    )
    lines = (line for each in entries for line in ([""] * bool(each.heading) + [story(each.events)]))
    return list(lines)[1:]
