"""RuneQuest 2, on the Quickstart's round, bodies and wounds. Its figures are from fan sources, or recalled."""

from dataclasses import replace

from strikerank.dice.expression import Expression
from strikerank.model.events import Hit
from strikerank.model.weapon import Wounding
from strikerank.rules.character.attributes import major, minor
from strikerank.rules.editions import rqg
from strikerank.rules.editions.growth import RQ2_GROWTH
from strikerank.rules.editions.quickstart import QUICKSTART, maximum
from strikerank.rules.editions.rq3 import plain_parry
from strikerank.rules.ruleset import Characteristics, Harm


def category_bonuses(of: Characteristics) -> dict[str, int]:
    """Its Attack, Parry and Oratory bonuses are the later Manipulation, Agility and Communication."""
    return rqg.category_bonuses(of) | {"Magic": 0}


def defense(of: Characteristics) -> int:
    return max(0, major(of, "INT") + major(of, "DEX") + minor(of, "POW") - minor(of, "SIZ"))


def harm(hit: Hit, weapon: Expression, bonus: Expression, wounds: Wounding | None) -> Harm:
    """Only an impale does more. A critical's worth is that it ignores armor."""
    return Harm(weapon + bonus, (maximum(weapon),) if wounds == "impale" and hit != "normal" else ())


RQ2 = QUICKSTART.but(
    name="rq2",
    family="rq2",
    title="RuneQuest 2",
    about="The classic of 1980, with Defense in place of Dodge.",
    differences={
        **QUICKSTART.differences,
        "Attack and parry": "Separate skills; each item parries once a round†",
        "Dodge": "None. Defense comes off the attack†",
        "Special": "Impale only: adds the weapon’s maximum†",
        "Critical": "No armor†",
        "Parrying item": "A weapon takes the damage; a shield only absorbs it†",
        "Spirit magic": "Battle magic: 95%; lasts 10 rounds†",
    },
    build=replace(QUICKSTART.build, category_bonuses=category_bonuses, parry_apart=True),
    growth=RQ2_GROWTH,
    over_100=False,
    live_bonuses=True,
    parry=plain_parry("soak"),
    dodge=None,
    harm=harm,
    repeat_parry=None,
    to_shield_arm=False,
    shields_wear=False,
    defense=defense,
    spell_seconds={**QUICKSTART.magic.spell_seconds, "spirit": 10 * QUICKSTART.round_seconds},
    sure_magic=("spirit",),
)
