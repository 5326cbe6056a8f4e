"""What a spell's figures alone can do, with fixed dice.

Vasana has POW 14, Broadsword 90 for 1D8+1+1D4, a bow, 3 Rune points and 24 magic points. A bandit has 11 hit points.
"""

import pytest
from msgspec.structs import replace
from support.line_up import CHEST, LEFT_LEG, fight, hurt, set_tactics, stand_by, strike
from support.spellwork import (
    cast,
    chance_of,
    define,
    dice_of,
    edit,
    play_round,
    said,
    scene,
    spell,
    teach,
    to_hit,
    under,
)

from strikerank.fight.state import Intent
from strikerank.fight.tactics import suggest
from strikerank.model.audience import Knowledge
from strikerank.model.events import Wounded
from strikerank.model.parts import Part
from strikerank.odds.choices import act_odds, as_ordered
from strikerank.rules import shown
from strikerank.rules.arrival import put_under
from strikerank.rules.editions import EDITIONS
from strikerank.rules.magic.casting import prepare, refusal
from strikerank.rules.magic.divine import days_of_prayer
from strikerank.rules.magic.known import known_spells, knows
from strikerank.rules.magic.points import available
from strikerank.rules.modifiers import characteristic
from strikerank.rules.narration import story
from strikerank.rules.player_log import heard_events
from strikerank.rules.upkeep import pass_time

RESISTED, OVERCOME = 96, 5


def last_wound(context):
    return [event for event in context.events if isinstance(event, Wounded)][-1]


def test_damage_is_multiplied_and_then_added_to_for_each_point():
    context, vasana, bandit = scene(foes="bandit")
    define(context, vasana, variable="true", item="sword", change__damage="×1.5 +1D4+1")
    cast(context, vasana, spell("Hex", points=2))
    assert shown.weapon(context, vasana, vasana.sheet.weapon["Broadsword"]).damage == "(1D8+1+1D4)×1.5+2D4+2"
    strike(context, vasana, bandit, attack=50, location=CHEST, damage=3, added_damage=2)
    assert [(each.name, each.amount) for each in last_wound(context).parts][:4] == [
        ("rolled", 3),
        ("Hex 2", 2),  # half of 3, rounded the players' way
        ("Hex 2", 2),
        ("Hex 2", 2),
    ]


@pytest.mark.parametrize(
    ("to", "armor", "rolls", "lost"),
    [
        ("location", "none", {"location": CHEST}, 9),
        ("location", "all", {"location": CHEST}, 9 - 5 - 2),
        ("location", "magical", {"location": CHEST}, 9 - 2),
        ("location", "weakest", {"location": CHEST}, 9 - 3 - 2),
        ("total", "none", {}, 9),
        ("total", "weakest", {}, 9 - 3 - 2),
    ],
)
def test_direct_damage_meets_the_armor_that_it_names(to, armor, rolls, lost):
    """Vasana wears 5 points on the chest, and 3 on the abdomen."""
    context, vasana, danakos = scene()
    put_under(context, vasana, "Protection 2")
    define(context, danakos, variable="true", damage="1D6", damage_to=to, damage_armor=armor)
    cast(context, danakos, spell("Hex", vasana, points=2), resistance=OVERCOME, damage=9, **rolls)
    assert (dice_of(context, "damage"), vasana.hit_points) == ("2D6", 12 - lost)
    assert vasana.damage_in("Chest") == (lost if rolls else 0)
    assert last_wound(context).parts[0] == Part("Hex", 9)


def test_damage_to_magic_points():
    context, vasana, danakos = scene()
    define(context, danakos, damage="1D6", damage_to="magic points")
    cast(context, danakos, spell("Hex", vasana), resistance=OVERCOME, damage=4)
    assert (vasana.magic_points, vasana.hit_points) == (14 - 4, 12)


