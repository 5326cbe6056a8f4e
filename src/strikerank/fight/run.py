"""A whole fight with nobody at the table."""

from collections.abc import Callable

from strikerank.fight.context import FightContext
from strikerank.fight.hiding import anyone_hides, follow_hiding
from strikerank.fight.opening_doors import kept_apart, open_a_way, shut_doors
from strikerank.fight.rescue import attempt_rescue
from strikerank.fight.round import MAX_ROUNDS, finish, step
from strikerank.model.events import Entry, Event


def logged_step(game: FightContext) -> Entry | None:
    """One step, and its entry for the log if anything happened in it."""
    fight = game.fight
    round_number, rank = fight.round, fight.agenda[0].rank if fight.agenda else 0
    events: list[Event] = []
    game.events = events
    step(game)
    game.events = None
    return Entry(tuple(events), round_number, rank) if events else None


def fight_to_the_end(
    game: FightContext, log: list[Entry] | None = None, before_a_round: Callable[[], None] | None = None
) -> None:
    """`before_a_round` is called at each statement of intent. To end the fight there, it raises."""
    fight, hiding, found = game.fight, anyone_hides(game), set[str]()
    any_shut = bool(shut_doors(game.field))
    while fight.phase != "over":
        if any_shut and fight.phase == "intent":
            open_a_way(game)
        if before_a_round and fight.phase == "intent" and fight.round <= MAX_ROUNDS:
            before_a_round()
        if hiding:
            follow_hiding(game, found, log)
        if fight.round > MAX_ROUNDS:
            events: list[Event] = []
            fight.round, game.events = MAX_ROUNDS, events
            if log is not None and kept_apart(game):
                game.tell(None, "The sides cannot reach each other.")
            finish(game, None)
            if log is not None:
                log.append(Entry(tuple(events), MAX_ROUNDS))
        elif fight.phase == "acting" and not fight.agenda and _logged_rescue(game, log):
            continue
        elif log is None:
            step(game)
        elif entry := logged_step(game):
            log.append(entry)


def _logged_rescue(game: FightContext, log: list[Entry] | None) -> bool:
    """The rescuer may have to run over first, which belongs in the log."""
    events: list[Event] = []
    game.events = None if log is None else events
    attempted = attempt_rescue(game)
    game.events = None
    if events and log is not None:
        log.append(Entry(tuple(events), game.fight.round, game.fight.rank))
    return attempted
