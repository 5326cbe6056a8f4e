"""What a tally means: the chances, a verdict, and which fights are worth reading."""

from collections import Counter
from collections.abc import Callable

from msgspec import Struct

from strikerank.dice.source import SeededDice
from strikerank.model.content import Content
from strikerank.model.creature import MagicPolicy, Side
from strikerank.odds.intervals import LOOKS, Estimate, mean, share, share_at_a_look
from strikerank.odds.magic import points_title, policy_of
from strikerank.odds.setup import Setup, counts_for_the_party
from strikerank.odds.tally import Course, Record, Tally
from strikerank.odds.verdict import (
    DEATH_LIMITS,
    OUT_OF_REACH,
    STALEMATE,
    STANDOFF_LIMIT,
    WIN_LIMITS,
    deadliness,
    in_a_sentence,
    percent,
)

WAYS: dict[MagicPolicy, str] = {"saving": "saving its magic", "all-out": "going all out"}


class Records(tuple[Record, ...]):
    """The first fights' figures, in order."""

    def __repr__(self) -> str:
        return f"<{len(self)} fights>"


class CombatantOdds(Struct, frozen=True):
    name: str
    side: Side
    adventurer: bool
    dies: Estimate
    maimed: Estimate


class Forecast(Struct, frozen=True):
    fights: int
    actions: int
    party_wins: Estimate
    foes_win: Estimate
    undecided: Estimate
    unbeaten: Estimate  # the party wins, its adventure stops the fight, or it is a standoff
    standoff: Estimate  # both sides are standing when the rounds run out
    walled_off: bool  # in most standoffs they cannot reach each other
    any_death: Estimate
    wipe_out: Estimate  # every adventurer dead or down
    rounds: Estimate
    magic_points: Estimate
    rune_points: Estimate
    combatants: tuple[CombatantOdds, ...]
    by_rounds: dict[int, float]
    by_deaths: dict[int, float]
    typical: int  # the numbers of two fights in the run
    disastrous: int
    records: Records
    may_stop_early: bool  # so its intervals are wider
    magic: MagicPolicy | None = None  # how the party plays, if it has Rune magic and all play alike
    other_way: "Forecast | None" = None  # with the party going all out, or saving its magic if it does go all out
    danger: str = ""  # who dies and of what, if the counts bear it out
    points_title: str = "Rune points"  # what the party calls its `rune_points`

    @property
    def deadliness(self) -> str:
        if self.fights < LOOKS[0]:
            return "Too few fights to say"
        return self._word(self.unbeaten.value, self.any_death.value, self.standoff.value)

    def _word(self, unbeaten: float, death: float, standoff: float) -> str:
        if standoff >= STANDOFF_LIMIT / 100:
            return OUT_OF_REACH if self.walled_off else STALEMATE
        return deadliness(unbeaten, death)

    @property
    def mostly_standoffs(self) -> bool:
        return self.standoff.value >= STANDOFF_LIMIT / 100

    @property
    def extremes(self) -> tuple[str, str]:
        """The mildest and the worst verdict that the intervals allow."""
        wins, death, standoff = self.unbeaten, self.any_death, self.standoff
        most = standoff.high if standoff.value else 0
        return self._word(wins.high, death.low, standoff.low), self._word(wins.low, death.high, most)

    @property
    def settled(self) -> bool:
        return self.fights >= LOOKS[0] and len(set(self.extremes)) == 1

    @property
    def played(self) -> str:
        return "1 fight" if self.fights == 1 else f"{self.fights:,} fights"

    @property
    def doubt(self) -> str:
        return (
            ""
            if self.settled
            else "The intervals allow a verdict from {} to {}.".format(*map(in_a_sentence, self.extremes))
        )

    @property
    def headline(self) -> str:
        return f"{self.deadliness}: {self._chances}."

    @property
    def _chances(self) -> str:
        death = self.any_death.value
        tries = "1 try" if self.fights == 1 else f"{self.fights:,} tries"
        dying = f"someone dies in {percent(death, DEATH_LIMITS)}" if death else f"nobody died in {tries}"
        if self.mostly_standoffs:
            how = "the sides cannot reach each other" if self.walled_off else "neither side can beat the other"
            return f"{how} {percent(self.standoff.value, (STANDOFF_LIMIT,))} of the time, and {dying}"
        wins = (
            "wins"
            if self.unbeaten == self.party_wins
            else "wins or draws"
            if self.standoff.value
            else "wins or gets a truce"
        )
        return f"the party {wins} {percent(self.unbeaten.value, WIN_LIMITS)} of the time, and {dying}"

    @property
    def with_other_magic(self) -> str:
        if not (other := self.other_way) or not other.magic:
            return ""
        own = f"That is with the party {WAYS[self.magic]}. " if self.magic else ""
        way = WAYS[other.magic].capitalize()
        if other.fights < LOOKS[0]:
            return f"{own}{way}, from only {other.played}, {other._chances}."
        return f"{own}{way}, it is {in_a_sentence(other.deadliness)}: {other._chances}."

    @property
    def verdict(self) -> str:
        return f"{self.headline} {self.with_other_magic}".strip()


def forecast(content: Content, setup: Setup, tally: Tally, *, may_stop_early: bool = False) -> Forecast:
    fights, courses, proportion = tally.fights, tally.courses, share_at_a_look if may_stop_early else share

    def chance(test: Callable[[Course], object]) -> Estimate:
        return proportion(sum(count for course, count in courses.items() if test(course)), fights)

    def spread(place: int) -> Counter[int]:
        counts: Counter[int] = Counter()
        for course, count in courses.items():
            counts[int(course[place])] += count
        return counts

    game = setup.game(content, SeededDice(0))
    fates = (
        CombatantOdds(
            each.name,
            each.side,
            counts_for_the_party(game, each),
            proportion(tally.dies[each.id], fights),
            proportion(tally.maimed[each.id], fights),
        )
        for each in game.combatants
        if not each.dead
    )
    standoff = chance(lambda course: course[0] in ("stalemate", "apart"))
    return Forecast(
        fights=fights,
        actions=tally.actions,
        party_wins=chance(lambda course: course[0] == "party"),
        foes_win=chance(lambda course: course[0] == "foes"),
        undecided=chance(lambda course: course[0] not in ("party", "foes")),
        unbeaten=chance(lambda course: course[0] in ("party", "truce", "stalemate", "apart")),
        standoff=standoff,
        walled_off=2 * chance(lambda course: course[0] == "apart").value > standoff.value,
        any_death=chance(lambda course: course[1]),
        wipe_out=proportion(tally.wipe_outs, fights),
        rounds=mean(spread(3), at_a_look=may_stop_early),
        magic_points=mean(tally.magic_points, at_a_look=may_stop_early),
        rune_points=mean(tally.rune_points, at_a_look=may_stop_early),
        combatants=tuple(fates),
        by_rounds={value: count / fights for value, count in sorted(spread(3).items())},
        by_deaths={value: count / fights for value, count in sorted(spread(1).items())},
        typical=tally.examples[max(courses, key=lambda course: (courses[course], course))],
        disastrous=tally.examples[
            max(courses, key=lambda course: (course[1], course[0] == "foes", course[2], -course[3], course))
        ],
        records=Records(each for _, each in sorted(tally.records.items())),
        may_stop_early=may_stop_early,
        magic=policy_of(game),
        points_title=points_title(game),
    )
