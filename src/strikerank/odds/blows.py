"""The exact odds of one blow: the exchange itself is run once for every way that the dice can fall."""

from collections import defaultdict
from dataclasses import replace

from msgspec import Struct, structs

from strikerank.dice.exhaustive import ExhaustiveDice
from strikerank.rules.blow import Blow
from strikerank.rules.exchange import exchange
from strikerank.rules.health import fights_on, health
from strikerank.rules.play import Play

# Rolls that cannot change what happens to the defender.
_BESIDE_THE_POINT = frozenset(("fumble distance", "parry damage"))


class BlowOdds(Struct, frozen=True):
    damage: dict[int, float]  # off the defender's total, least first
    wounded: float
    disabled: float  # unable to fight on, death included
    killed: float
    mean: float


def blow_odds(play: Play, blow: Blow) -> BlowOdds:
    """Nothing in `play` is changed."""
    dice, world = ExhaustiveDice(_BESIDE_THE_POINT), play.world
    involved = {blow.attacker.id, blow.defender.id, *(each.id for each in blow.crowd)}
    involved |= {effect.other for key in involved for effect in world.creatures[key].effects}
    involved |= {other for key in involved & world.creatures.keys() for other in world.creatures[key].engaged}
    cast = structs.replace(world, creatures={key: one for key, one in world.creatures.items() if key in involved})
    trial = replace(play, dice=dice, events=None, simultaneous=False)

    def run() -> tuple[int, bool, bool]:
        trial.world = cast.copy()
        fresh = trial.world.creatures
        defender, crowd = fresh[blow.defender.id], tuple(fresh[each.id] for each in blow.crowd)
        outcome = exchange(
            trial, structs.replace(blow, attacker=fresh[blow.attacker.id], defender=defender, crowd=crowd)
        )
        strayed = bool(crowd) and defender.wounds == blow.defender.wounds
        return 0 if strayed else outcome.damage, not fights_on(defender), defender.dead or health(defender).dying

    damage: defaultdict[int, float] = defaultdict(float)
    disabled = killed = 0.0
    for (points, down, dead), chance in dice.every(run):
        damage[points] += chance
        disabled += chance * down
        killed += chance * dead
    wounded = sum(chance for points, chance in damage.items() if points)
    mean = sum(points * chance for points, chance in damage.items())
    return BlowOdds(dict(sorted(damage.items())), min(1, wounded), min(1, disabled), min(1, killed), mean)
