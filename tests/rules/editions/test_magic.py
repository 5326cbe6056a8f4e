import pytest
from msgspec.structs import replace
from support.bout import become, bout, rearm
from support.dice import FixedDice
from support.line_up import CHEST, condition_names, hurt, stand_by, strike
from support.rounds import plan_of, refused
from support.spellwork import cast, chance_of, dice_of, edit, empty_hands, planned, spell, teach, to_hit, under

from strikerank.fight.muster import join
from strikerank.model.world import DAY, HOUR
from strikerank.rules.body.healing import mend
from strikerank.rules.editions import edition
from strikerank.rules.magic import casting, divine
from strikerank.rules.magic.known import knows
from strikerank.rules.upkeep import pass_time


def casters(*rules, **how):
    context, one, other = bout(*rules, **how)
    empty_hands(one)
    return context, one, other


def friends(*rules, **how):
    """A third fighter keeps the fight going."""
    context, one, foe = casters(*rules, distance=50, **how)
    friend = context.world.add(foe.sheet, "party")
    join(context, [friend], 0)
    friend.position = one.position
    stand_by(context, *context.combatants)
    return context, one, friend


def test_joe_disrupts_uzzog():
    context, joe, uzzog = casters("rq3", distance=10)
    become(joe, POW=13)
    become(uzzog, POW=9)
    cast(context, joe, spell("Disruption", uzzog), resistance=69, location=5, damage=2)
    assert (chance_of(context, "casting"), chance_of(context, "resistance")) == (65, 70)
    assert (uzzog.damage_in("Left Leg"), joe.magic.points_spent) == (2, 1)


def test_a_failure_costs_a_point_which_is_back_in_two_hours():
    context, one, _ = casters("rq3")
    cast(context, one, spell("Protection"), casting=96)
    pass_time(context, 2 * HOUR - 60)
    assert one.magic.points_spent == 1
    pass_time(context, 60)
    assert one.magic.points_spent == 0


@pytest.mark.parametrize(("rules", "rank"), [("rq3", 3 + 2), ("rqg", 3 + 1)])
def test_strike_rank_of_a_spell(rules, rank):
    context, one, _ = casters(rules)
    assert planned(context, one, spell("Protection", points=2)) == [rank]


def test_spirit_magic_reaches_30_meters():
    context, one, other = casters("rq3", distance=31)
    refused(context, one, spell("Disruption", other), because="reaches 30 m")


@pytest.mark.parametrize(
    ("rules", "seconds", "chance"),
    [
        (["rqg"], 120, 60),
        (["rq3"], 300, 60),
        (["rq2"], 120, 95),
        (["quickstart", "short-spells"], 120, 60),
        (["rqg", "long-spells"], 300, 60),
    ],
)
def test_duration_and_chance(rules, seconds, chance):
    context, one, _ = casters(*rules)
    cast(context, one, spell("Protection"))
    assert chance_of(context, "casting") == chance
    assert seconds <= one.effects[0].ends < seconds + 12


def test_bladesharp_and_dullblade():
    context, one, other = bout("rq3", sturdy=True)
    teach(one, "Bladesharp 3", "Dullblade 1")
    cast(context, one, spell("Bladesharp"))
    cast(context, one, spell("Dullblade", other), resistance=40)
    assert (to_hit(context, one, other, "Blade"), to_hit(context, other, one, "Blade")) == (75, 55)
    assert strike(context, one, other, "Blade", attack=50, location=CHEST, damage=5).damage == 5 + 3 - 3


def blessed(*spells):
    context, one, other = bout("rq3", "no-fatigue", sturdy=True)
    edit(one, rank="initiate")
    for name in spells:
        divine.sacrifice(context, one, context.content.spells[name], 1)
    return context, one, other


def test_a_divine_spell_costs_pow_and_is_used_up():
    context, one, other = blessed("truesword", "shield")
    assert one.sheet.characteristics["POW"] == 10
    cast(context, one, spell("Truesword"), casting=96)
    cast(context, one, spell("Truesword"), casting=95)
    assert (one.sheet.rune_magic, one.sheet.rune_points) == (("Shield 1",), 1)
    strike(context, one, other, "Blade", attack=50, location=CHEST, damage=5)
    assert dice_of(context, "damage") == "2D8+2+1D4"
    assert (divine.renews(one), divine.days_of_prayer(one)) == (False, 0)


def test_a_priest_prays_a_divine_spell_back():
    context, one, _ = blessed("truesword")
    edit(one, rank="priest")
    cast(context, one, spell("Truesword"), casting=95)
    refused(context, one, spell("Truesword"), because="has 0 left")
    assert divine.days_of_prayer(one) == 1
    divine.renew(context, one)
    assert divine.points_left(context, one, knows(context, one, "Truesword")) == 1


def test_shield_stacks():
    context, one, other = blessed("shield", "shield")
    cast(context, one, spell("Shield", points=2))
    assert strike(context, other, one, "Blade", attack=50, location=CHEST, damage=9).damage == 9 - 3 - 4
    empty_hands(other)
    cast(context, other, spell("Disruption", one, boost=3))
    assert one.hit_points == 88


