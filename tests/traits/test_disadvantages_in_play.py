"""What each disadvantage does, for a RuneQuest 3 fighter with 10 in every characteristic."""

from random import Random

import pytest
from msgspec.structs import replace
from support.arena import attack, finish_round, hurt, stand_by
from support.dice import FixedDice, MissingDice
from support.rounds import chances, set_scene

from strikerank.campaign.commands.cues import CueTrait
from strikerank.campaign.commands.edits import Edit
from strikerank.campaign.commands.gods import CallOnTheGod
from strikerank.campaign.commands.lineup import NewFight
from strikerank.campaign.table import Table
from strikerank.dice.source import Roll
from strikerank.errors import BadInput, Refused
from strikerank.fight.agenda import declare
from strikerank.fight.muster import begin
from strikerank.fight.round import MAX_ROUNDS, step
from strikerank.fight.run import fight_to_the_end
from strikerank.model.parts import Part, explain, total
from strikerank.model.spell import Cast, Item
from strikerank.model.world import DAY, MINUTE
from strikerank.packs.format import CreatureEntry, WeaponEntry
from strikerank.packs.library import Library, our_library
from strikerank.powers import stage
from strikerank.rules import afflictions, first_aid
from strikerank.rules.abilities import ability_chance, characteristic_roll, skill_chance
from strikerank.rules.attack import attack_chance
from strikerank.rules.blow import Blow
from strikerank.rules.checks import check
from strikerank.rules.cues import cues
from strikerank.rules.defense import defenses
from strikerank.rules.editions import edition
from strikerank.rules.gear import unusable
from strikerank.rules.ground import move_parts
from strikerank.rules.healing import heal
from strikerank.rules.health import awake, health
from strikerank.rules.kit import belongings
from strikerank.rules.magic import casting
from strikerank.rules.magic.cures import cure
from strikerank.rules.magic.delivery import deliver
from strikerank.rules.magic.known import knows, read
from strikerank.rules.magic.points import available
from strikerank.rules.magic.spirits import spirit_round
from strikerank.rules.modifiers import characteristic
from strikerank.rules.narration import story
from strikerank.rules.recovery import WEEK, rest
from strikerank.rules.upkeep import pass_time

TENS = dict.fromkeys(("STR", "CON", "SIZ", "INT", "POW", "DEX", "APP"), 10)
ARMS = tuple(WeaponEntry(name, 60) for name in ("Broadsword", "Target Shield", "Greatsword", "Self Bow"))
SKILLS = dict.fromkeys(("Dodge", "Climb", "Listen", "Scan", "Orate", "Sing", "Read/Write", "First Aid", "Taste"), 80)


def sheet(*traits, name="Aldo", rules="rq3", **more):
    entry = CreatureEntry(name, TENS, rules=rules, species="Human", weapons=ARMS, skills=SKILLS, traits=traits)
    return our_library().sheet(replace(entry, **more))


def meet(*traits, rules="rq3", friend=False, **more):
    """The arena, Aldo, his foe Bram, and perhaps his friend Cara."""
    arena = stage(our_library().content, edition(rules), MissingDice())
    arena.events = []
    everyone = [arena.world.add(sheet(*traits, **more), "party"), arena.world.add(sheet(name="Bram"), "foes")]
    everyone += [arena.world.add(sheet(name="Cara"), "party")] if friend else []
    begin(arena, everyone, 1)
    return arena, *everyone


def told(arena):
    return str(story(arena.events))


def a_round(arena, **rolls):
    """Everyone but Aldo only defends. Any roll that is not given misses."""
    stand_by(arena, *arena.combatants[1:])
    fixed = FixedDice(**rolls)

    class Dice:
        calls = fixed.calls

        def roll(self, call):
            return (fixed if fixed.rolls.get(call.purpose.lower().replace(" ", "_")) else MissingDice()).roll(call)

    arena.dice = Dice()
    step(arena)
    acts = [(act.intent.action, act.intent.target) for act in arena.fight.agenda]
    finish_round(arena)
    assert not any(fixed.rolls.values())
    return acts


def cue(arena, creature, moment, **rolls):
    arena.dice = FixedDice(**rolls)
    found = next(each for each in cues(creature) if each.moment == moment)
    found.befall(arena, creature, found.trait)
    return [call.chance for call in arena.dice.calls]


