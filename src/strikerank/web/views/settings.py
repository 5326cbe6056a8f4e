"""Choosing an edition and house rules, and how the editions differ."""

from typing import Any

from strikerank.campaign.state import State
from strikerank.rules.editions import DEFAULT, EDITIONS, edition, fits
from strikerank.rules.editions.options import OPTIONS


def settings(state: State) -> dict[str, Any]:
    rules = edition(state.rules)
    return {
        "editions": list(EDITIONS.values()),
        "edition": rules,
        "differences": [
            (topic, [each.differences[topic] for each in EDITIONS.values()]) for topic in DEFAULT.differences
        ],
        "options": [(each, each.name in state.options) for each in OPTIONS.values() if fits(each, rules)],
    }
