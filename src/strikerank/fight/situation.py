"""What one combatant sees as a round begins. Of foes it goes by what an onlooker can tell, as players see its plans."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from math import dist, inf
from operator import itemgetter
from typing import Any, Generic, TypeVar

from strikerank.fight.context import FightContext
from strikerank.fight.state import Intent
from strikerank.fight.weapon_choice import missile_weapon
from strikerank.model.battlefield import WALLED_OFF
from strikerank.model.creature import Creature
from strikerank.model.effect_data import Ridden, Riding
from strikerank.model.geometry import Point
from strikerank.rules.body.health import fights_on, health
from strikerank.rules.combat.attack import longest_shot, untouchable
from strikerank.rules.combat.gear import flaming, unusable
from strikerank.rules.combat.ground import REACH, engaged_foes, meters_a_round
from strikerank.rules.combat.holds import victim_of
from strikerank.rules.combat.room import passes_walls
from strikerank.rules.modifiers import additions

Intents = tuple[Intent, ...]
_PACK = 3
_CROWDING = 3  # meters further that it goes for a foe with one attacker fewer
_UNOPPOSED = 10  # and for one with none
_Appeal = tuple[float, ...]  # of a foe. The least is best
Value = TypeVar("Value")


class _Lazy(Generic[Value]):
    """As `functools.cached_property`, without the lock that costs it more than most of these take to work out."""

    def __init__(self, work_out: Callable[[Any], Value]) -> None:
        self._work_out, self._name = work_out, work_out.__name__

    def __get__(self, instance: object, owner: type | None = None) -> Value:
        value = instance.__dict__[self._name] = self._work_out(instance)
        return value


def _best_first(
    foes: list[Creature],
    distances: list[int],
    kept: str,
    appeal: Callable[[Creature, int], _Appeal],
    at_best: Callable[[int], _Appeal],
) -> Iterator[tuple[_Appeal, int, Creature]]:
    """`at_best` is the appeal that none so far off can better but the one `kept`, so most of a host are never rated."""
    rated = [(appeal(foe, distances[place]), place, foe) for place, foe in enumerate(foes) if foe.id == kept]
    for place in sorted(range(len(foes)), key=distances.__getitem__):
        while rated and rated[0][0] < at_best(distances[place]):
            yield heappop(rated)
        if (foe := foes[place]).id != kept:
            heappush(rated, (appeal(foe, distances[place]), place, foe))
    yield from sorted(rated)


class Team:
    """What one side's plans for a round have in common. It is worked out once, as each part is asked for."""

    def __init__(self, game: FightContext, member: Creature) -> None:
        self._game, self._member = game, member
        self.claims: dict[str, int] = {}  # how many have picked each foe for a weapon
        self.bewitched: set[str] = set()  # foes at whom a spell on the mind is aimed
        self.spared: set[str] = set()  # those of them on whom a blow would be wasted, or would undo it
        self.tended: set[str] = set()  # friends whom someone is going to help
        self.freed: set[str] = set()  # those of them for whom it is by ending a spell
        self.stoppers: list[Point] | None = None  # friends who block doorways, once someone has looked

    @_Lazy
    def members(self) -> list[Creature]:
        return self._game.friends_of(self._member)

    @_Lazy
    def fighters(self) -> list[Creature]:
        return list(filter(fights_on, self.members))

    @_Lazy
    def wounded(self) -> list[Creature]:
        """Those with a wound that disables or bleeds, or that has put them out of the fight."""
        hurt = ((each, health(each)) for each in self.members if each.wounds)
        return [each for each, state in hurt if state.useless or state.out or state.bleeding]

    @_Lazy
    def in_melee(self) -> bool:
        return any(each.engaged and engaged_foes(self._game, each) for each in self.fighters)

    @_Lazy
    def shots(self) -> list[tuple[Creature, int]]:
        """Each who has a missile weapon, and how far it carries."""
        armed = (each for each in self.fighters if each.sheet.missiles)
        bows = ((each, missile_weapon(self._game, each, in_hand=False)) for each in armed)
        return [(each, longest_shot(bow)) for each, bow in bows if bow]

    def claim(self, foe: Creature) -> None:
        self.claims[foe.id] = self.claims.get(foe.id, 0) + 1


