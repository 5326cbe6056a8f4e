import pytest
from support.arena import fight, finish_round, hurt, melee, ranks, stand_by
from support.rounds import play, undefended

from strikerank.errors import BadInput
from strikerank.fight.agenda import declare
from strikerank.fight.muster import bench, dismiss, join, recruit, saddle_up
from strikerank.fight.round import step
from strikerank.fight.state import Intent
from strikerank.model.events import Checked
from strikerank.rules.body.first_aid import nurse
from strikerank.rules.combat.ground import mount_of


def arrives(arena, name, meters):
    newcomers = recruit(arena.world, [arena.content.creatures[name]], "foes")
    join(arena, newcomers, meters)
    return newcomers[0]


def test_a_newcomer_acts_in_what_is_left_of_the_round():
    arena, *_ = melee("vasana", "danakos")
    step(arena)
    step(arena)
    assert ranks(arena, arrives(arena, "sorala", 1)) == [8]


def test_a_newcomer_who_cannot_get_there_by_rank_twelve_does_not_strike():
    arena, *_ = melee("vasana", "danakos")
    step(arena)
    arena.fight.rank = 11
    assert ranks(arena, arrives(arena, "sorala", 10)) == []


def test_several_of_a_kind_are_numbered_on():
    arena, _, *wolves = fight("vasana", "wolf:2")
    assert [wolf.name for wolf in (*wolves, arrives(arena, "wolf", 10))] == ["Wolf 1", "Wolf 2", "Wolf 3"]


def test_removing_someone_who_has_acted_keeps_the_turn():
    arena, sorala, _, danakos = melee("sorala vasana", "danakos")
    for _ in range(3):
        step(arena)
    dismiss(arena, sorala)
    assert [act.actor for act in arena.fight.agenda] == [danakos.id]
    assert sorala.id not in danakos.engaged


def test_intents_aimed_at_someone_removed_are_made_afresh():
    arena, vasana, danakos, varanik = fight("vasana", "danakos varanik")
    dismiss(arena, danakos)
    assert arena.fight.intents[vasana.id][0].target == varanik.id


def test_first_aid_for_someone_removed_is_not_given():
    arena, yanioth, vostor, danakos = fight("yanioth vostor", "danakos", 100)
    hurt(arena, vostor, "Head", 5)
    stand_by(arena, danakos)
    declare(arena, yanioth, [Intent("bind", vostor.id)])
    step(arena)
    dismiss(arena, vostor)
    finish_round(arena)
    assert not any(isinstance(event, Checked) for event in arena.events)


@pytest.mark.parametrize(("foes", "meters", "cause"), [("", 10, "each side"), ("wolf", -1, "distance")])
def test_a_fight_needs_foes_and_a_distance(foes, meters, cause):
    with pytest.raises(BadInput, match=cause):
        fight("vasana", foes, meters)


@pytest.mark.parametrize("meters", [0, 10_000])
def test_the_sides_can_start_from_touching_to_ten_kilometers_apart(meters):
    _, vasana, danakos = fight("vasana", "danakos", meters)
    assert (vasana.position, danakos.position) == (0, meters)


def test_a_newcomer_stands_off_from_the_nearest_of_the_other_side():
    arena, _, sorala, _ = fight("vasana sorala", "danakos", 50)
    sorala.position = 20
    assert arrives(arena, "bandit", 10).position == 30


def test_the_hidden_the_dead_and_the_departed_are_not_counted():
    arena, vasana, dead, fled, seen, hidden = fight("vasana sorala vostor", "bandit:2")
    dead.dead, fled.withdrawn, hidden.hidden = True, "fled", True
    assert (arena.friends_of(vasana), arena.foes_of(vasana)) == ([vasana], [seen])


def test_a_medic_whose_patient_is_removed_is_free():
    arena, yanioth, vostor, _ = fight("yanioth vostor", "danakos", 100)
    hurt(arena, vostor, "Chest", 4)
    nurse(arena, yanioth, vostor)
    bench(arena, vostor)
    assert (yanioth.nursing, vostor.hit_points) == (None, 12)


def test_someone_taken_off_the_table_leaves_no_act_hold_or_melee_behind():
    arena, vostor, sorala, danakos = undefended("vostor sorala", "danakos")
    grapples = ((one, Intent("grapple", other.id, "Grapple")) for one, other in ((vostor, danakos), (danakos, vostor)))
    play(arena, *grapples, attack=[25, 25], location=[12, 12])
    step(arena)
    bench(arena, vostor)
    assert (vostor.effects, danakos.effects, danakos.engaged, ranks(arena, vostor)) == ((), (), (sorala.id,), [])
    assert vostor.id not in arena.fight.intents


def test_a_rider_starts_on_no_mount_but_their_own():
    arena, vasana, sorala, *_ = fight("vasana sorala bull", "danakos")
    assert (mount_of(arena, vasana), mount_of(arena, sorala)) == (None, None)


def test_saddling_up_brings_the_mount_to_the_rider():
    arena, harmast, zebra, sorala, _ = fight("harmast zebra sorala", "danakos")
    zebra.position = -40
    assert (saddle_up(arena, harmast), harmast.position, zebra.position) == (zebra, 0, 0)
    with pytest.raises(BadInput, match="no mount"):
        saddle_up(arena, sorala)
