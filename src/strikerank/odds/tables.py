"""Forecasts side by side, as rows for a page, a terminal or a spreadsheet."""

import csv
import io
from collections.abc import Iterator, Mapping
from math import isfinite

from strikerank.odds.forecast import Forecast
from strikerank.odds.intervals import Estimate
from strikerank.odds.verdict import DEATH_LIMITS, WIN_LIMITS, percent
from strikerank.odds.what_if import CHANCES, MEASURES, differences, measure_titles

_LIMITS = {"party_wins": WIN_LIMITS, "any_death": DEATH_LIMITS}


def format_estimate(key: str, estimate: Estimate, *, change: bool = False, risk: int = 0) -> str:
    """An estimate with its interval, as text. A change in a chance is in percentage points.

    A chance is never rounded onto a verdict's limit, or onto the `risk` that Balance held it to.
    """
    figures = (estimate.value, estimate.low, estimate.high)
    if change:
        value, low, high = (f"{each * (100 if key in CHANCES else 1):+z.1f}" for each in figures)
    elif key in MEASURES and key not in CHANCES:
        value, low, high = (f"{each:.1f}" for each in figures)
    else:
        limits = (*_LIMITS.get(key, ()), 100 - risk if key == "party_wins" else risk)
        value, low, high = percent(estimate.value, limits), percent(estimate.low), percent(estimate.high)
    return f"{value} ({low} to {high})" if all(map(isfinite, figures)) else f"{value} (too few fights)"


def _text(cell: str) -> str:
    """Quote a cell that begins like a formula, which a spreadsheet would run."""
    return f"'{cell}" if cell.lstrip()[:1] in ("=", "+", "-", "@") else cell


def _rows(cases: Mapping[str, Forecast]) -> Iterator[list[object]]:
    first = next(iter(cases.values()))
    yield ["case", "measure", "fights", "estimate", "low", "high", "change", "change low", "change high"]
    for name, seen in cases.items():
        changes = {} if seen is first else differences(seen, first)
        measures = [(title, getattr(seen, key), changes.get(key)) for key, title in measure_titles(first).items()]
        measures += [(f"{each.name} dies", each.dies, None) for each in seen.combatants]
        measures += [(f"{each.name} is maimed", each.maimed, None) for each in seen.combatants if each.adventurer]
        for title, *estimates in measures:
            known = (figure for each in estimates if each for figure in (each.value, each.low, each.high))
            figures = (round(figure, 4) if isfinite(figure) else "" for figure in known)
            yield [_text(name), _text(title), seen.fights, *[*figures, "", "", ""][:6]]


def as_csv(cases: Mapping[str, Forecast]) -> bytes:
    """The cases as CSV, with changes from the first. The byte order mark is for Excel."""
    text = io.StringIO()
    csv.writer(text).writerows(_rows(cases))
    return text.getvalue().encode("utf-8-sig")