def test_sever_spirit_kills_or_wounds_the_living_alone():
    context, vasana, bandit, skeleton = scene(foes="bandit skeleton")
    edit(vasana, rune_points=9, rune_magic=("Sever Spirit",))
    cast(context, vasana, spell("Sever Spirit", skeleton))
    cast(context, vasana, spell("Sever Spirit", bandit), resistance=RESISTED, damage=4)
    assert (skeleton.dead, bandit.dead, bandit.hit_points, vasana.rune_points) == (False, False, 11 - 4, 3)
    cast(context, vasana, spell("Sever Spirit", bandit), resistance=OVERCOME)
    assert bandit.dead


def test_a_ward_stops_even_the_lesser_damage():
    context, vasana, bandit = scene(foes="bandit")
    teach(vasana, rune=["Sever Spirit"])
    put_under(context, bandit, "Countermagic 6")
    cast(context, vasana, spell("Sever Spirit", bandit))
    assert bandit.hit_points == 11


def test_another_characteristic_resists_and_one_who_lacks_it_cannot():
    context, vasana, bandit, skeleton = scene(foes="bandit skeleton")
    edit(bandit, characteristics=bandit.sheet.characteristics | {"CON": 17})
    define(context, vasana, target="foe", resisted_by="CON", change__attack=-10)
    cast(context, vasana, spell("Hex", bandit), resistance=36)
    assert (chance_of(context, "resistance"), under(bandit)) == (50 + 5 * (14 - 17), [])
    cast(context, vasana, spell("Hex", skeleton))
    assert under(skeleton) == ["Hex"]


def test_healing_by_dice_for_each_point():
    context, vasana, _ = scene()
    define(context, vasana, variable="true", heals="1D3")
    hurt(context, vasana, "Left Leg", 3)
    cast(context, vasana, spell("Hex", points=2), healing=2)
    assert (dice_of(context, "healing"), vasana.damage_in("Left Leg")) == ("2D3", 1)


def test_a_condition_ends_with_the_spell_unless_that_is_instant():
    context, vasana, bandit = scene(foes="bandit")
    before = to_hit(context, vasana, bandit)
    define(context, vasana, target="foe", condition="immobilized", lasts="2 rounds")
    cast(context, vasana, spell("Hex", bandit), resistance=OVERCOME)
    assert to_hit(context, vasana, bandit) == before + 40
    pass_time(context, 24)
    assert not bandit.effects
    define(context, vasana, target="foe", condition="Immobilized", lasts="instant")
    cast(context, vasana, spell("Hex", bandit), resistance=OVERCOME)
    pass_time(context, 3600)
    assert under(bandit) == ["Immobilized"]


def crowd():
    """Harmast and Bandits 1 and 2 are within 3 m of Bandit 1, and so is Vasana. Bandit 3 is not."""
    context, *everyone = scene("vasana harmast", "bandit:3")
    for creature, place in zip(everyone, [(8, 0), (10, 2), (10, 0), (12, 0), (20, 0)], strict=True):
        creature.position = place
    return context, everyone


@pytest.mark.parametrize(("affects", "caught"), [("all", [1, 2, 3]), ("foes", [2, 3]), ("friends", [0, 1])])
def test_an_area_takes_in_those_whom_it_is_for(affects, caught):
    context, everyone = crowd()
    define(context, everyone[0], affects=affects, radius=3, resisted_by="nothing", change__armor=1)
    cast(context, everyone[0], spell("Hex", everyone[2]))
    assert [place for place, each in enumerate(everyone) if each.effects] == caught


def test_each_in_an_area_resists_alone_and_it_is_paid_for_once():
    context, (vasana, _, *bandits) = crowd()
    define(context, vasana, cost=2, affects="foes", radius=3, damage="1D6", damage_to="total", if_resisted="1D3")
    cast(context, vasana, spell("Hex", at=(11, 0)), resistance=[OVERCOME, RESISTED], damage=[5, 1])
    assert ([each.hit_points for each in bandits], available(vasana)) == ([6, 10, 11], 22)


def test_tactics_cast_it_but_not_with_a_friend_in_its_area():
    context, (vasana, harmast, *_) = crowd()
    define(context, vasana, affects="all", radius=4, damage="1D6")
    set_tactics(vasana, opening=("Hex",), persists=True, picks_spells=False)
    context.fight.members = context.fight.members[:-1]  # the one who stands apart
    assert suggest(context, [vasana])[vasana.id][0].action != "cast"
    harmast.position = (0, 0)
    assert suggest(context, [vasana])[vasana.id][0].cast.spell == "Hex"


