"""strikerank roll"""

from strikerank.api import rolls
from strikerank.cli.arguments import DiceWords, Json, Seed, dice_text
from strikerank.cli.output import emit, say


def roll(*dice: DiceWords, seed: Seed = None, json: Json = False) -> None:
    """Roll dice.

    Case and spaces do not matter. A total is never below 0.

    ```
    strikerank roll 1D8+1+1D4
    strikerank roll 3d6 + 2 --seed 7
    ```
    """
    rolled = rolls.roll(dice_text(dice), seed=seed)
    if json:
        emit(rolled)
    else:
        faces = f" (rolled {', '.join(map(str, rolled.faces))})" if rolled.faces else ""
        say(f"{rolled.expression} = {rolled.total}{faces}")