class Situation:
    def __init__(
        self, game: FightContext, me: Creature, team: Team, foes: list[Creature], engaged: list[Creature]
    ) -> None:
        self.game = game
        self.me = me
        self.team = team
        self.foes = foes
        self.engaged = engaged
        self.before = game.fight.intents.get(me.id, ())

    def facing(self, foes: list[Creature]) -> "Situation":
        """What it would see, were there only these foes."""
        return Situation(self.game, self.me, self.team, foes, [each for each in self.engaged if each in foes])

    def left_for_last(self, foe: Creature) -> bool:
        """A blow would free the befuddled, and a rider matters more than the mount."""
        if foe.id in self.team.spared:
            return True
        return foe.in_any_state(("befuddled", "unseen")) or foe.effect(Ridden) is not None

    @_Lazy
    def foe(self) -> Creature | None:
        """Whom to turn a weapon on: keep your foe, else the best placed that the fewest friends have picked."""
        me, field, team = self.me, self.game.field, self.team
        near = [foe for foe in self.engaged if not untouchable(me, foe)]
        if len(near) == 1:
            return near[0]
        kept = self.before[-1].target if self.before and self.before[-1].action not in ("shoot", "cast") else ""
        here = field.where(me)
        stride = 1 if near else max(1, self.stride)
        sign = {"nearest": 0, "weakest": 1, "strongest": -1}[me.sheet.tactics.prefers]
        # A beast takes what is nearest. Anyone with a mind leaves no foe free to shoot or cast.
        met = _UNOPPOSED if "INT" in me.sheet.characteristics else 0

        def appeal(foe: Creature, meters: int) -> _Appeal:
            attackers = team.claims.get(foe.id, 0)
            if (foe.effects or team.spared) and self.left_for_last(foe):
                return 1, -attackers, meters  # all take on one of those at a time
            far = (meters - 1) // stride if meters and not near else 0
            if not near and foe.state("demoralized"):
                far += 1  # it is about to run
            # So that two lines pair off, and nobody cuts across a friend's path.
            exactly = round(dist(here, field.where(foe)), 3)
            crowding = attackers and met + _CROWDING * attackers
            return 0, far, foe.id != kept, sign and sign * (foe.hit_points or 0), meters + crowding, exactly

        def at_best(meters: int) -> _Appeal:
            return 0, 0 if near else (meters - 1) // stride, True, -inf if sign else 0, meters

        foes = near or self.open_to_weapons
        ranked = _best_first(foes, field.distances(me, foes), kept, appeal, at_best)
        if near or not field.walled or passes_walls(me):
            return next((foe for _, _, foe in ranked), None)
        # The way round is never shorter than the straight line, so only the first few need working out.
        best = None
        for straight, _, foe in ranked:
            if best and straight >= best[0]:
                break
            way = field.way(me, foe)
            walked = appeal(foe, WALLED_OFF + field.distance(me, foe) if way is None else way)
            best = min(best, (walked, foe), key=itemgetter(0)) if best else (walked, foe)
        return best[1] if best else None

    @property
    def open_to_weapons(self) -> list[Creature]:
        return [
            foe for foe in self.foes if not (foe.effects or foe.sheet.states or foe.sheet.spirit) or self._can_hurt(foe)
        ]

    def _can_hurt(self, foe: Creature) -> bool:
        me = self.me
        if untouchable(me, foe):
            return False
        if not foe.sheet.spirit:
            return True
        weapon = me.sheet.weapon.get(me.gear.main_hand)
        return bool(weapon and (flaming(me, weapon) or additions(me, "damage", weapon.item)))

    @_Lazy
    def stride(self) -> int:
        """How far it can go and still strike."""
        return meters_a_round(self.game, self.me) // 2

    @_Lazy
    def by_distance(self) -> list[tuple[int, Creature]]:
        """Its foes, nearest first, each after its distance."""
        meters = self.game.field.distances(self.me, self.foes)
        return sorted(zip(meters, self.foes, strict=True), key=itemgetter(0))

    @_Lazy
    def threat(self) -> tuple[int, Creature] | None:
        """The nearest foe who is free to come at it, after its distance."""
        for meters, foe in self.by_distance:
            busy = (foe.engaged and engaged_foes(self.game, foe)) or foe.state("befuddled")
            if not busy and not foe.sheet.spirit:
                return meters, foe
        return None

    @_Lazy
    def time_to_spare(self) -> bool:
        """Whether it could not strike this round even if the nearest foe came to meet it."""
        if self.engaged or not self.foes:
            return False
        game, me = self.game, self.me
        meters, nearest = self.by_distance[0]
        stride = meters_a_round(game, me) if me.effects and me.effect(Riding) else self.stride
        return meters > stride + meters_a_round(game, nearest) // 2 + REACH

    @_Lazy
    def holding(self) -> bool:
        """Whether to let a pack come on under friends' missiles, and not run out to meet it alone.

        Against foes who shoot back, that takes most of the side to be shooting.
        """
        game, me, team = self.game, self.me, self.team
        if self.engaged or len(self.foes) < _PACK or self.threat is None:
            return False
        meters, nearest = self.threat
        if meters <= meters_a_round(game, nearest) + REACH or team.in_melee:
            return False
        if self.left_for_last(nearest) or untouchable(me, nearest):
            return False
        archers = [each for each, most in team.shots if each is not me and game.field.distance(each, nearest) <= most]
        if game.field.walled:
            archers = [each for each in archers if game.field.sees(each, nearest)]
        if 2 * len(archers) > len(team.fighters):
            return True
        return bool(archers) and not any(
            foe.sheet.missiles and missile_weapon(game, foe, in_hand=False) for foe in self.foes
        )

    @property
    def can_use_claws(self) -> bool:
        """Whether it has a victim in its grip, or is in melee with a natural weapon free."""
        me = self.me
        if victim_of(self.game, me):
            return True
        return bool(self.engaged) and any(not unusable(me, each) for each in me.sheet.natural_weapons)

    def get_up(self) -> Intents:
        me = self.me
        return (Intent("stand"),) if me.prone and not health(me).lame else ()
