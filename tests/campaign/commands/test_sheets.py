"""Saving a creature's paper sheet in a campaign."""

import pytest
from support.paper import on_paper

from strikerank.campaign.commands.almanac import KeepHolyDay
from strikerank.campaign.commands.bestiary import MakeCreature
from strikerank.campaign.commands.care import Damage, PassTime
from strikerank.campaign.commands.downtime import BuyRunePoint
from strikerank.campaign.commands.edits import Edit, SetCondition
from strikerank.campaign.commands.imports import AddSheets, ImportCreatures
from strikerank.campaign.commands.lineup import NewFight
from strikerank.campaign.commands.rolls import RollAbility
from strikerank.campaign.commands.settings import SetEdition
from strikerank.campaign.commands.sheets import EditSheet
from strikerank.errors import BadInput, Refused
from strikerank.formats.paper.form import Changes
from strikerank.rules import shown
from strikerank.rules.companions import companions_of

SECOND_CULT = {"new-cult/1/name": "Ernalda", "new-cult/1/rune_points": 4, "new-cult/1/rune_magic": "Heal Body"}


def test_an_untouched_sheet_is_no_step(camp):
    steps = camp.table.status.commands
    camp.do(EditSheet(camp["Vasana"].id))
    assert camp.table.status.commands == steps


def test_an_edit_keeps_all_that_the_page_does_not_show(camp):
    vasana = camp["Vasana"].id
    camp.do(Damage(vasana, "3", "Chest", True))
    camp.do(SetCondition(vasana, "prone", True))
    camp.do(Edit(vasana, "Magic/Rune points/", "1"))
    camp.do(Edit(vasana, "Weapons/Broadsword/hit points", "9"))
    before = camp["Vasana"].copy()
    camp.do(on_paper(vasana, {"homeland": "Sartar"}))
    before.sheet = before.sheet.but(homeland="Sartar")
    camp.reopen()
    assert camp["Vasana"] == before


def test_wear_and_the_hand_follow_a_weapon_to_its_new_name(camp):
    vasana = camp["Vasana"].id
    camp.do(Edit(vasana, "Weapons/Broadsword/hit points", "9"))
    camp.do(on_paper(vasana, {"weapon/Broadsword/name": "Wyrmbiter", "weapon/Medium Shield/name": ""}))
    gear = camp["Vasana"].gear
    assert (gear.main_hand, gear.off_hand, gear.wear) == ("Wyrmbiter", "", {"Wyrmbiter": 3})


def test_spent_rune_points_stay_with_their_cult_when_another_goes(camp):
    vasana = camp["Vasana"].id
    camp.do(on_paper(vasana, SECOND_CULT))
    camp.do(Edit(vasana, "Magic/Rune points of Ernalda/", "1"))
    camp.do(on_paper(vasana, {"cult/Orlanth/name": ""}))
    assert (camp["Vasana"].sheet.cult_names, camp["Vasana"].rune_points) == (("Ernalda",), 1)


def test_a_holy_day_and_a_sacrifice_are_for_one_cult(camp):
    vasana = camp["Vasana"].id
    camp.do(on_paper(vasana, SECOND_CULT))
    for row in ("Rune points", "Rune points of Ernalda"):
        camp.do(Edit(vasana, f"Magic/{row}/", "0"))
    camp.do(PassTime(38, "day"))  # Orlanth's
    camp.do(KeepHolyDay(rolls={vasana: "05"}))
    camp.do(BuyRunePoint(vasana, cult="Ernalda"))
    assert [camp["Vasana"].rune_points_in(each) for each in (0, 1)] == [3, 1]


def test_a_figure_that_play_has_changed_is_overwritten_only_on_the_gms_word(camp):
    vasana, changes = camp["Vasana"].id, Changes({"lunars": "25"}, {"lunars": "20"})
    camp.do(Edit(vasana, "Other/Lunars/", "120"))
    with pytest.raises(Refused, match="Lunars changed in play"):
        camp.do(EditSheet(vasana, changes))
    camp.do(EditSheet(vasana, changes, anyway=True))
    assert camp["Vasana"].sheet.lunars == 25


def test_two_in_the_bestiary_cannot_share_a_name(game):
    for name in ("Chief", "Scout"):
        game.do(MakeCreature("bandit", name))
    with pytest.raises(BadInput, match="Name: The bestiary already has a Chief"):
        game.do(on_paper("own-2-", {"name": "chief"}))