def open_defenses(arena, defender, attacker):
    blow = Blow(attacker, defender, attacker.sheet.weapon["Broadsword"])
    return {each.kind for each in defenses(arena, blow) if not each.refusal}


def to_hit(arena, attacker, defender, weapon="Broadsword"):
    return attack_chance(arena, Blow(attacker, defender, attacker.sheet.weapon[weapon]))


@pytest.mark.parametrize(
    ("trait", "chance"),
    [
        *[("Cowardice", 30), ("Cowardice 2", 20), ("Cowardice 3", 10), ("Berserk Nature", 10)],
        *[("Combat Paralysis", 30), ("Combat Paralysis 2", 20), ("Combat Paralysis 3", 10), ("Stress Seizures", 30)],
    ],
)
def test_nerve_is_rolled_once_a_fight(trait, chance):
    arena, aldo, bram = meet(trait)
    name = aldo.sheet.traits[0].name
    assert ("attack", bram.id) in a_round(arena, **{name.lower().replace(" ", "_"): chance})
    assert chances(arena, name) == [chance]
    arena.dice = FixedDice()
    step(arena)
    assert not aldo.effects


def test_a_coward_runs_and_only_dodges():
    arena, aldo, bram = meet("Cowardice")
    stand_by(arena, bram)
    arena.dice = FixedDice(cowardice=31)
    step(arena)
    assert open_defenses(arena, aldo, bram) == {"dodge", "none"}
    finish_round(arena)
    assert aldo.withdrawn == "fled"
    assert "Cowardice" in told(arena)


def test_paralysis_lasts_until_the_roll_is_made():
    arena, aldo, bram = meet("Combat Paralysis")
    assert a_round(arena, combat_paralysis=31) == []
    with pytest.raises(Refused, match="Combat Paralysis"):
        declare(arena, aldo, [attack(bram)])
    assert a_round(arena, combat_paralysis=31) == []
    assert a_round(arena, combat_paralysis=30) == [("attack", bram.id)]


def test_a_seizure_lasts_1d6_minutes():
    arena, aldo, _ = meet("Stress Seizures")
    assert a_round(arena, stress_seizures=31, minutes=2) == []
    pass_time(arena, 2 * MINUTE - 1 - arena.world.clock)
    assert not awake(aldo)
    pass_time(arena, 1)
    assert awake(aldo)


def test_a_berserker_turns_on_friends_until_it_passes():
    arena, aldo, bram, cara = meet("Berserk Nature", friend=True)
    assert a_round(arena, berserk_nature=11, frenzied_target=2) == [("attack", cara.id)]
    assert "Berserk Nature (×3/2)" in explain(to_hit(arena, aldo, bram))
    assert "parry" not in open_defenses(arena, aldo, bram)
    hurt(arena, bram, "", 10)
    assert a_round(arena, berserk_nature=11) == [("attack", cara.id)]
    assert arena.fight.phase != "over"
    assert a_round(arena, berserk_nature=10) == []
    assert arena.fight.winner == "party"


@pytest.mark.parametrize(("level", "chance"), [(1, 40), (2, 30), (3, 20)])
def test_bloodlust_keeps_at_the_fallen_until_attacked(level, chance):
    arena, aldo, bram, cara = meet(f"Bloodlust {level}", friend=True)
    cara.side, bram.defense = "foes", "none"
    declare(arena, aldo, [attack(bram)])
    a_round(arena, attack=30, location=19, damage=6, bloodlust=chance + 1)
    assert chances(arena, "Bloodlust") == [chance]
    assert a_round(arena, bloodlust=chance + 1) == [("attack", bram.id)]
    assert open_defenses(arena, aldo, cara) == {"none"}
    declare(arena, cara, [attack(aldo)])
    arena.dice = MissingDice()
    finish_round(arena)
    assert "parry" in open_defenses(arena, aldo, cara)


