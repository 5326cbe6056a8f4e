"""Tiring and resting, by standard fatigue points or by the two winds."""

from math import floor

from msgspec.structs import replace

from strikerank.dice.expression import parse
from strikerank.model.audience import private
from strikerank.model.body_rules import Strain
from strikerank.model.creature import Creature
from strikerank.model.names import counted
from strikerank.model.world import HOUR, MINUTE
from strikerank.rules.body.health import awake, health
from strikerank.rules.body.stamina import collapsed, fatigue_points, load, stamina, tires, winds
from strikerank.rules.context import RulesContext
from strikerank.rules.hooks import traits_of

_BREATHER = parse("1D3-1")  # fatigue points for a round of rest
_SURELY_ENOUGH = 10  # rounds for each point lost, beyond which no dice are rolled
_SECOND_WIND_TAKES = 5 * MINUTE
_WIND_A_MAGIC_POINT = 2


def exert(game: RulesContext, creature: Creature, points: int) -> None:
    """A round's fighting or running. First Wind goes first."""
    if not awake(creature):
        return
    kind, strain = tires(creature), creature.strain
    if kind == "points":
        _lose_points(game, creature, points)
    elif kind:
        points = _endured(game, creature, points)
        first = max(0, min(points, winds(creature)[0] - strain.first_wind))
        creature.strain = replace(strain, first_wind=strain.first_wind + first, calm=0)
        _lose_wind(game, creature, points - first)


def use_magic(game: RulesContext, creature: Creature, magic_points: int) -> None:
    if tires(creature) == "winds":
        exert(game, creature, _WIND_A_MAGIC_POINT * magic_points)


def wear_out(game: RulesContext, creature: Creature, points: int, *, quietly: bool = False, foretold: int = 0) -> None:
    """Straight off Second Wind, and when that is gone off CON, for the time being. So are the `foretold` points."""
    if tires(creature) == "winds" and not creature.dead:
        was = collapsed(creature)
        creature.strain = replace(creature.strain, calm=0)
        _lose_wind(game, creature, foretold, quietly=True)
        if foretold and not quietly:
            _fall_if_spent(game, creature, was)
        _lose_wind(game, creature, _endured(game, creature, points), quietly=quietly)


def foretell(game: RulesContext, creature: Creature, points: int, *, quietly: bool) -> int:
    """Say now what a wound that a tie holds back will cost in wind. Returns the points to take when it is felt."""
    points = _endured(game, creature, points)
    lost = creature.strain.second_wind + sum(each.wind or 0 for each in creature.wounds)
    if not quietly and (second := min(points, winds(creature)[1] - lost)) > 0:
        _tell_of_wind(game, creature, second)
    return points


def _tell_of_wind(game: RulesContext, creature: Creature, points: int) -> None:
    game.tell(creature, f"loses {points} Second Wind.", "two winds", to=private(creature))


def _endured(game: RulesContext, creature: Creature, points: int) -> int:
    """The fatigue that is really lost."""
    for trait in traits_of(creature.sheet) if points > 0 else ():
        points = trait.tires(game, creature, points)
    return points


def _lose_wind(game: RulesContext, creature: Creature, points: int, *, quietly: bool = False) -> None:
    if points <= 0 or creature.dead:
        return
    strain, was = creature.strain, collapsed(creature)
    second = max(0, min(points, winds(creature)[1] - strain.second_wind))
    con = min(strain.con + points - second, creature.sheet.characteristics["CON"])
    creature.strain = replace(strain, second_wind=strain.second_wind + second, con=con)
    if quietly:
        return
    if second:
        _tell_of_wind(game, creature, second)
    _fall_if_spent(game, creature, was)


def _lose_points(game: RulesContext, creature: Creature, points: int) -> None:
    was, before = collapsed(creature), fatigue_points(creature)
    lost = max(0, min(_endured(game, creature, points), before + stamina(creature)))
    creature.strain = replace(creature.strain, points=creature.strain.points + lost)
    if before >= 0 > before - lost:
        game.tell(creature, "begins to tire.", "fatigue", to=private(creature))
    _fall_if_spent(game, creature, was)


def _fall_if_spent(game: RulesContext, creature: Creature, was: bool) -> None:
    if collapsed(creature) and not was:
        creature.prone = True
        game.tell(creature, "collapses from exhaustion.", "fatigue", to=private(creature, otherwise="collapses."))


def knock_out(creature: Creature) -> None:
    """Being knocked out or put in shock takes whatever was left."""
    kind, strain = tires(creature), creature.strain
    if kind == "points":
        creature.strain = replace(strain, points=strain.points + max(0, fatigue_points(creature)))
    elif kind:
        first, second = winds(creature)
        creature.strain = replace(strain, first_wind=first, second_wind=second)


def journey(game: RulesContext, creature: Creature, kilometers: float, seconds: int, *, mounted: bool) -> None:
    """In whole units. A load counts once, however far it is carried."""
    if not awake(creature):
        return
    if tires(creature) == "points":
        _lose_points(game, creature, seconds // (90 * MINUTE if mounted else HOUR))
    else:
        wear_out(game, creature, floor(kilometers) * (1 if mounted else 2) + floor(load(creature)) // 5)


def labor(game: RulesContext, creature: Creature, seconds: int) -> None:
    if not awake(creature):
        return
    if tires(creature) == "points":
        _lose_points(game, creature, seconds // HOUR)
    else:
        wear_out(game, creature, seconds // (30 * MINUTE))


def catch_breath(game: RulesContext, creature: Creature, seconds: int) -> None:
    """Rests add up until something tiring breaks them. Both winds come back at once, but CON before Second Wind."""
    kind, strain, rounds = tires(creature), creature.strain, seconds // game.rules.round_seconds
    was = creature.prone and collapsed(creature)
    if kind == "points" and strain.points and rounds:
        rested = rounds >= _SURELY_ENOUGH * strain.points
        events = game.events
        if not (awake(creature) or collapsed(creature)):
            game.events = None  # the log says nothing of the unconscious resting
        gained = strain.points if rested else min(strain.points, game.roll(creature, "rest", _BREATHER.times(rounds)))
        creature.strain = replace(strain, points=strain.points - gained)
        if not rested:
            back = f"and gets back {counted(gained, 'fatigue point')}" if gained else "but is as tired as before"
            game.tell(creature, f"rests, {back}.", "fatigue", to=private(creature))
        game.events = events
    elif kind == "winds":
        spells, calm = divmod(strain.calm + seconds, _SECOND_WIND_TAKES)
        con = min(strain.con, spells)
        second = max(0, strain.second_wind - (spells - con))
        first = max(0, strain.first_wind - rounds)
        creature.strain = Strain(strain.points, first, second, strain.con - con, calm if second else 0)
    if was and not game.fighting and awake(creature):
        creature.prone = health(creature).lame
