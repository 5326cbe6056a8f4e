"""Blows tied on strike rank and DEX all land before any of their wounds takes effect (p13)."""

from strikerank.fight.arena import Arena
from strikerank.fight.state import Act
from strikerank.rules.damage import feel_wounds


def tied(arena: Arena, act: Act) -> bool:
    """Whether the next act comes on the same strike rank and DEX, and so at the same instant."""
    agenda = arena.fight.agenda
    return bool(agenda) and agenda[0].rank == act.rank and agenda[0].dex == act.dex


def settle(arena: Arena) -> None:
    """Let held wounds take effect, unless a tied blow is still to land."""
    last = next((act for act in reversed(arena.fight.done) if not act.lapsed), None)
    if not (last and tied(arena, last)):
        for creature in arena.combatants:
            if creature.wounds:
                feel_wounds(arena, creature)