@pytest.mark.parametrize(
    ("trait", "skill", "chance"),
    [
        *[("Blind", "Scan", 5), ("Blind", "Dodge", 5), ("Blind", "Listen", 80), ("Blind (elder sense)", "Scan", 80)],
        *[("Deafness", "Orate", 20), ("Limited Mobility", "Climb", 40), ("One Eye", "Scan", 40)],
        ("Skill Ineptitude 3 (Agility)", "Climb", 77),
    ],
)
def test_skills(trait, skill, chance):
    arena, aldo, _ = meet(trait)
    parts = skill_chance(arena, aldo, skill)
    assert total(parts) == chance
    assert (aldo.sheet.traits[0].name in explain(parts)) == (chance != 80)


@pytest.mark.parametrize(
    ("trait", "skill"),
    [
        *[("Deafness", "Listen"), ("Non-speaking", "Orate"), ("Non-speaking", "Sing")],
        *[("No Taste/Smell", "Taste"), ("Blind", "Read/Write")],
    ],
)
def test_lost_skills(trait, skill):
    arena, aldo, _ = meet(trait)
    assert total(skill_chance(arena, aldo, skill)) == 0
    with pytest.raises(Refused, match=trait):
        ability_chance(arena, aldo, skill)


def test_darkness_adds_nothing_to_blindness():
    arena, aldo, bram = meet("Blind")
    assert total(to_hit(arena, aldo, bram)) == 60 - 75
    set_scene(arena, "Pitch dark")
    assert total(to_hit(arena, aldo, bram)) == 60 - 75


def test_one_eye_halves_missiles_only():
    arena, aldo, bram = meet("One Eye")
    assert [total(to_hit(arena, aldo, bram, each)) for each in ("Broadsword", "Self Bow")] == [60, 30]


@pytest.mark.parametrize(("trait", "move"), [("Slow", 2), ("Limited Mobility", 2), ("One Leg", 1)])
def test_move(trait, move):
    parts = move_parts(meet(trait)[1])
    assert (total(parts), parts[-1].name) == (move, trait)


@pytest.mark.parametrize(
    ("trait", "missing"), [("One Arm", {"Left Arm"}), ("One Leg", {"Left Leg"}), ("One Hand", set())]
)
def test_every_location_roll_still_lands(trait, missing):
    maimed = sheet(trait)
    assert set(sheet().location) - set(maimed.location) == missing
    for table in (maimed.melee_table, maimed.missile_table):
        assert [roll for low, high, _ in table for roll in range(low, high + 1)] == list(range(1, 21))


@pytest.mark.parametrize("trait", ["One Arm", "One Hand"])
def test_one_hand_holds_one_weapon(trait):
    arena, aldo, bram = meet(trait)
    assert (aldo.main_hand, aldo.off_hand) == ("Broadsword", "")
    assert [trait in unusable(aldo, aldo.sheet.weapon[each.name]) for each in ARMS] == [False, True, True, True]
    with pytest.raises(Refused, match="cannot hold"):
        declare(arena, aldo, [attack(bram, second="Fist")])


def test_hit_point_penalty():
    assert [sheet(f"Hit Point Penalty {level}").hit_points for level in (3, 30)] == [7, 1]


def test_clumsy_turns_dex_3_into_dex_2():
    arena, aldo, _ = meet("Clumsy")
    assert cue(arena, aldo, "balances on DEX×3", dex_roll=21) == [20]
    assert aldo.prone
    arena.dice = FixedDice(dex_roll=41)
    assert not characteristic_roll(arena, aldo, "DEX")


@pytest.mark.parametrize(("level", "rolled"), [(1, [20]), (2, [10]), (3, [])])
def test_low_pain_threshold(level, rolled):
    arena, aldo, _ = meet(f"Low Pain Threshold {level}")
    assert cue(arena, aldo, "pain at CON×3", low_pain_threshold=21) == rolled
    assert "gives way" in told(arena)


def test_addiction_mounts_by_the_day():
    arena, aldo, _ = meet("Addiction (hazia)")
    for _ in range(2):
        cue(arena, aldo, "a day without")
    assert {characteristic(aldo, name) for name in TENS} == {8}
    assert Part("Addiction (hazia), 2 days without", -10) in skill_chance(arena, aldo, "Scan")
    cue(arena, aldo, "takes it")
    assert total(skill_chance(arena, aldo, "Scan")) == 80


