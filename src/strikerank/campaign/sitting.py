"""What a command works on: a private copy of the state, kept only if the command succeeds."""

from collections.abc import Iterator
from contextlib import contextmanager

from strikerank.campaign.state import Answers, Pending, State
from strikerank.dice.asking import AskingDice
from strikerank.dice.source import Dice
from strikerank.fight.arena import Arena
from strikerank.model.creature import Creature
from strikerank.model.events import Entry, Event
from strikerank.packs.library import Library
from strikerank.powers import stage
from strikerank.rules.editions import edition


class Sitting:
    def __init__(self, state: State, library: Library, dice: Dice, offers: dict[str, Answers]) -> None:
        self.state = state.copy()
        self.library = library
        self.dice = dice
        self.offers = offers
        self.entries: list[tuple[int, Entry]] = []  # each with its fight's number
        self.rolled: dict[str, Answers] = {}  # by step, to offer again after an undo

    def creature(self, creature_id: str) -> Creature:
        return self.state.world.creature(creature_id)

    def arena(self, state: State | None = None, dice: Dice | None = None) -> Arena:
        state = state or self.state
        return stage(self.library.content, edition(state.rules), dice or self.dice, state.world, state.fight)

    def log(self, entry: Entry | None) -> None:
        if entry and entry.events:
            self.entries.append((self.state.fights, entry))

    @contextmanager
    def logged(self, typed: Answers | None = None, *, secret: bool = False) -> Iterator[Arena]:
        """An arena whose events become one entry in the log. Rolls not `typed` are automatic."""
        events: list[Event] = []
        arena = self.arena(dice=AskingDice(typed or {}, self.dice))
        arena.events = events
        yield arena
        fight = self.state.fight
        self.log(Entry(tuple(events), fight.round if self.arena().fighting else 0, 0, secret))

    @property
    def step(self) -> str:
        """Names the next step. The name is the same when the step comes round again after an undo."""
        fight = self.state.fight
        when = f"{self.state.fights}/{fight.round}"
        if fight.phase != "acting":
            return f"{when}/{fight.phase}"
        if not fight.agenda:
            return f"{when}/end"
        act = fight.agenda[0]
        same = (each for each in fight.done if each.actor == act.actor and each.intent.action == act.intent.action)
        return f"{when}/{act.actor}/{act.intent.action}/{sum(not each.lapsed for each in same)}"

    @property
    def act(self) -> int | None:
        """The number of the act that is up."""
        return next((act.number for act in self.state.fight.agenda), None)

    @property
    def pending(self) -> Pending:
        pending = self.state.pending
        return pending if pending.step == self.step else Pending(self.step)
