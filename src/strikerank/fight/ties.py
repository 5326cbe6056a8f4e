"""Blows tied on strike rank and DEX all land before any of their wounds takes effect (p13)."""

from strikerank.fight.arena import Arena
from strikerank.fight.state import Act
from strikerank.model.events import Told
from strikerank.rules.body.damage import feel_wounds
from strikerank.rules.effects import review


def tied(arena: Arena, act: Act) -> bool:
    """Whether the next act comes on the same strike rank and DEX, and so at the same instant."""
    agenda = arena.fight.agenda
    return bool(agenda) and agenda[0].rank == act.rank and agenda[0].dex == act.dex


def settle(arena: Arena) -> None:
    """Let held wounds take effect, unless a tied blow is still to land, and end the holds that they break."""
    for last in reversed(arena.fight.done):
        if not last.lapsed:
            if tied(arena, last):
                return
            break
    combatants, events = arena.combatants, arena.events
    told = len(events or ())
    for creature in combatants:
        if creature.wounds and not creature.wounds[-1].felt:
            feel_wounds(arena, creature)
    if events and len(events) > told:
        events.insert(told, Told(None, "The blows that landed together now take effect.", "simultaneous blows"))
    review(arena, combatants)
