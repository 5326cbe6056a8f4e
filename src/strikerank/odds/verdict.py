"""The word for how deadly a fight is, and percentages that never contradict it. The words and the steps are ours."""

from collections.abc import Collection

_BY_WINS = {10: "Hopeless", 50: "A losing fight"}  # under so many percent
_BY_DEATHS = {2: "Easy", 10: "Fair", 30: "Dangerous"}
WIN_LIMITS, DEATH_LIMITS = tuple(_BY_WINS), tuple(_BY_DEATHS)
STALEMATE, OUT_OF_REACH = "A stalemate", "Out of reach"
STANDOFF_LIMIT = 50  # percent of fights, from which that is the verdict


def deadliness(wins: float, death: float) -> str:
    """From the chances that the party is unbeaten, and that someone dies."""
    lost = (word for limit, word in _BY_WINS.items() if wins < limit / 100)
    won = (word for limit, word in _BY_DEATHS.items() if death < limit / 100)
    return next(lost, None) or next(won, "Deadly")


def in_a_sentence(verdict: str) -> str:
    """One word keeps its capital, as a label. Several are read as they stand."""
    return verdict.lower() if " " in verdict else verdict


def percent(chance: float, limits: Collection[int] = ()) -> str:
    """A whole percentage, with decimals if it would otherwise round to one of the `limits`, which are in percent.

    Rounding never makes the possible look impossible or certain.
    """
    if 0 < chance <= 0.005 or 0.995 <= chance < 1:
        return "<1%" if chance < 0.5 else ">99%"
    places = 0
    while (shown := float(f"{100 * chance:.{places}f}")) in limits and abs(100 * chance - shown) > 1e-9:
        places += 1
    return f"{100 * chance:.{places}f}%"
