import pytest

from strikerank.campaign.commands.lineup import NewFight
from strikerank.campaign.commands.magic import Prepare, ReadyForBattle, Unprepare
from strikerank.errors import BadInput, Refused
from strikerank.fight.state import Intent
from strikerank.model.events import Checked
from strikerank.model.spell import Cast


def prepare(game, spell, **said):
    return Prepare(game["Vasana"].id, Intent("cast", cast=Cast(spell)), **said)


def test_the_saved_spells_are_cast_for_their_points_and_a_round_a_try(camp):
    camp.do(Unprepare(camp["Vasana"].id, "Mobility"))
    camp.do(prepare(camp, "Shield", points=1))
    began = camp.state.world.clock
    tries = [event for event in camp.do(ReadyForBattle("party")) if isinstance(event, Checked)]
    assert [effect.name for effect in camp["Vasana"].effects] == ["Shield 1"]
    # A failure or a critical is free.
    assert camp["Vasana"].rune_points == 3 - sum(each.result not in ("failure", "critical") for each in tries)
    assert camp.state.world.clock - began == 12 * len(tries)
    with pytest.raises(BadInput, match="already cast"):
        camp.do(ReadyForBattle("party"))


def test_a_preparation_is_kept_for_the_next_fight(camp):
    camp.do(prepare(camp, "Spirit Block"))
    camp.do(NewFight(foes={"wolf": 1}, keep_party=True))
    camp.reopen()
    assert [cast.spell for cast in camp["Vasana"].preparation] == ["Mobility", "Shield", "Spirit Block"]


def test_a_spell_that_cannot_be_paid_for_is_left_out(camp):
    camp.do(prepare(camp, "Shield", points=4))
    assert "leaves out Shield 4" in camp.told(ReadyForBattle("party"))


@pytest.mark.parametrize(
    ("spell", "said", "cause"),
    [
        ("Heal", {}, "lasting spell"),
        ("Demoralize", {}, "on oneself"),
        ("Mobility", {"target": "yanioth-2"}, "on oneself"),
        ("Mobility", {"meditation": 50}, "more than a round"),
        ("Mobility", {"ritual_minutes": 600}, "more than a round"),
    ],
)
def test_what_cannot_be_a_preparation(camp, spell, said, cause):
    with pytest.raises(BadInput, match=cause):
        camp.do(prepare(camp, spell, **said))


def test_nobody_waits_once_the_fighting_has_begun(duel):
    with pytest.raises(BadInput, match="under way"):
        duel.do(ReadyForBattle("party"))
    duel.type("96 90")
    duel.type("96 90")
    with pytest.raises(Refused, match="has begun"):
        duel.do(ReadyForBattle("party"))
    assert "Getting ready takes" in duel.told(ReadyForBattle("party", anyway=True))