def test_greed():
    arena, aldo, _ = meet("Greed 2")
    assert cue(arena, aldo, "sees another’s treasure", greed=40) == [40]
    assert not aldo.effects
    assert cue(arena, aldo, "finds treasure", greed=21) == [20]
    assert [each.name for each in aldo.effects] == ["Greed: after a treasure"]


@pytest.mark.parametrize(("rolled", "chance"), [(33, 57), (4, 80)])
def test_nightmares_last_a_day_and_never_help(rolled, chance):
    arena, aldo, _ = meet("Nightmares 2")
    cue(arena, aldo, "wakes", nightmares=rolled)
    assert total(skill_chance(arena, aldo, "Scan")) == chance
    pass_time(arena, DAY)
    assert total(skill_chance(arena, aldo, "Scan")) == 80


def test_a_deep_sleeper_wakes_for_a_shake_or_a_wound():
    arena, aldo, _ = meet("Deep Sleeper")
    for rouse in (lambda: cue(arena, aldo, "is shaken"), lambda: hurt(arena, aldo, "Chest", 1)):
        cue(arena, aldo, "falls asleep")
        assert not awake(aldo)
        rouse()
        assert awake(aldo)


def test_a_phobia_means_flight_and_a_fumble_terror_first():
    arena, aldo, bram = meet("Phobia 2 (fire)")
    assert cue(arena, aldo, "meets it", phobia=100) == [30]
    assert open_defenses(arena, aldo, bram) == {"none"}
    arena.dice = FixedDice(phobia=[11, 10])
    pass_time(arena, MINUTE)
    assert aldo.state("transfixed")
    pass_time(arena, MINUTE)
    assert open_defenses(arena, aldo, bram) == {"dodge", "none"}
    with pytest.raises(Refused, match=r"Phobia 2 \(fire\)"):
        declare(arena, aldo, [attack(bram)])


@pytest.mark.parametrize(("traits", "chance"), [(["Spirit Magnet"], 10), (["Spirit Magnet 4", "Shaman"], 50)])
def test_spirit_magnet(traits, chance):
    arena, aldo, _ = meet(*traits)
    assert cue(arena, aldo, "a night passes", spirit_magnet=chance) == [chance]
    assert "is attacked in the night" in told(arena)


def test_unluckiness_forces_as_many_second_rolls_as_its_die():
    arena, aldo, _ = meet("Unluckiness")
    cue(arena, aldo, "a new game", unluckiness=1)
    cue(arena, aldo, "spoil the next success")
    arena.dice = FixedDice(scan=[90, 20, 85, 20])
    assert [check(arena, aldo, "Scan", [Part("Scan", 80)]).roll for _ in range(3)] == [90, 85, 20]
    with pytest.raises(BadInput, match="all the bad luck"):
        cue(arena, aldo, "spoil the next success")


def test_susceptible_to_disease_is_4_con_a_level():
    arena, aldo, _ = meet("Susceptible to Disease 2")
    arena.dice = FixedDice(con_roll=11, resistance=50)
    afflictions.expose(arena, aldo, "the shakes")
    afflictions.poison(arena, aldo, 4)
    assert [call.chance for call in arena.dice.calls] == [10, 60]


@pytest.mark.parametrize(("rules", "damage"), [("rq3", 4), ("quickstart", 8)])
@pytest.mark.parametrize("remedy", ["special", "magic"])
def test_slow_clotting(rules, damage, remedy):
    arena, aldo, _, cara = meet("Slow Clotting", rules=rules, friend=True, hit_points=30)
    aldo.sheet = replace(aldo.sheet, locations=tuple(replace(each, hit_points=4) for each in aldo.sheet.locations))
    hurt(arena, aldo, "Abdomen", damage + 2)
    heal(arena, aldo, "Abdomen", 1)
    arena.dice = FixedDice(first_aid=[50, 10])
    first_aid.bind(arena, cara, aldo)
    before = aldo.hit_points
    pass_time(arena, 2 * arena.rules.round_seconds, at_ease=False)
    assert aldo.hit_points == before - 2
    assert "Slow Clotting" in told(arena)
    first_aid.bind(arena, cara, aldo) if remedy == "special" else heal(arena, aldo, "Abdomen", 4)
    assert aldo.damage_in("Abdomen")
    assert not health(aldo).bleeding


def spell(arena, caster, target, name, **how):
    return casting.prepare(arena, caster, target, read(arena.content, name), Cast(name, **how))


