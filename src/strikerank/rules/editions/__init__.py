"""The editions that can be played."""

from strikerank.model.names import find
from strikerank.rules.editions.quickstart import QUICKSTART
from strikerank.rules.ruleset import Ruleset

DEFAULT = QUICKSTART
EDITIONS = {QUICKSTART.name: QUICKSTART}


def edition(name: str) -> Ruleset:
    return EDITIONS[find(name, EDITIONS, "ruleset")]
