"""strikerank odds fight"""

import sys
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter
from msgspec import to_builtins

from strikerank.api.creatures import sheet_of
from strikerank.api.forecasts import FightSimulation, prepare_simulation
from strikerank.cli.arguments import Json, Names, Number, Options, Packs, Rules, Seed, UsageError, Whole, percentage
from strikerank.cli.columns import bar, columns
from strikerank.cli.doubts import report_doubts
from strikerank.cli.fight import tell_rounds
from strikerank.cli.output import emit, save, say
from strikerank.cli.sides import Distance, EncounterName, Sides, Surprised, split_sides
from strikerank.errors import BadInput
from strikerank.formats import importing
from strikerank.odds import what_if
from strikerank.odds.background import AS_IT_IS
from strikerank.odds.balance import Balance
from strikerank.odds.forecast import Forecast
from strikerank.odds.setup import TACTICS, Setup
from strikerank.odds.tables import as_csv, format_estimate
from strikerank.odds.tally import replay
from strikerank.odds.verdict import percent
from strikerank.odds.what_if import MEASURES, differences, measure_titles


def fight(
    *sides: Sides,
    encounter: EncounterName = None,
    adventure: Annotated[str | None, Parameter(metavar="NAME")] = None,
    fights: Number = None,
    quick: bool = False,
    jobs: Whole = 1,
    all_out: bool = False,
    distance: Distance = None,
    surprised: Surprised = None,
    if_rules: Names = (),
    if_option: Names = (),
    if_foe: Names = (),
    if_spell: Names = (),
    if_armor: Number = None,
    if_open: bool = False,
    if_waves: bool = False,
    balance: Annotated[str | None, Parameter(metavar="FOE")] = None,
    risk: Annotated[int, Parameter(converter=percentage, metavar="N", show_default=True)] = 10,
    read: Annotated[Literal["typical", "disastrous"] | None, Parameter(metavar="WHICH")] = None,
    csv: Annotated[Path | None, Parameter(metavar="FILE")] = None,
    seed: Seed = None,
    rules: Rules = None,
    option: Options = (),
    pack: Packs = (),
    json: Json = False,
) -> None:
    """How deadly a fight is, from playing it many times.

    ```
    strikerank odds fight pregens --vs rock-lizard:7 --fights 30
    strikerank odds fight vasana --vs wolf --fights 100 --if-rules rq3
    strikerank odds fight vostor --vs wolf --fights 30 --balance wolf
    strikerank odds fight --encounter wolves-at-the-ford --fights 20 --if-open
    strikerank odds fight --adventure broken-tower --encounter danakos --fights 20
    ```

    Parameters
    ----------
    adventure
        A name from `strikerank list adventures`, or a TOML file. --encounter is then the title of one of its fights.
    fights
        How many to play. Usually 1,000, and for --balance as many as it needs.
    quick
        Stop once the verdict is settled.
    all_out
        The party spends its Rune points freely, and does not save them.
    jobs
        How many processes play them. The result is the same.
    if_rules
        Compare with another edition. Each of the --if options may be repeated.
    if_option
        Compare with a house rule on.
    if_foe
        Compare with more foes, such as wolf:2.
    if_spell
        Compare with a spell already on every adventurer, such as "Protection 2".
    if_armor
        Compare with so many more points of armor on every adventurer.
    if_open
        Compare with an encounter on open ground, with no orders.
    if_waves
        Compare with its waves that have no round coming in round 2.
    balance
        Find how many of this foe, or what grade of foes, keep the risk within --risk.
    risk
        The most chance, in percent, that someone dies or the party loses.
    read
        Tell a typical fight of the run, or a disastrous one.
    csv
        Also save the table as a spreadsheet.
    """
    party, foes = split_sides(sides, adventure if encounter is None else encounter)
    if not 0 <= risk < 100:
        raise BadInput(f"The risk must be from 0 to 99, not {risk}.")
    with prepare_simulation(
        party,
        foes,
        encounter=encounter,
        adventure=adventure,
        fights=fights,
        magic="all-out" if all_out else "saving",
        jobs=jobs,
        distance=distance,
        surprised=surprised,
        seed=seed,
        rules=rules,
        options=option,
        packs=pack,
        progress=_progress,
    ) as one:
        doubts = report_doubts([*party, *foes], pack, json=json)
        setups = _cases(one, if_rules, if_option, if_foe, if_spell, if_armor)
        asked = (change for change, wanted in (("ground", if_open), ("waves", if_waves)) if wanted)
        setups.update(what_if.case(one.setup, one.library.content, change, "") for change in asked)
        foe = sheet_of(one.library, balance) if balance else None
        if quick and setups:
            raise UsageError("A what-if is compared over a set number of fights, so leave out --quick.")
        seen = one.verdict(quick=quick)
        cases = {AS_IT_IS: seen} | {name: one.judge(setup) for name, setup in setups.items()}
        balanced = one.balance(foe, risk) if foe else None
    cases |= balanced.tried if balanced else {}
    if csv:
        save(csv, as_csv(cases))
    if json:
        others = [
            {"case": name, **_document(each), "changes": differences(each, seen)}
            for name, each in cases.items()
            if each is not seen
        ]
        about = {"danger": seen.danger, "other_way": seen.other_way and _document(seen.other_way), "tactics": TACTICS}
        answers = {"balance": balanced and balanced.count, "balance_grade": balanced and balanced.grade}
        emit(_document(seen) | about | {"seed": one.seed, "what_if": others} | answers | doubts)
        return
    if read:
        tell_rounds(replay(one.library.content, one.setup, one.seed, getattr(seen, read))[1], explain=False)
    _tell(seen)
    _compare(cases, balanced)
    for answer in balanced.answers if balanced else ():
        say(answer.sentence)
    say(f"From {seen.played}, with 95% intervals. {TACTICS} To get the same again, use --seed {one.seed}.")


