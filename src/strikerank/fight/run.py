"""A whole fight with nobody at the table."""

from strikerank.fight.arena import Arena
from strikerank.fight.rescue import attempt_rescue
from strikerank.fight.round import MAX_ROUNDS, finish, step
from strikerank.model.events import Entry, Event


def logged_step(arena: Arena) -> Entry | None:
    """One step, and its entry for the log if anything happened in it."""
    fight = arena.fight
    round_number, rank = fight.round, fight.agenda[0].rank if fight.agenda else 0
    events: list[Event] = []
    arena.events = events
    step(arena)
    arena.events = None
    return Entry(tuple(events), round_number, rank) if events else None


def fight_to_the_end(arena: Arena, log: list[Entry] | None = None) -> None:
    fight = arena.fight
    while fight.phase != "over":
        if fight.round > MAX_ROUNDS:
            events: list[Event] = []
            fight.round, arena.events = MAX_ROUNDS, events
            finish(arena, None)
            if log is not None:
                log.append(Entry(tuple(events), MAX_ROUNDS))
        elif fight.phase == "acting" and not fight.agenda and _logged_rescue(arena, log):
            continue
        elif log is None:
            step(arena)
        elif entry := logged_step(arena):
            log.append(entry)


def _logged_rescue(arena: Arena, log: list[Entry] | None) -> bool:
    """The rescuer may have to run over first, which belongs in the log."""
    events: list[Event] = []
    arena.events = None if log is None else events
    attempted = attempt_rescue(arena)
    arena.events = None
    if events and log is not None:
        log.append(Entry(tuple(events), arena.fight.round, arena.fight.rank))
    return attempted
