import pytest
from support.arena import attack, fight, finish_round, hurt, melee, ranks, stand_by, track
from support.rounds import chances, damage, give, play, refused, undefended, when

from strikerank.errors import BadInput, Refused
from strikerank.fight.agenda import declare
from strikerank.fight.round import step
from strikerank.fight.state import Intent
from strikerank.model.events import Exchanged
from strikerank.rules.combat.ground import place


def test_lowest_rank_first_and_then_highest_dex():
    arena, *_ = fight("pregens", "danakos", openings=False)
    step(arena)
    order = [(act.rank, arena.name_of(act.actor)) for act in arena.fight.agenda]
    assert order == [(5, "Sorala"), (5, "Yanioth"), (6, "Harmast"), (6, "Vostor"), (7, "Vasana"), (8, "Danakos")]


def test_a_round_is_twelve_seconds():
    arena, *_ = melee("vasana", "danakos")
    assert (arena.fight.round, arena.world.clock) == (2, 12)


def test_readying_adds_five():
    arena, vasana, danakos = melee("vasana", "danakos")
    declare(arena, vasana, [attack(danakos, "Battle Axe")])
    step(arena)
    assert track(arena, vasana) == [(5, "ready", "Battle Axe"), (12, "attack", "Battle Axe")]


def test_nothing_goes_past_twelve():
    arena, vasana, danakos = melee("vasana", "danakos")
    danakos.main_hand = ""
    declare(arena, danakos, [attack(vasana)])
    step(arena)
    assert track(arena, danakos) == [(5, "ready", "Broadsword")]


@pytest.mark.parametrize(("meters", "late"), [(3, 3), (4, 1), (9, 1), (10, 0)])
def test_surprise_costs_ranks_for_one_round(meters, late):
    arena, hunter, bandit = fight("hunter", "bandit", meters, surprised="party")
    stand_by(arena, bandit)
    declare(arena, hunter, [Intent("shoot", bandit.id, "Self Bow")])
    step(arena)
    assert ranks(arena, hunter)[0] == 1 + late
    finish_round(arena)
    assert not hunter.effects


def test_the_disabled_lose_their_attack():
    arena, vasana, danakos = fight("vasana", "danakos")
    step(arena)
    hurt(arena, vasana, "Chest", 5)
    finish_round(arena)
    assert not any(isinstance(event, Exchanged) for event in arena.events)
    assert (arena.fight.winner, danakos.hit_points) == ("foes", 15)


def test_the_engaged_attack_once_and_neither_shoot_nor_walk():
    arena, vasana, danakos = melee("vasana", "danakos")
    for intents, reason in [
        ([attack(danakos), attack(danakos)], "only one melee attack"),
        ([Intent("shoot", danakos.id, "Composite Bow")], "in melee"),
        ([Intent("move", meters=-3)], "is engaged"),
    ]:
        with pytest.raises(Refused, match=reason):
            declare(arena, vasana, intents)


def test_the_gm_can_overrule():
    arena, vasana, danakos = melee("vasana", "danakos")
    declare(arena, vasana, [attack(danakos), attack(danakos, anyway=True)])
    step(arena)
    assert ranks(arena, vasana) == [7, 12]


@pytest.mark.parametrize(
    "intent",
    [
        Intent("juggle"),
        Intent("shoot"),
        Intent("ready"),
        Intent("attack", second="Bite"),
        Intent("attack", item="Spoon"),
        Intent("attack", "nobody", "Bite"),
        Intent("attack", "wolf-2", "Bite", anyway=True),
        Intent("move", meters=10**9, anyway=True),
        Intent("hurl", kilograms=10**9, anyway=True),
    ],
)
def test_nonsense_is_bad_input(intent):
    arena, _, wolf = fight("vasana", "wolf")
    with pytest.raises(BadInput):
        declare(arena, wolf, [intent])


@pytest.mark.parametrize(("more", "rolled"), [({"modifier": 5}, (95, 60)), ({"defense_modifier": -10}, (90, 50))])
def test_the_gm_can_modify_either_side_of_one_blow(more, rolled):
    arena, vasana, danakos = undefended("vasana", "danakos")
    danakos.defense = "Medium Shield"
    play(arena, (vasana, attack(danakos, **more)), attack=96, parry=96)
    assert (*chances(arena, "attack"), *chances(arena, "parry")) == rolled


def test_a_shield_with_no_printed_attack_makes_none():
    arena, vasana, danakos = undefended("vasana", "danakos")
    refused(arena, danakos, attack(vasana, "Medium Shield"), because="no melee attack")


def test_no_shot_follows_a_melee_attack_even_out_of_melee():
    arena, hunter, danakos = undefended("hunter", "danakos", 4)
    refused(arena, hunter, attack(danakos, "Kick"), Intent("shoot", danakos.id, "Self Bow"), because="no room to shoot")


def test_the_gm_can_let_a_blow_land_on_a_foe_out_of_reach():
    arena, vasana, _, far = undefended("vasana", "bandit:2")
    place(arena, far, 30)
    play(arena, (vasana, attack(far, anyway=True)), attack=90, location=12, damage=3)
    assert damage(far) == {"Chest": 1}


def test_the_same_movement_readies_only_one_item():
    arena, vasana, _ = undefended("vasana", "danakos", 50)
    vasana.main_hand = vasana.off_hand = ""
    draws = (Intent("ready", item=name) for name in ("Broadsword", "Medium Shield"))
    assert when(play(arena, (vasana, Intent("move", meters=9), *draws))) == [5, 10]


def test_a_killing_blow_comes_on_the_weapons_rank():
    arena, vasana, danakos = undefended("vasana", "danakos")
    give(arena, danakos, "immobilized")
    assert when(play(arena, (vasana, Intent("finish", danakos.id, "Broadsword")), killing_blow=50)) == [7]
