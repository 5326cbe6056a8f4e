"""strikerank attack"""

from typing import Annotated

from cyclopts import Parameter

from strikerank.api import attacks
from strikerank.cli.arguments import D100Roll, Has, Json, Number, Options, Packs, Rules, Seed
from strikerank.cli.output import emit, say
from strikerank.rules.narration import working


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
    attack_roll: D100Roll = None,
    defense_roll: D100Roll = None,
    location_roll: Number = None,
    damage_roll: Number = None,
    seed: Seed = None,
    rules: Rules = None,
    option: Options = (),
    pack: Packs = (),
    json: Json = False,
) -> None:
    """Resolve one blow.

    Both creatures are fresh, adjacent and on foot, with the named items in hand. Without `--parry` or `--dodge`
    there is no defense. A roll not given is rolled; one not needed is ignored.

    ```
    strikerank attack vasana rock-lizard --weapon broadsword
    strikerank attack vostor harmast --weapon kopis --parry shield
    strikerank attack wolf vasana --weapon bite --dodge --attack-roll 12
    strikerank attack vostor wolf --weapon kopis --attacker-has "Bladesharp 3"
    ```

    Parameters
    ----------
    attacker
        A name from `strikerank list creatures`, or a TOML file.
    defender
        Likewise.
    weapon
        A weapon on the attacker's sheet.
    parry
        The defender's weapon or shield. Against a missile, a shield gives cover.
    dodge
        The defender dodges.
    attacker_has
        A spell in effect, such as "Bladesharp 3", or a condition, such as prone. May be repeated.
    defender_has
        Likewise. See `strikerank list spells` and `strikerank list conditions`.
    aim
        A location to aim at, for half the chance.
    modifier
        Added to the attack, such as -20 for bad footing.
    defense_modifier
        Added to the parry or dodge.
    attack_roll
        The attacker's D100.
    defense_roll
        The defender's D100.
    location_roll
        The D20 for the hit location.
    damage_roll
        What the listed damage came to, before armor. On a special, both rolls together.
    """
    blow = attacks.attack(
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
        attack_roll=attack_roll,
        defense_roll=defense_roll,
        location_roll=location_roll,
        damage_roll=damage_roll,
        seed=seed,
        rules=rules,
        options=option,
        packs=pack,
    )
    if json:
        emit(blow)
        return
    for sentence in blow.assumed:
        say(f"{sentence}\n")
    say(blow.story)
    for line in map(working, blow.events):
        if line and line.text:
            say(line.text, lead="  ")
    if blow.conditions:
        say(f"Defender: {', '.join(blow.conditions)}.")