@pytest.mark.parametrize("rules", ["quickstart", "rqg", "rq3", "rq2"])
def test_typed_totals_are_what_is_shown_and_rolled(game, rules):
    game.do(SetEdition(rules))
    typed = {
        "name": "Harrek",
        "STR": "18",
        "DEX": "18",
        "INT": "17",
        "skill/Climb": "61",
        "new-skill-Agility/1": "Stilts 44",
    }
    typed |= {"new-weapon/1/name": "Broadsword 93", "new-weapon/1/damage": "1D8+3", "new-weapon/1/strike_rank": "4"}
    game.do(AddSheets(Changes(typed)))
    harrek = game["Harrek"]
    sword = shown.weapon(game.table.context().game(), harrek, harrek.sheet.weapon["Broadsword"])
    assert (sum(each.amount for each in sword.attack), sword.damage, sword.strike_rank) == (93, "1D8+3", 4)
    assert [game.do(RollAbility(harrek.id, name))[0].chance for name in ("Climb", "Stilts")] == [61, 44]


def companions(game, name):
    return {each.link.kind: each for each in companions_of(game.state.world, game[name])}


COMPANIONS = {"mount/animal": "Sable antelope", "mount/name": "Dusk", "mount/hit_points": "19"}
COMPANIONS |= {"new-spirit/1/name": "Whisper", "new-spirit/1/POW": "15", "new-spirit/1/spirit_magic": "Heal 2"}


@pytest.mark.parametrize("new", [True, False])
def test_a_mount_and_an_allied_spirit_belong_to_their_owner_once(camp, new):
    name = "Harrek" if new else "Yanioth"
    camp.do(AddSheets(Changes({"name": name} | COMPANIONS)) if new else on_paper(camp[name].id, COMPANIONS))
    camp.do(on_paper(camp[name].id, {"homeland": "Prax"}))
    own = companions(camp, name)
    mount, spirit = own["mount"], own["allied spirit"]
    assert len(companions_of(camp.state.world, camp[name])) == 2
    assert (mount.name, mount.hit_points) == ("Dusk", 19)
    assert (spirit.name, spirit.magic_points, spirit.sheet.spirit_magic) == ("Whisper", 15, ("Heal 2",))


RIDER = """Erinala
STR 16 CON 15 SIZ 14 INT 13 POW 14 DEX 17 CHA 11
Broadsword 90% 1D8+1+1D4 SR 5
Allied Spirit: Whisper, in her sword. INT 12, POW 15. Spells: Heal 2, Disruption.
"""


@pytest.mark.parametrize("to", ["roster", "foes"])
@pytest.mark.parametrize(
    ("mount", "name"),
    [
        ("Mount: a horse called Dusk, Move 11, Hit Points 19.", "Dusk"),
        ("\nErinala’s Horse\nSTR 30 CON 15 SIZ 28 POW 9 DEX 12\nHit Points 19 Move 11", "Erinala’s Horse"),
    ],
)
def test_a_paste_brings_its_mount_and_allied_spirit(camp, mount, name, to):
    camp.do(ImportCreatures(RIDER + mount, to))
    own = companions(camp, "Erinala")
    mount, spirit = own["mount"], own["allied spirit"]
    assert (mount.name, mount.hit_points, mount.sheet.move, camp["Erinala"].hit_points) == (name, 19, 11, 16)
    assert (spirit.name, spirit.magic_points, spirit.sheet.spirit_magic) == ("Whisper", 15, ("Heal 2", "Disruption"))


def test_a_bestiary_creatures_retinue_is_added_to_changed_and_dismissed(game):
    game.do(MakeCreature(template="bandit", name="Chief"))
    game.do(MakeCreature(template="wolf", name="War Dog", armor=2))
    chief = next(iter(game.state.bestiary.creatures))

    def retinue():
        return [(each.kind, each.sheet.name) for each in game.state.bestiary.creatures[chief].sheet.nature.retinue]

    for typed, why in (
        ({"name": "Rolf"}, "what creature"),
        ({"creature": "Zyx"}, "No creature is called"),
        ({"creature": "Bandit", "kind": "mount"}, "cannot be ridden"),
    ):
        with pytest.raises(BadInput, match=why):
            game.do(on_paper(chief, {f"new-retinue/1/{key}": text for key, text in typed.items()}))
    game.do(on_paper(chief, {"new-retinue/1/creature": "bandit", "new-retinue/2/creature": "war dog"}))
    assert retinue() == [("follower", "Bandit"), ("follower", "War Dog")]
    steps = game.table.status.commands
    game.do(EditSheet(chief))
    assert game.table.status.commands == steps
    changes = {"1/name": "", "2/name": "Fang", "2/kind": "familiar", "2/hit_points": 17}
    game.do(on_paper(chief, {f"retinue/{key}": text for key, text in changes.items()}))
    game.do(NewFight({"vasana": 1}, {"Chief": 1}))
    assert (retinue(), game["Fang"].hit_points) == ([("familiar", "Fang")], 17)