@pytest.mark.parametrize(("level", "left"), [(1, 1), (2, 2)])
def test_touch_of_death(level, left):
    arena, aldo, _, cara = meet(f"Touch of Death {level}", friend=True)
    hurt(arena, aldo, "Chest", 3)
    rest(arena, aldo, 4 * WEEK)
    assert aldo.damage_in("Chest") == 3
    cure(arena, spell(arena, cara, aldo, "Heal", points=2))
    assert aldo.damage_in("Chest") == left


def test_magically_impaired():
    arena, aldo, bram = meet("Magically Impaired 2")
    mine, usual = (casting.chance(arena, each, read(arena.content, "Heal"), Cast("Heal")) for each in (aldo, bram))
    assert mine == [*usual, Part("Magically Impaired 2", -20)]


def test_magically_susceptible_gets_no_roll():
    arena, aldo, bram = meet("Magically Susceptible")
    arena.dice = FixedDice(spirit_damage=2)
    deliver(arena, spell(arena, bram, aldo, "Befuddle"))
    assert aldo.state("befuddled")
    spirit_round(arena, bram, aldo)
    assert aldo.magic_points == 8


def test_spiritually_susceptible():
    arena, aldo, bram = meet("Spiritually Susceptible (resistance)", "Spiritually Susceptible 2 (damage)")
    arena.dice = FixedDice(resistance=66, spirit_damage=3)
    spirit_round(arena, bram, aldo)
    assert (chances(arena, "resistance"), bram.magic_points) == ([65], 9)


@pytest.mark.parametrize(
    ("kind", "points", "matrix"), [("magic point matrices", 10, True), ("spell matrices", 15, False)]
)
def test_magical_item_deficiency(kind, points, matrix):
    items = (Item("crystal", stores=5), Item("ring", matrix="Heal 2"))
    arena, aldo, _ = meet(f"Magical Item Deficiency ({kind})", items=items)
    assert (available(aldo), bool(knows(arena, aldo, "Heal"))) == (points, matrix)
    assert sum("Magical Item Deficiency" in each.detail for each in belongings(aldo)) == 1


def test_at_the_table(tmp_path):
    library = Library()
    traits = ("Greed", "Limited Armour Use 3", "Touch of Death 3")
    library.content.creatures["aldo"] = sheet(*traits, rank="initiate")
    table = Table(tmp_path / "game.strikerank", library, 1)
    table.do(NewFight({"aldo": 1}, {"bandit": 1}))
    aldo, bandit = table.state.world.creatures
    assert "nothing but getting" in str(story(table.do(CueTrait(aldo, "greed-finds-treasure", "36"))[0].events))
    with pytest.raises(BadInput, match="no disadvantage"):
        table.do(CueTrait(bandit, "greed-finds-treasure"))
    table.do(Edit(aldo, "Body/Head/armor", "5"))
    with pytest.raises(Refused, match="Limited Armour Use"):
        table.do(Edit(aldo, "Body/Head/armor", "6"))
    table.state.rules = "rq3"
    with pytest.raises(Refused, match="Touch of Death"):
        table.do(CallOnTheGod(aldo, "life"))
    table.close()


class RandomDice(Random):
    def roll(self, call):
        return Roll(self.randint(call.dice.minimum, call.dice.maximum))


@pytest.mark.parametrize("rules", ["quickstart", "rq3", "rq2"])
def test_fights_with_any_disadvantages_come_to_an_end(rules):
    kinds = {each.name: each for each in our_library().content.traits.values()}.values()
    applied = [each for each in kinds if each.kind == "disadvantage" and each.status == "applied"]
    for seed in range(15):
        dice = RandomDice(seed)
        arena = stage(our_library().content, edition(rules), dice)
        for side in ("party", "party", "foes", "foes"):
            traits = [f"{each.name} ({dice.choice([*each.picks] or ['x'])})" for each in dice.sample(applied, 8)]
            arena.world.add(sheet(*traits, adventurer=side == "party", spirit_magic=("Heal 2",)), side)
        begin(arena, list(arena.world.creatures.values()), 10)
        fight_to_the_end(arena, [])
        assert arena.fight.round < MAX_ROUNDS, seed
