"""Counting how fights come out. Its size has a limit however many there are, and parts add up in any order."""

from collections import Counter
from typing import NamedTuple

from msgspec import Struct, field

from strikerank.dice.source import Call, Roll
from strikerank.fight.context import FightContext
from strikerank.fight.round import step
from strikerank.model.content import Content
from strikerank.model.creature import Creature
from strikerank.model.events import Entry
from strikerank.odds.dice import FightDice
from strikerank.odds.setup import Setup, Trial, counts_for_the_party
from strikerank.rules.body.health import fights_on, health
from strikerank.rules.companions import sharing

# How a fight went: the winner, the adventurers who died, those who were maimed, and the rounds.
Course = tuple[str, int, int, int]
_RECORDED = 10_000  # fights, which is enough to tell how closely a what-if follows them


class Record(NamedTuple):
    """One fight's figures."""

    party_wins: bool
    any_death: bool
    wipe_out: bool
    rounds: int
    magic_points: int
    rune_points: int


class Tally(Struct):
    fights: int = 0
    actions: int = 0
    courses: Counter[Course] = field(default_factory=Counter)
    examples: dict[Course, int] = {}  # the first fight that went so
    records: dict[int, Record] = {}  # of the first fights, by number
    wipe_outs: int = 0
    # By creature id.
    dies: Counter[str] = field(default_factory=Counter)
    maimed: Counter[str] = field(default_factory=Counter)
    # The adventurers' in one fight, and how often.
    magic_points: Counter[int] = field(default_factory=Counter)
    rune_points: Counter[int] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        self.fights += other.fights
        self.actions += other.actions
        self.wipe_outs += other.wipe_outs
        self.records |= other.records
        for key in ("courses", "dies", "maimed", "magic_points", "rune_points"):
            getattr(self, key).update(getattr(other, key))
        for course, number in other.examples.items():
            self.examples[course] = min(number, self.examples.get(course, number))


class _DieWanted(Exception):
    pass


class _NoDice:
    def roll(self, call: Call) -> Roll:
        raise _DieWanted


def _opening(content: Content, setup: Setup) -> FightContext | None:
    """Lining up and the first movement, which need be played only once if they leave nothing to chance."""
    if setup.script:
        return None
    try:
        game = setup.game(content, _NoDice())
        if game.fight.phase == "intent":
            step(game)
    except _DieWanted:
        return None
    return game


def replay(content: Content, setup: Setup, seed: int, number: int) -> tuple[FightContext, list[Entry]]:
    """One fight of a run again, with its log."""
    trial, log = setup.trial(content, FightDice(seed, number)), list[Entry]()
    trial.play(log)
    return trial.game, log


def lost(creature: Creature) -> bool:
    """Whether it is dead, or the fight has ended with it dying."""
    return creature.dead or (bool(creature.wounds) and health(creature).dying)


def _magic(creature: Creature) -> int:
    return creature.magic.points_spent + sum(
        creature.gear.used.get(each.name, 0) for each in creature.sheet.items if each.stores
    )


def _lost_limbs(creature: Creature) -> int:
    return sum(wound.lasting for wound in creature.wounds)


def play(content: Content, setup: Setup, seed: int, numbers: range) -> Tally:
    """Play and tally these fights. Each has its own dice, so it comes out the same in whatever batch it is."""
    tally, opening = Tally(), _opening(content, setup)
    for number in numbers:
        dice = FightDice(seed, number)
        trial = Trial(opening.rehearsal()) if opening else setup.trial(content, dice)
        game = trial.game
        game.dice = dice
        everyone, first_round = game.combatants, game.fight.round
        party = [each for each in everyone if counts_for_the_party(game, each) and not each.dead]
        limbs = [_lost_limbs(each) for each in party]
        casters = party + [each for owner in party for each in sharing(game.world, owner)]
        magic, runes = sum(map(_magic, casters)), sum(each.rune_points for each in party)
        winner = trial.play()
        dead = {each.id for each in everyone if lost(each)}
        maimed = [
            each.id for each, had in zip(party, limbs, strict=True) if each.id not in dead and _lost_limbs(each) > had
        ]
        deaths = sum(each.id in dead for each in party)
        record = Record(
            party_wins=winner == "party",
            any_death=deaths > 0,
            wipe_out=winner != "party" and all(each.id in dead or _helpless(each) for each in party),
            rounds=game.fight.round - first_round + 1,
            magic_points=max(0, sum(map(_magic, casters)) - magic),
            rune_points=runes - sum(each.rune_points for each in party),
        )
        course = (winner, deaths, len(maimed), record.rounds)
        tally.fights += 1
        tally.actions += dice.actions
        tally.courses[course] += 1
        tally.examples.setdefault(course, number)
        tally.wipe_outs += record.wipe_out
        tally.dies.update(dead)
        tally.maimed.update(maimed)
        tally.magic_points[record.magic_points] += 1
        tally.rune_points[record.rune_points] += 1
        if number < _RECORDED:
            tally.records[number] = record
    return tally


def _helpless(creature: Creature) -> bool:
    """Whether it is down, and at the foes' mercy."""
    return not creature.withdrawn and not fights_on(creature)
