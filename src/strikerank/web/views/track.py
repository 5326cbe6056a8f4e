"""The strike-rank track."""

from itertools import groupby

from msgspec import Struct

from strikerank.fight.arena import Arena
from strikerank.fight.state import Act
from strikerank.model.parts import explain
from strikerank.web.views.cards import short_name


class Token(Struct):
    creature: str
    name: str
    side: str
    state: str  # done, lost, now or waiting
    count: int
    hint: str


class Rank(Struct):
    number: int
    tokens: list[Token]
    now: bool

    @property
    def weight(self) -> int:
        """Tokens sit two deep, so a crowded rank needs this many columns."""
        return min(6, (len(self.tokens) + 1) // 2)


def track(arena: Arena, *, running: bool) -> list[Rank]:
    fight = arena.fight
    head = fight.agenda[0] if running and fight.agenda else None
    ranks = [Rank(number, [], bool(head and head.rank == number)) for number in range(1, arena.rules.ranks + 1)]
    states = [(act, "lost" if act.lapsed else "done") for act in fight.done] + [
        (act, "waiting") for act in fight.agenda
    ]
    for (rank, actor), run in groupby(states, key=lambda pair: (pair[0].rank, pair[0].actor)):
        acts = list(run)
        if creature := arena.find(actor):
            state = "now" if any(act is head for act, _ in acts) else acts[-1][1]
            hint = " ".join(dict.fromkeys(act_hint(arena, act) for act, _ in acts))
            ranks[rank - 1].tokens.append(
                Token(actor, short_name(creature.name), creature.side, state, len(acts), hint)
            )
    return ranks


def act_hint(arena: Arena, act: Act) -> str:
    doing = arena.actions[act.intent.action].describe(arena, act.intent)
    return f"{doing[0].upper()}{doing[1:]}. Strike rank {act.rank}: {explain(act.parts)}."
