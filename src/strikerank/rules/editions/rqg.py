"""RuneQuest: Roleplaying in Glorantha, where it differs from the Quickstart. The figures are from fan sources."""

from dataclasses import replace

from strikerank.dice.expression import Expression
from strikerank.model.body_rules import BodyRules
from strikerank.model.events import Hit
from strikerank.model.weapon import Wounding
from strikerank.rules.character.attributes import major, minor
from strikerank.rules.editions.quickstart import QUICKSTART, loses_item, maximum
from strikerank.rules.ruleset import Cell, Characteristics, Harm, Wear, matrix


def category_bonuses(of: Characteristics) -> dict[str, int]:
    wits = major(of, "INT") + minor(of, "POW")
    return {
        "Agility": major(of, "DEX") + minor(of, "STR") + minor(of, "POW") - minor(of, "SIZ"),
        "Communication": major(of, "CHA") + minor(of, "INT") + minor(of, "POW"),
        "Knowledge": wits,
        "Magic": major(of, "POW") + minor(of, "CHA"),
        "Manipulation": major(of, "DEX") + minor(of, "STR") + wits,
        "Perception": wits,
        "Stealth": major(of, "DEX") + major(of, "INT") - major(of, "SIZ") - minor(of, "POW"),
    }


def harm(hit: Hit, weapon: Expression, bonus: Expression, wounds: Wounding | None) -> Harm:
    """An impale or a slash rolls the weapon twice, and a crush adds the most that the bonus can give.

    A critical is the maximum of that. A penalty to damage is never counted twice.
    """
    if hit == "normal":
        return Harm(weapon + bonus)
    crush = (maximum(bonus),) if wounds == "crush" and bonus.maximum > 0 else ()
    dice = (weapon.times(2) if wounds in ("impale", "slash") else weapon) + bonus
    return Harm(fixed=(maximum(dice), *crush)) if hit == "critical" else Harm(dice, crush)


def _riposte(hit: Hit, wear: Wear, *, fumbled: bool = False) -> Cell:
    return Cell(counter=wear, counter_hit=hit, attacker_fumbles=fumbled)


_MISS, _BOTCH = Cell(), Cell(attacker_fumbles=True)
_HIT, _SPECIAL, _CRITICAL = Cell("normal"), Cell("special"), Cell("critical")
_BLOCKED = Cell("normal", "notch")
_PARRY = matrix(
    (
        _BLOCKED,
        Cell("critical", "notch", adjacent=True),
        Cell("critical", "soak", adjacent=True),
        _CRITICAL,
        loses_item(_CRITICAL),
    ),
    (_riposte("normal", "notch"), _BLOCKED, Cell("special", "excess", adjacent=True), _SPECIAL, loses_item(_SPECIAL)),
    (_riposte("special", "excess"), _riposte("normal", "notch"), _BLOCKED, _HIT, loses_item(_HIT)),
    (_riposte("special", "soak"), _riposte("special", "excess"), _riposte("normal", "notch"), _MISS, loses_item(_HIT)),
    (
        _riposte("special", "soak", fumbled=True),
        _riposte("special", "excess", fumbled=True),
        _riposte("normal", "notch", fumbled=True),
        _BOTCH,
        loses_item(_BOTCH),
    ),
)
_DODGE = matrix(
    (_MISS, _SPECIAL, Cell("special", pierces=True), _CRITICAL, loses_item(_CRITICAL)),
    (_MISS, _MISS, _SPECIAL, _SPECIAL, loses_item(_SPECIAL)),
    (_MISS, _MISS, _MISS, _HIT, loses_item(_HIT)),
    (_MISS, _MISS, _MISS, _MISS, loses_item(_HIT)),
    (_BOTCH, _BOTCH, _BOTCH, _BOTCH, loses_item(_BOTCH)),
)

RQG = QUICKSTART.but(
    name="rqg",
    family="rqg",
    title="RuneQuest core rules",
    about="Roleplaying in Glorantha, the current edition, which most groups play.",
    differences={
        **QUICKSTART.differences,
        "Dodge": "A lesser dodge can blunt a critical†",
        "Special": "Weapon twice; a crush adds the full bonus†",
        "Critical": "Maximum special damage, no armor†",
        "Parrying item": "Stops its hit points; a better parry strikes back†",
        "Fatigue and load": "−5 and −1 Move for each ENC too many†",
        "Spirit magic": "POW×5; lasts 10 rounds; Countermagic can be knocked down†",
    },
    build=replace(QUICKSTART.build, category_bonuses=category_bonuses),
    body_rules=BodyRules(load="limit"),
    live_bonuses=True,
    parry=_PARRY,
    dodge=_DODGE,
    harm=harm,
    to_shield_arm=False,
    spell_seconds={**QUICKSTART.magic.spell_seconds, "spirit": 10 * QUICKSTART.round_seconds},  # recalled
    brittle_countermagic=True,  # recalled
    common_magic=True,
)
