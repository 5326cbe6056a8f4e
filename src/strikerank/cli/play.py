"""strikerank play, and strikerank check-adventure."""

from typing import Annotated

from cyclopts import Parameter

from strikerank.api.adventures import check_adventure, load_adventure, playtest_adventure, tell_a_run
from strikerank.cli.arguments import Json, Number, Options, Packs, Rules, Seed
from strikerank.cli.columns import columns
from strikerank.cli.output import emit, say
from strikerank.errors import BadInput
from strikerank.model.names import counted, listed

Who = Annotated[tuple[str, ...], Parameter(consume_multiple=True, metavar="NAME")]


def play(
    adventure: str,
    /,
    *,
    party: Who = (),
    companions: Who = (),
    new: bool = False,
    auto: bool = False,
    runs: Number = None,
    seed: Seed = None,
    rules: Rules = None,
    option: Options = (),
    pack: Packs = (),
    json: Json = False,
) -> None:
    """Play an adventure alone, or have it play itself.

    Every step is saved. Quit at any time, and the same command carries on.

    ```
    strikerank play broken-tower
    strikerank play broken-tower --new --party vasana --companions yanioth
    strikerank play broken-tower --auto --runs 100
    ```

    Parameters
    ----------
    adventure
        Its name, or its TOML file.
    party
        The adventurers whom you play. By default, the adventure's own.
    companions
        Adventurers who come too, and fight for themselves.
    new
        Start from the beginning. The earlier game stays among your campaigns.
    auto
        Choose at random, and tell the story. With --runs, report on many.
    runs
        How many times it plays itself.
    """
    if not auto:
        if runs is not None or json:
            raise BadInput(f"{'--json' if json else '--runs'} goes with --auto.")
        from strikerank.cli.solo import play_alone  # only this needs a campaign

        play_alone(*load_adventure(adventure, pack), party, companions, new=new, seed=seed, rules=rules, options=option)
        return
    report = playtest_adventure(
        adventure,
        1 if runs is None else runs,
        party=party + companions,
        seed=seed,
        rules=rules,
        options=option,
        packs=pack,
    )
    if json:
        emit(report)
        return
    if runs is None:
        for line in tell_a_run(
            adventure, party=party + companions, seed=report.seed, rules=rules, options=option, packs=pack
        ):
            say(line)
        say(f"\nTo see this game again, use --seed {report.seed}.")
        return
    for title, counts in (("Ending", report.endings), ("Died", report.deaths), ("Stuck in", report.stuck)):
        if counts:
            rows = [(name, str(count), f"{count / report.runs:.0%}") for name, count in counts.items()]
            columns((title, "Runs", "Share"), rows, right=("Runs", "Share"))
            say()
    say(f"Never reached: {listed(report.unreached)}." if report.unreached else "Every scene was reached.")
    say(f"{counted(report.runs, 'run')}. To get the same again, use --seed {report.seed}.")


def check(adventure: str, /, *, pack: Packs = (), json: Json = False) -> None:
    """Look for broken links, dead ends, scenes out of reach and unknown names in an adventure.

    It exits with 1 if it finds any.

    ```
    strikerank check-adventure millers-bell
    ```

    Parameters
    ----------
    adventure
        Its name, or its TOML file.
    """
    problems = check_adventure(adventure, packs=pack)
    if json:
        emit({"problems": problems})
    for line in () if json else problems or ["No problems found."]:
        say(line)
    if problems:
        raise SystemExit(1)