def test_lightning_meets_the_weakest_armor():
    context, one, other = blessed("lightning")
    cast(context, one, spell("Lightning", other), resistance=20, location=CHEST, damage=10)
    assert (dice_of(context, "damage"), other.damage_in("Chest")) == ("3D6", 7)


def test_sureshot_is_good_for_one_shot():
    context, one, other = blessed("sureshot")
    rearm(one, "Arc", ammo=5)
    cast(context, one, spell("Sureshot"))
    shots = [strike(context, one, other, "Arc", attack=96, location=CHEST, damage=5) for _ in range(2)]
    assert [each.damage for each in shots] == [2, 0]


@pytest.mark.parametrize(("rounds", "dice"), [(1, "1D6"), (4, "3D6"), (5, "4D6")])
def test_ceremony_adds_no_more_than_the_skill(rounds, dice):
    context, one, _ = casters("rq3")
    edit(one, category_bonuses={})
    cast(context, one, spell("Protection", meditation=rounds), ceremony=6)
    assert (dice_of(context, "Ceremony"), chance_of(context, "casting")) == (dice, 65)


@pytest.mark.parametrize(("roll", "power", "dead"), [(7, 6, False), (14, 13, False), (13, 0, True)])
def test_divine_intervention(roll, power, dead):
    context, joe, _ = blessed()
    become(joe, POW=13)
    assert not divine.cannot_call(context, joe)
    context.dice = FixedDice(divine_intervention=roll)
    assert divine.intervene(context, joe) == (roll <= 13)
    assert (joe.sheet.characteristics["POW"], joe.dead) == (power, dead)
    assert divine.cannot_call(context, joe)


def test_a_god_can_be_called_on_once_a_week():
    context, joe, _ = blessed()
    context.dice = FixedDice(divine_intervention=100)
    divine.intervene(context, joe)
    pass_time(context, 7 * DAY - 1)
    assert "this week" in divine.cannot_call(context, joe)
    pass_time(context, 1)
    assert not divine.cannot_call(context, joe)


@pytest.mark.parametrize(
    ("points", "stays", "gets_by"), [(1, True, False), (2, False, False), (4, False, False), (5, False, True)]
)
def test_countermagic_3_can_be_knocked_down(points, stays, gets_by):
    context, one, other = casters("rqg", distance=10)
    empty_hands(other)
    cast(context, other, spell("Countermagic"))
    rolls = {"resistance": 40, "location": CHEST, "damage": 2} if gets_by else {}
    cast(context, one, spell("Disruption", other, boost=points - 1), **rolls)
    assert (bool(under(other)), bool(other.wounds)) == (stays, gets_by)


def test_only_the_strongest_heal_counts():
    context, one, _ = casters("rq3", sturdy=True)
    hurt(context, one, "Chest", 5)
    cast(context, one, spell("Heal", points=2))
    refused(context, one, spell("Heal", points=2), because="as strong as that")
    cast(context, one, spell("Heal", points=3))
    assert one.damage_in("Chest") == 2


def test_tactics_try_a_stronger_heal():
    context, one, _ = casters("rq3", distance=100)
    hurt(context, one, "Left Leg", 8)
    one.wounds = (replace(one.wounds[0], damage=4, strongest_heal=4),)
    assert plan_of(context, one) == ["Heal"]


@pytest.mark.parametrize("closed", [False, True])
def test_heal_6_rejoins_a_limb_whatever_came_before(closed):
    context, one, other = friends("quickstart")
    hurt(context, other, "Left Arm", 9)
    context.rules = edition("rq3")
    cast(context, one, spell("Heal", other, points=2))
    mend(context, other, "Left Arm", 9 if closed else 0)
    assert "left arm severed" in condition_names(other)
    cast(context, one, spell("Heal", other, points=6))
    assert "left arm severed" not in condition_names(other)


def test_zara_heals_arquak():
    context, zara, arquak = friends("quickstart", "one-heal-a-day", sturdy=True)
    hurt(context, arquak, "Abdomen", 4)
    hurt(context, arquak, "Head", 2)
    for _ in range(2):
        cast(context, zara, spell("Heal", arquak, points=3))
    assert (arquak.damage_in("Abdomen"), arquak.damage_in("Head")) == (1, 0)
    known, again = knows(context, zara, "Heal"), spell("Heal").cast
    for seconds, allowed in ((DAY - 60, False), (60, True)):
        pass_time(context, seconds)
        assert (not casting.refusal(context, casting.prepare(context, zara, arquak, known, again), known)) == allowed


def test_healers_are_exempt():
    context, one, other = friends("quickstart", "healers-exempt", sturdy=True)
    hurt(context, other, "Chest", 5)
    cast(context, one, spell("Heal", other, points=2))
    refused(context, one, spell("Heal", other), because="for the day")
    edit(one, cult="Chalana Arroy")
    cast(context, one, spell("Heal", other, points=2))
    assert other.damage_in("Chest") == 1
