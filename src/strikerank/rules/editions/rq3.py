"""RuneQuest 3, from the primer. docs/reference/editions.md says where the figures that it lacks come from."""

from bisect import bisect_left

from strikerank.dice.bands import RESULTS, SUCCESSES, Result
from strikerank.dice.expression import Expression, parse
from strikerank.model.body_rules import BodyRules
from strikerank.model.events import Hit
from strikerank.model.weapon import Wounding
from strikerank.rules.editions.growth import RQ3_GROWTH
from strikerank.rules.editions.quickstart import QUICKSTART, maximum
from strikerank.rules.ruleset import Build, Cell, Characteristics, Harm, Matrix, Wear

_HITS: dict[Result, Hit] = {"critical": "critical", "special": "special", "success": "normal"}
_LONG_ODDS = 20
# Hundredths of the total, by a location's offset.
_SHARES = {1: 40, 0: 33, -1: 25}


def hit_points(of: Characteristics) -> int | None:
    return -(-(of["CON"] + of.get("SIZ", of["CON"])) // 2) if "CON" in of else None


def location_hit_points(total: int, offset: int) -> int:
    """The total goes up to a multiple of 3 first, which gives the printed bands."""
    return -(-_SHARES[max(-1, min(1, offset))] * 3 * -(-total // 3) // 100)


def category_bonuses(of: Characteristics) -> dict[str, int]:
    def primary(name: str) -> int:
        return of.get(name, 10) - 10

    def secondary(name: str) -> int:
        return min(10, -(-primary(name) // 2))

    return {
        "Agility": primary("DEX") + secondary("STR") - primary("SIZ"),
        "Communication": primary("INT") + secondary("POW") + secondary("APP" if "APP" in of else "CHA"),
        "Knowledge": primary("INT"),
        "Magic": primary("INT") + primary("POW") + secondary("DEX"),
        "Manipulation": primary("INT") + primary("DEX") + secondary("STR"),
        "Perception": primary("INT") + secondary("POW") + secondary("CON"),
        "Stealth": primary("DEX") - primary("SIZ") - primary("POW"),
    }


def resistance(active: int, passive: int) -> int:
    if abs(active - passive) >= _LONG_ODDS:
        return 99 if active > passive else 1
    return max(5, min(95, QUICKSTART.resistance(active, passive)))


def harm(hit: Hit, weapon: Expression, bonus: Expression, wounds: Wounding | None) -> Harm:
    """An impale rolls the weapon twice. A critical is the weapon's maximum, with the bonus rolled."""
    weapon = weapon.times(2) if wounds == "impale" and hit != "normal" else weapon
    if hit != "critical":
        return Harm(weapon + bonus)
    # As one line, so that a damage roll given by hand is the whole of it, as on any other hit.
    return Harm(Expression([(weapon.maximum, 1)]) + bonus) if bonus else Harm(fixed=(maximum(weapon),))


def plain_parry(wear: Wear) -> Matrix:
    """Any successful parry blocks any hit, as armor would."""
    return {
        (attack, parry): Cell(
            _HITS.get(attack, ""),
            wear if attack in SUCCESSES and parry in SUCCESSES else "",
            attacker_fumbles=attack == "fumble",
            defender_fumbles=parry == "fumble",
        )
        for attack in RESULTS
        for parry in RESULTS
    }


def _dodged(attack: Result, dodge: Result, *, graded: bool) -> Cell:
    if attack not in SUCCESSES:
        blunders = graded and (attack, dodge) == ("failure", "fumble")
        return Cell("normal" if blunders else "", attacker_fumbles=attack == "fumble")
    place, levels = RESULTS.index(attack), max(0, 3 - RESULTS.index(dodge))
    if graded:
        return Cell(_HITS[RESULTS[place + levels]] if place + levels < 3 else "")
    return Cell("" if place + levels >= 3 else _HITS[attack])


# Each level of dodge takes a level off the attack. Originally it had to match the attack, or did nothing.
GRADED_DODGE: Matrix = {(one, other): _dodged(one, other, graded=True) for one in RESULTS for other in RESULTS}
ORIGINAL_DODGE: Matrix = {(one, other): _dodged(one, other, graded=False) for one in RESULTS for other in RESULTS}

RQ3 = QUICKSTART.but(
    name="rq3",
    family="rq3",
    title="RuneQuest 3",
    about="The edition of 1984, with fatigue, and separate attack and parry.",
    differences={
        "Round": "10 strike ranks",
        "Attack and parry": "Separate skills; each item parries once a round†",
        "Dodge": "Each level takes one off the attack",
        "Special": "Impale: weapon twice, and it sticks. Otherwise knockback†",
        "Critical": "Weapon’s maximum, no armor†",
        "Parrying item": "Stops its armor points; loses 1 if that is not enough",
        "Wounds": "Out at 1, dead at 0; double damage stops all action; bleeding",
        "Fatigue and load": "STR + CON points, less ENC†",
        "Spirit magic": "POW×5; lasts 25 rounds; only the strongest Heal counts",
        "Rune magic": "Divine: 95%, each use bought with POW",
    },
    build=Build(
        hit_points=hit_points,
        location_hit_points=location_hit_points,
        dex_strike_rank=lambda of: 4 - bisect_left((9, 15, 19), of["DEX"]) if "DEX" in of else 0,
        siz_strike_rank=lambda of: 3 - bisect_left((9, 15, 19), of["SIZ"]) if "SIZ" in of else 0,
        category_bonuses=category_bonuses,
        move=3,
        meters_a_move=10,
        load="each point",
        parry_apart=True,
        weapon_minimums=True,
        one_use_magic=True,
        rite_skills=True,
    ),
    body_rules=BodyRules(faints_at=1, plain_wounds=True, fatigue="points", load="each point"),
    growth=RQ3_GROWTH,
    ranks=10,
    ready_ranks=3,  # recalled
    resistance=resistance,
    long_odds=True,
    over_100=False,
    live_bonuses=True,
    ride_cap="attack",
    parry=plain_parry("notch"),
    dodge=GRADED_DODGE,
    harm=harm,
    repeat_parry=None,
    to_shield_arm=False,
    split_dodge=True,
    knockback=True,
    impales_stick=True,  # recalled
    breath=10,
    throw_skill="Throw",
    landing_skill="Jump",
    first_aid={"critical": parse("1D3+3"), "special": parse("3"), "success": parse("1D3"), "fumble": parse("1D6")},
    weekly_healing=parse("1D3"),
    heal_spells="strongest",
    spell_range={"spirit": 30, "rune": 100},
    sure_magic=("rune",),
    steady_magic_points=True,
    every_point_counts=True,
    failure_costs=1,
    ceremony=True,
    spirit_combat_by_points=True,
    intervention=True,
)
