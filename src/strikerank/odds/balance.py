"""Balance: how many of a foe, or what grade of foes, keeps a fight within a risk."""

from collections.abc import Callable

from msgspec import Struct

from strikerank.dice.source import SeededDice
from strikerank.fight.muster import MAX_COMBATANTS
from strikerank.fight.opening_doors import kept_apart
from strikerank.model.encounter import head_count
from strikerank.model.grade import BONUSES, Grade, with_grade
from strikerank.model.sheet import Sheet
from strikerank.odds.foe_changes import FoeChange, Recount, Regrade
from strikerank.odds.forecast import Forecast
from strikerank.odds.intervals import LOOKS
from strikerank.odds.runs import Run, Runner
from strikerank.odds.setup import Setup
from strikerank.rules.body.health import fights_on

MOST_FOES, MOST_FIGHTS = 100, LOOKS[3]
_MOST_ACTIONS = 42_000  # of one search. Past that, those beside the answer get only their second look
_GRADES: list[Grade] = sorted(("", *BONUSES), key=lambda grade: BONUSES.get(grade, 0))


def within(seen: Forecast, risk: int) -> bool:
    """Losing is a risk too, though nobody need die of it. The risk is in percent."""
    return max(seen.any_death.value, seen.foes_win.value) <= risk / 100


def _certain(seen: Forecast, risk: int) -> bool:
    """Whether the intervals leave no doubt on which side of the risk it is."""
    dangers = (seen.any_death, seen.foes_win)
    return all(each.high <= risk / 100 for each in dangers) or any(each.low > risk / 100 for each in dangers)


def _can_go_on(run: Run, actions_left: int) -> bool:
    played, look = run.tally.fights, run.next_look
    if look is None or look > MOST_FIGHTS:
        return False
    return look <= LOOKS[1] or run.tally.actions * (look - played) <= actions_left * played


def search(
    runner: Runner, step: Callable[[int], Setup], steps: int, risk: int, fights: int | None
) -> tuple[int, dict[int, Forecast]]:
    """The last step from 1 to `steps` that is within the risk, or 0, and all that were tried.

    No step is taken to be safer than the one before. Unless `fights` says how many, each gets a few, and only the two
    on either side of the answer so far get more.
    """
    runs: dict[int, Run] = {}
    while True:
        over = min((at for at, run in runs.items() if not within(run.seen, risk)), default=steps + 1)
        safe = max((at for at in runs if at < over), default=0)
        if over - safe > 1:
            # A large fight is slow, so the steps up grow shorter than a doubling.
            further = 2 * safe if safe < 8 else safe + safe // 2
            at = (safe + over) // 2 if over in runs else min(max(1, further), steps)
            runs[at] = runner.run(step(at), fights or LOOKS[0], may_stop_early=not fights)
            continue
        left = _MOST_ACTIONS - sum(run.tally.actions for run in runs.values())
        near = (at for at in (safe, over) if at in runs and _can_go_on(runs[at], left))
        doubtful = [at for at in near if not fights and not _certain(runs[at].seen, risk)]
        if not doubtful:
            return safe, {at: run.seen for at, run in sorted(runs.items())}
        at = min(doubtful, key=lambda at: runs[at].tally.fights)
        runs[at] = runner.run(runs[at].setup, runs[at].next_look or MOST_FIGHTS, after=runs[at], may_stop_early=True)


class Answer(Struct, frozen=True):
    sentence: str
    change: FoeChange | None = None  # that brings it about, unless there is none to make


class Balance(Struct, frozen=True):
    risk: int  # in percent
    count: int | None  # the most within the risk. 0 if even one is too many, and None if no number is sought
    grade: Grade | None  # the highest within the risk, at the numbers that there are
    answers: tuple[Answer, ...]
    tried: dict[str, Forecast]  # by title


def balance(
    runner: Runner,
    setup: Setup,
    changed: Callable[[FoeChange], Setup],
    foe: Sheet | None,
    risk: int,
    fights: int | None = None,
) -> Balance:
    """`changed` gives the fight that a change would make of it. With no `foe`, only the grade is sought."""
    # Missiles and magic may cross what feet cannot, so the fights have the last word.
    if kept_apart(setup.game(runner.content, SeededDice(0))) and runner.run(setup, LOOKS[0]).seen.mostly_standoffs:
        return Balance(
            risk, None, None, (Answer("The sides cannot reach each other, so there is nothing to balance."),), {}
        )
    answers: list[Answer] = []
    tried: dict[str, Forecast] = {}

    def answer(sentence: str, change: FoeChange) -> None:
        same = changed(change) == setup
        answers.append(Answer(f"{sentence} That is the fight as it is.") if same else Answer(sentence, change))

    count = None
    if foe:
        name = with_grade(foe.career.grade, foe.name)
        room, there, others = _line_up(runner, setup, Recount(foe, 0))
        count, counts = search(runner, lambda number: changed(Recount(foe, number)), room, risk, fights)
        if not count and there and others:
            counts = {0: runner.run(changed(Recount(foe, 0)), fights or LOOKS[2]).seen} | counts
        tried |= {f"{name} ×{number}": each for number, each in counts.items()}
        too_many = f"Even one {name}{' beside the other foes' if others else ''} is more than a {risk}% risk."
        if count:
            standing = " still fighting" if setup.under_way else ""
            limit = " That is the most that Balance tries, and more may be safe." if count == room else ""
            close = "" if limit or fights else _close_call(counts, count, risk)
            answer(f"For a risk of at most {risk}%: {name} ×{count}{standing}.{limit}{close}", Recount(foe, count))
        elif 0 in counts and within(counts[0], risk):
            answer(f"{too_many} With none, the fight is within it.", Recount(foe, 0))
        else:
            answers.append(Answer(too_many))
    best, grades = search(runner, lambda at: changed(Regrade(_GRADES[at - 1])), len(_GRADES), risk, fights)
    tried |= {_graded_foes(_GRADES[at - 1]).capitalize(): each for at, each in grades.items()}
    grade = _GRADES[best - 1] if best else None
    if grade is None:
        answers.append(
            Answer(f"At their present numbers, even {_graded_foes(_GRADES[0])} are more than a {risk}% risk.")
        )
    else:
        answer(f"At their present numbers, for a risk of at most {risk}%: {_graded_foes(grade)}.", Regrade(grade))
    return Balance(risk, count, grade, tuple(answers), tried)


def _graded_foes(grade: Grade) -> str:
    return f"{grade} foes" if grade else "foes with no grade"


def _close_call(counts: dict[int, Forecast], count: int, risk: int) -> str:
    if not _certain(counts[count], risk):
        return " That many are close to the limit."
    return "" if _certain(counts[count + 1], risk) else " One more would be close to the limit."


def _line_up(runner: Runner, setup: Setup, kind: Recount) -> tuple[int, bool, bool]:
    """How many of a kind there is room for, whether there are any, and whether there are other foes."""
    game = setup.game(runner.content, SeededDice(0))
    foes = [each for each in game.combatants if each.side == "foes" and not each.link and fights_on(each)]
    there = sum(kind.is_about(each.sheet) for each in foes)
    coming = head_count(group for wave in game.fight.staging.waves for group in (*wave.foes, *wave.allies))
    # Whoever has yet to arrive may bring a companion.
    room = there + (MAX_COMBATANTS - len(game.combatants)) // 2 - coming
    return max(1, min(MOST_FOES, room)), there > 0, len(foes) > there