def test_the_odds_of_a_spell_on_an_area_are_those_of_its_target():
    context, (vasana, _, bandit, *_) = crowd()
    edit(bandit, characteristics=bandit.sheet.characteristics | {"POW": 14})
    define(context, vasana, affects="foes", radius=3, kills="true")
    odds = act_odds(*as_ordered(context, vasana.id, spell("Hex", bandit)))
    assert (odds.works, odds.harm.killed) == pytest.approx((0.7 * 0.5, 0.7 * 0.5))


def test_one_use_points_never_come_back():
    context, vasana, _ = scene()
    define(context, vasana, magic="rune", cost=2, one_use="true", change__armor=1)
    cast(context, vasana, spell("Hex"), casting=97)
    assert vasana.sheet.rune_points == 3
    cast(context, vasana, spell("Hex"))
    assert (vasana.sheet.rune_points, vasana.rune_points, vasana.magic.pools_spent) == (1, 1, {})


def test_a_bought_casting_of_a_one_use_spell_leaves_the_sheet():
    context, healer, _ = fight("temple-healer", "deserter", 30, rules=EDITIONS["rq3"])
    stand_by(context, *context.combatants)
    define(context, healer, magic="rune", one_use="true", change__armor=1)
    edit(healer, rune_magic=("Hex 2",), rune_points=2)
    cast(context, healer, spell("Hex"))
    assert (healer.sheet.rune_magic, healer.rune_points, healer.magic.divine_used) == (("Hex 1",), 1, {})


@pytest.mark.parametrize(("rank", "spells", "to_pray"), [("initiate", ("Hex 1",), 0), ("priest", ("Hex 2",), 1)])
def test_a_divine_spell_is_lost_for_ever_unless_a_priest_casts_it(rank, spells, to_pray):
    """So an initiate who becomes a priest cannot pray it back."""
    context, healer, _ = fight("temple-healer", "deserter", 30, rules=EDITIONS["rq3"])
    stand_by(context, *context.combatants)
    define(context, healer, magic="rune", change__armor=1)
    healer.sheet = healer.sheet.with_cult(0, rank=rank, rune_magic=("Hex 2",), rune_points=2)
    cast(context, healer, spell("Hex"))
    assert (healer.sheet.rune_magic, healer.rune_points, days_of_prayer(healer)) == (spells, 1, to_pray)


def test_sword_trance_grows_with_its_magic_points():
    context, vasana, bandit = scene(foes="bandit")
    teach(vasana, rune=["Sword Trance"])
    cast(context, vasana, spell("Sword Trance", boost=4))
    assert (to_hit(context, vasana, bandit), available(vasana), vasana.rune_points) == (90 + 40, 20, 2)


def test_each_magical_missile_is_rolled_by_itself_and_neither_impales_nor_fumbles():
    context, hunter, bandit = scene("hunter", "bandit", 20)
    bow = next(each for each in hunter.sheet.weapons if each.kind == "projectile")
    edit(hunter, weapons=tuple(each for each in hunter.sheet.weapons if each is not bow), spirit_magic=())
    edit(hunter, weapons=(*hunter.sheet.weapons, replace(bow, rate=1)))
    put_under(context, hunter, "Multimissile 3", item=bow.item)
    bandit.settings.defense = "none"
    shot = Intent("shoot", bandit.id, bow.name)
    play_round(context, [(hunter, shot)], attack=[30, 30, 8, 100], location=[LEFT_LEG] * 3, damage=[2, 2, 2])
    assert [call.dice.text for call in context.dice.calls if call.purpose == "damage"] == [bow.damage.text] * 3
    assert (hunter.gear.shots, hunter.effects, bow.item in hunter.gear.dropped) == ({bow.name: 1}, (), False)
    assert "sends 3 magical missiles too (Multimissile 3)" in said(context)