def _cases(
    one: FightSimulation,
    editions: tuple[str, ...],
    options: tuple[str, ...],
    foes: tuple[str, ...],
    spells: tuple[str, ...],
    armor: int | None,
) -> dict[str, Setup]:
    setup, library = one.setup, one.library
    cases: dict[str, Setup] = {}
    for change, values in (("rules", editions), ("option", options), ("spell", spells)):
        cases.update(what_if.case(setup, library.content, change, each) for each in values)
    cases |= {f"With {name} too": what_if.with_foes(setup, importing.side(library, [name])) for name in foes}
    return cases | ({f"With {armor:+} armor": what_if.with_armor(setup, armor)} if armor else {})


def _progress(done: int, fights: int) -> None:
    if sys.stderr.isatty():
        line = f"{done:,} of {fights:,} fights. Ctrl-C cancels."
        print(" " * len(line) if done == fights else line, end="\r", file=sys.stderr, flush=True)


def _document(seen: Forecast) -> dict[str, object]:
    """A forecast as JSON: each figure plainly, and its interval apart."""
    estimates = {key: getattr(seen, key) for key in (*MEASURES, "foes_win", "undecided")}
    return {
        "fights": seen.fights,
        "actions": seen.actions,
        **{key: each.value for key, each in estimates.items()},
        "intervals": {key: [each.low, each.high] for key, each in estimates.items()},
        "combatants": [
            {
                "name": each.name,
                "side": each.side,
                "dies": each.dies.value,
                "dies_interval": [each.dies.low, each.dies.high],
            }
            | {"maimed": each.maimed.value if each.adventurer else None}
            for each in seen.combatants
        ],
        "by_rounds": to_builtins(seen.by_rounds, str_keys=True),
        "by_deaths": to_builtins(seen.by_deaths, str_keys=True),
        "verdict": seen.verdict,
        "settled": seen.settled,
        "magic": seen.magic,
    }


def _tell(seen: Forecast) -> None:
    for line in filter(None, (seen.headline, seen.danger, seen.with_other_magic)):
        say(line)
    say()
    rows = [(title, format_estimate(key, getattr(seen, key))) for key, title in measure_titles(seen).items()]
    columns(("", "Estimate"), [*rows, ("No winner", format_estimate("undecided", seen.undecided))])
    say()
    fates = [
        (each.name, format_estimate("dies", each.dies), format_estimate("maimed", each.maimed))
        for each in seen.combatants
        if each.adventurer
    ]
    columns(("Adventurer", "Dies", "Is maimed"), fates)
    say()
    bars = [(deaths, percent(chance), bar(chance)) for deaths, chance in seen.by_deaths.items()]
    columns(("Deaths", "Chance", ""), bars, right=("Deaths", "Chance"))
    say()


def _compare(cases: dict[str, Forecast], balanced: Balance | None) -> None:
    risk, tried = (balanced.risk, balanced.tried) if balanced else (0, {})
    first, keys = cases[AS_IT_IS], ("party_wins", "any_death", "rounds")
    rows = []
    for name, seen in cases.items():
        rows.append((name, *(format_estimate(key, getattr(seen, key), risk=risk) for key in keys)))
        if seen is not first and name not in tried:
            changes = differences(seen, first)
            rows.append(("  change", *(format_estimate(key, changes[key], change=True) for key in keys)))
    if len(cases) > 1:
        columns(("What if", *(measure_titles(first)[key] for key in keys)), rows)
        say()
