"""The odds of a fight, laid out for the dialog and its charts."""

from collections import Counter
from json import dumps

from msgspec import to_builtins

from strikerank.campaign.commands import COMMANDS
from strikerank.campaign.commands.command import TableCommand
from strikerank.dice.source import SeededDice
from strikerank.model.names import slug
from strikerank.odds.background import AS_IT_IS, MOST_FIGHTS, OddsJob
from strikerank.odds.balance import Answer
from strikerank.odds.foe_changes import Recount, countable
from strikerank.odds.forecast import Forecast
from strikerank.odds.intervals import LOOKS, Estimate
from strikerank.odds.setup import TACTICS
from strikerank.odds.tables import format_estimate
from strikerank.odds.verdict import percent
from strikerank.odds.what_if import MEASURES, can_be_cast_first, differences, has_uncalled_waves, measure_titles
from strikerank.rules.editions import EDITIONS, fits
from strikerank.rules.editions.options import OPTIONS
from strikerank.web.routes.odds_asked import AskedOdds, foes_of
from strikerank.web.routes.odds_subjects import Fill
from strikerank.web.views.campaign import CatalogRow

_MOST_COLUMNS, _WIDTH, _HEIGHT = 8, 300, 64


class EstimateView:
    def __init__(self, key: str, estimate: Estimate, *, change: bool = False, risk: int = 0) -> None:
        self.value, _, self.interval = format_estimate(key, estimate, change=change, risk=risk).partition(" ")
        self.bar, self.low, self.high = (round(100 * each, 1) for each in (estimate.value, estimate.low, estimate.high))
        self.clear = estimate.low > 0 or estimate.high < 0


class ChartColumn:
    def __init__(self, label: str, share: float, place: int, width: int, height: int) -> None:
        self.label, self.share = label, percent(round(share, 9))
        self.x, self.middle, self.width = place * width + 2, place * width + width // 2, width - 4
        self.y, self.height = 14 + _HEIGHT - height, height


def _columns(shares: dict[int, float]) -> list[ChartColumn]:
    """A histogram. Neighbors share a column where there are too many."""
    first = min(shares)
    step = (max(shares) - first) // _MOST_COLUMNS + 1
    grouped = [0.0] * ((max(shares) - first) // step + 1)
    for value, share in shares.items():
        grouped[(value - first) // step] += share
    width, columns = min(60, _WIDTH // len(grouped)), []
    for place, share in enumerate(grouped):
        low = first + place * step
        label = f"{low}–{low + step - 1}" if step > 1 else str(low)
        columns.append(ChartColumn(label, share, place, width, round(_HEIGHT * share / max(grouped))))
    return columns


def every_case(job: OddsJob) -> dict[str, Forecast]:
    return job.cases | (found.tried if (found := job.balanced) else {})


class ComparedCase:
    """A what-if's figures, each with its change from the `base`, if there is one."""

    def __init__(self, name: str, case: Forecast, base: Forecast | None, risk: int) -> None:
        changes = differences(case, base) if base else {}
        self.name, self.fights = name, case.played
        self.cells = [
            (
                EstimateView(key, getattr(case, key), risk=risk),
                EstimateView(key, changes[key], change=True) if changes else None,
            )
            for key in MEASURES
        ]


class AnswerView:
    """One of Balance's answers, and what its button does: send a command, or fill in a box of the form behind."""

    def __init__(self, job: AskedOdds, answer: Answer) -> None:
        self.sentence, self.label = answer.sentence, ""
        self.command = self.values = self.box = self.value = ""
        change = answer.change
        applying = change and job.subject.applying(foes_of(change, job.kind))
        if isinstance(applying, Fill):
            self.box, self.value = applying
        elif applying:
            self.command = next(name for name, kind in COMMANDS.items() if kind is type(applying))
            self.values = dumps(_as_a_form(applying))
        if applying and isinstance(change, Recount):
            self.label = "Use that many" if change.count else "Take them away"
        elif applying and change:
            self.label = "Use that grade"


def _as_a_form(command: TableCommand) -> dict[str, object]:
    fields = {key: each for key, each in to_builtins(command).items() if each is not None}
    return {key: dumps(each) if isinstance(each, dict) else each for key, each in fields.items()}


class OddsResults:
    def __init__(self, job: AskedOdds) -> None:
        self.running = job.running  # read first, so that a finished run never shows an earlier estimate
        what_ifs, found = job.cases, job.balanced
        seen = what_ifs[AS_IT_IS]
        titles = measure_titles(seen)
        chances = {"party_wins": "The party wins", "foes_win": "The foes win", "undecided": "No winner"}
        chances |= {key: titles[key] for key in ("any_death", "wipe_out")}
        self.title, self.run, self.problem = job.title, job.name, job.problem
        doing, self.done, self.out_of = job.progress
        self.progress = f"{doing}: {self.done:,} of {self.out_of:,}"
        self.refinable = not job.finished or seen.fights < MOST_FIGHTS
        self.fights, self.measures = seen.played, list(titles.values())
        self.verdict, self.danger, self.other_magic = seen.headline, seen.danger, seen.with_other_magic
        self.settled = seen.settled and (seen.fights in LOOKS or not seen.may_stop_early)
        self.doubt = seen.doubt
        self.chances = [(title, EstimateView(key, getattr(seen, key))) for key, title in chances.items()]
        self.means = [(titles[key], EstimateView(key, getattr(seen, key))) for key in MEASURES if key not in chances]
        self.fates = [
            (each.name, EstimateView("dies", each.dies), EstimateView("maimed", each.maimed))
            for each in seen.combatants
            if each.adventurer
        ]
        self.charts = [("Adventurers who die", _columns(seen.by_deaths)), ("Rounds", _columns(seen.by_rounds))]
        risk, tried = (found.risk, found.tried) if found else (0, {})
        compared = [ComparedCase(name, each, None if each is seen else seen, risk) for name, each in what_ifs.items()]
        compared += [ComparedCase(name, each, None, risk) for name, each in tried.items()]
        self.compared, self.has_changes = compared if len(compared) > 1 else [], len(what_ifs) > 1
        self.answers = [AnswerView(job, each) for each in found.answers] if found else []
        self.caveat = job.subject.caveat if found and any(each.change for each in found.answers) else ""


class OddsDialog(OddsResults):
    """The results, and the menus of what-ifs. The foes who are in the fight come first, the commonest at the top."""

    def __init__(self, job: AskedOdds, catalog: list[CatalogRow]) -> None:
        super().__init__(job)
        setup = job.setup
        foes = (each for each in setup.game(job.content, SeededDice(0)).combatants if each.side == "foes")
        there = Counter(
            slug(each.sheet.name) for each in foes if countable(each.sheet, job.subject.adventure) and not each.link
        )
        options = (each for each in OPTIONS.values() if fits(each, EDITIONS[setup.rules]))
        spells = job.content.under(setup.rules).spells.values()
        self.uncalled, self.tactics = has_uncalled_waves(setup), TACTICS
        self.editions = [(each.name, each.title) for each in EDITIONS.values() if each.name != setup.rules]
        self.options = [(each.name, each.title) for each in options if each.name not in setup.options]
        self.foes = [(each.key, each.name) for each in sorted(catalog, key=lambda each: -there[each.own or each.key])]
        self.spells = sorted({each.name for each in spells if can_be_cast_first(each)})