def test_a_multiplied_characteristic_changes_the_damage_bonus():
    """STR 32 and SIZ 10 come to 42, in the step of 2D6."""
    context, vasana, _ = scene()
    define(context, vasana, other__0__to="str", other__0__by="x2")
    cast(context, vasana, spell("Hex"))
    assert characteristic(vasana, "STR") == 32
    assert shown.weapon(context, vasana, vasana.sheet.weapon["Broadsword"]).damage == "1D8+1+2D6"


@pytest.mark.parametrize(
    ("boxes", "rolls"),
    [
        ({"kills": "true"}, {"resistance": OVERCOME}),
        ({"kills": "true", "if_resisted": "1D3"}, {"resistance": RESISTED, "damage": 2}),
        ({"damage": "1D3", "affects": "foes", "radius": 1}, {"resistance": OVERCOME, "damage": 2, "location": CHEST}),
        ({"damage": "1D3", "only_on": "undead"}, {}),
        ({"target": "foe", "condition": "Overloaded"}, {"resistance": OVERCOME}),
    ],
)
def test_players_never_hear_the_name_of_a_foes_spell(boxes, rolls):
    context, vasana, danakos = scene()
    define(context, danakos, **boxes)
    cast(context, danakos, spell("Hex", vasana), **rolls)
    heard = heard_events(context.events, Knowledge.of(context.combatants), context.rules)
    assert "Hex" in story(context.events)
    assert "casts a spell" in story(heard)
    assert "Hex" not in repr(heard)


def test_a_spell_that_nothing_defines_is_refused_and_never_costs_a_guess():
    context, vasana, _ = scene()
    teach(vasana, rune=["Thunderbolt", "Sunspear (2)"])
    set_tactics(vasana, opening=("Thunderbolt",), persists=True, picks_spells=False)
    vasana.settings.magic_policy = "all-out"
    known = knows(context, vasana, "Thunderbolt")
    assert "Ask the GM" in refusal(context, prepare(context, vasana, None, known, spell("Thunderbolt").cast), known)
    assert suggest(context, [vasana])[vasana.id][0].action != "cast"
    for name, left in (("Thunderbolt", 3), ("Sunspear", 1)):
        cast(context, vasana, replace(spell(name), anyway=True))
        assert vasana.rune_points == left


@pytest.mark.parametrize(
    ("rules", "rank", "has"), [("rqg", "initiate", True), ("rqg", "lay", False), ("quickstart", "initiate", False)]
)
def test_initiates_have_common_rune_magic_under_the_core_rules(rules, rank, has):
    context, vasana, _ = fight("vasana", "bandit", rules=EDITIONS[rules])
    vasana.sheet = vasana.sheet.with_cult(0, rank=rank, rune_magic=("Heal Wound",))
    names = [each.name for each in known_spells(context, vasana) if each.spell.magic == "rune"]
    common = [
        *("Heal Wound", "Command Cult Spirit", "Dismiss Magic", "Divination", "Extension", "Find Enemy"),
        *("Multispell", "Sanctify", "Soul Sight", "Spirit Block", "Summon Cult Spirit", "Warding"),
    ]
    assert sorted(names) == sorted(common if has else ["Heal Wound"])


def test_a_spell_that_is_known_by_everyone_needs_no_place_on_a_sheet():
    context, vasana, danakos = scene()
    define(context, vasana, known_by="everyone", change__armor=1)
    cast(context, danakos, spell("Hex"))
    assert under(danakos) == ["Hex"]


@pytest.mark.parametrize("rules", EDITIONS)
def test_the_spells_that_editions_share_are_in_each(rules):
    context, vasana, _ = fight("vasana", "bandit", rules=EDITIONS[rules])
    edit(vasana, spirit_magic=("Multimissile", "Vigor", "Coordination", "Ignite", "Glue", "Repair", "Lightwall"))
    edit(vasana, rune_magic=("True Sword", "Truesword", "Sureshot"))
    assert all(each.defined for each in known_spells(context, vasana))
    assert len({each.name for each in context.content.spells.values() if "true weapon" in each.states}) == 1
