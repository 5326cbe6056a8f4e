"""strikerank odds attack"""

from typing import Annotated

from cyclopts import Parameter

from strikerank.api.attacks import attack_odds
from strikerank.cli.arguments import Has, Json, Options, Packs, Rules, Seed
from strikerank.cli.columns import columns, fine_percent
from strikerank.cli.output import emit, say

_BAR_WIDTH = 30


def attack(
    attacker: str,
    defender: str,
    /,
    *,
    weapon: Annotated[str, Parameter(metavar="NAME")],
    parry: Annotated[str | None, Parameter(metavar="ITEM")] = None,
    dodge: bool = False,
    attacker_has: Has = (),
    defender_has: Has = (),
    aim: Annotated[str | None, Parameter(metavar="LOCATION")] = None,
    modifier: int = 0,
    defense_modifier: int = 0,
    seed: Seed = None,
    rules: Rules = None,
    option: Options = (),
    pack: Packs = (),
    json: Json = False,
) -> None:
    """The exact odds of one blow.

    It takes what `strikerank attack` does, but for the rolls.

    ```
    strikerank odds attack vasana danakos --weapon broadsword --parry shield
    strikerank odds attack vostor wolf --weapon kopis --aim head --json
    ```
    """
    odds = attack_odds(
        attacker,
        defender,
        weapon=weapon,
        parry=parry,
        dodge=dodge,
        attacker_has=attacker_has,
        defender_has=defender_has,
        aim=aim,
        modifier=modifier,
        defense_modifier=defense_modifier,
        seed=seed,
        rules=rules,
        options=option,
        packs=pack,
    )
    if json:
        emit(odds)
        return
    wounds, disables, kills = map(fine_percent, (odds.wounded, odds.disabled, odds.killed))
    say(f"Wounds {wounds}, disables {disables}, kills {kills}. The mean damage is {odds.mean:.2f}.")
    likeliest = max(odds.damage.values())
    rows = [
        (points, fine_percent(chance), "█" * round(_BAR_WIDTH * chance / likeliest))
        for points, chance in odds.damage.items()
    ]
    columns(("Damage", "Chance", ""), rows, right=("Damage", "Chance"))
