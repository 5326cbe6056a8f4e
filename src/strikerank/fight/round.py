"""The melee round (p13), one step at a time: movement, each act in turn, then bookkeeping."""

from msgspec.structs import replace

from strikerank.fight.agenda import lay_out
from strikerank.fight.arena import Arena
from strikerank.fight.state import Act
from strikerank.fight.tactics import suggest
from strikerank.fight.ties import settle as settle
from strikerank.fight.ties import tied
from strikerank.model.creature import Creature, Side
from strikerank.model.events import Reckoned
from strikerank.rules.health import fights_on
from strikerank.rules.play import who
from strikerank.rules.upkeep import end_round, expire_effects

MAX_ROUNDS = 100
VERDICTS: dict[Side | None, str] = {
    "party": "The adventurers win.",
    "foes": "The foes win.",
    None: "The fight ends with no winner.",
}


def step(arena: Arena) -> None:
    fight = arena.fight
    if fight.phase == "intent":
        fight.phase = "acting"
        lay_out(arena, arena.combatants)
    elif fight.agenda:
        _resolve(arena, fight.agenda.pop(0))
    else:
        _close_round(arena)


def open_round(arena: Arena) -> None:
    """The statement of intent, filled in by tactics."""
    fight = arena.fight
    fight.phase, fight.began, fight.rank, fight.winner = "intent", arena.world.clock, 0, None
    fight.agenda, fight.done, fight.moved, fight.contact = [], [], {}, {}
    fight.intents = suggest(arena, arena.combatants)


def _resolve(arena: Arena, act: Act) -> None:
    fight, rules = arena.fight, arena.rules
    if act.rank > fight.rank:
        fight.rank = act.rank
        arena.world.clock = fight.began + (act.rank - 1) * rules.round_seconds // rules.ranks
        expire_effects(arena, arena.combatants)
    actor = arena.world.creatures[act.actor]
    action = arena.actions[act.intent.action]
    unable = "" if act.intent.anyway else action.unable(arena, actor, act.intent)
    adjusted = f"{actor.name} is {unable}." if unable else action.adjust(arena, actor, act)
    if isinstance(adjusted, str):
        _lapse(arena, actor, act, adjusted, whole_round=bool(unable))
    else:
        fight.done.append(adjusted)
        arena.report(Reckoned(who(actor), "strike rank", act.parts, act.rank, "strike rank"))
        arena.simultaneous = tied(arena, act)
        action.perform(arena, actor, adjusted)
        arena.simultaneous = False
    settle(arena)


def _lapse(arena: Arena, actor: Creature, act: Act, why: str, *, whole_round: bool) -> None:
    fight = arena.fight
    lost = [act, *(each for each in fight.agenda if whole_round and each.actor == actor.id)]
    fight.agenda = [each for each in fight.agenda if each not in lost]
    fight.done += [replace(each, lapsed=True) for each in lost]
    if not actor.dead and not actor.withdrawn and arena.foes_of(actor):
        action = arena.actions[act.intent.action]
        arena.tell(actor, f"does not get to {action.verb}.", "lost action")
        arena.tell(None, why)


def _close_round(arena: Arena) -> None:
    fight = arena.fight
    end_round(arena, fight.began + arena.rules.round_seconds)
    standing = {creature.side for creature in arena.combatants if fights_on(creature)}
    if len(standing) < 2:
        finish(arena, standing.pop() if standing else None)
    else:
        fight.round += 1
        open_round(arena)


def finish(arena: Arena, winner: Side | None) -> None:
    fight = arena.fight
    fight.phase, fight.winner, fight.agenda = "over", winner, []
    settle(arena)
    arena.tell(None, VERDICTS[winner])
