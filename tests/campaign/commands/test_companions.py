"""Making, keeping and parting with companions. In camp are Vasana, Yanioth, a bandit and a skeleton."""

from contextlib import suppress
from random import Random

import pytest
from campaign.random_commands import one_of_each

from scripts.stored_campaign.files import FOLDER, SUFFIX, open_copy
from strikerank.campaign.commands.adventure import BeginAdventure
from strikerank.campaign.commands.arranging import Arrange, SaveArrangement, SaveAsEncounter
from strikerank.campaign.commands.care import Damage, PassTime, RestUntilHealed
from strikerank.campaign.commands.companions import AddCompanion, LinkCompanion, SetLending, UnlinkCompanion
from strikerank.campaign.commands.edits import Rename, SetCondition
from strikerank.campaign.commands.encounters import PrepareEncounter, StartPrepared
from strikerank.campaign.commands.ground import Place, Places
from strikerank.campaign.commands.imports import ImportCreatures
from strikerank.campaign.commands.lineup import AddCombatants, EndFight, NewFight, RemoveCombatant
from strikerank.campaign.commands.magic import LaySpell
from strikerank.campaign.commands.roster import ClearField, SetPresent, Show
from strikerank.campaign.commands.scene import SetMounted
from strikerank.dice.source import SeededDice
from strikerank.errors import BadInput, Refused, StrikerankError
from strikerank.formats.writers import WRITERS
from strikerank.model.link import Spirit
from strikerank.odds.setup import counts_for_the_party
from strikerank.rules.combat.attack import helpless
from strikerank.rules.combat.ground import mount_of
from strikerank.rules.linking import with_its_companions
from strikerank.rules.magic.points import spendable
from strikerank.web.routes.odds_setups import setup_of_encounter


@pytest.fixture
def camp(camp):
    """Vasana has an allied spirit, and a bison with a wound."""
    camp.do(AddCompanion(camp["Vasana"].id, name="Whisper", intelligence=12, power=15, charisma=9, spells="Heal 2"))
    camp.do(AddCompanion(camp["Vasana"].id, "mount", "Bison", "Molon"))
    camp.do(Damage(camp["Molon"].id, "2", "", True))
    return camp


def names(game):
    return {each.name for each in game.state.world.creatures.values()}


def here(game):
    return {each.name for each in game.table.context().game().combatants if each.side == "party"}


def points(game, name):
    return spendable(game.table.context().game(), game[name])


ALL = {"Vasana", "Yanioth", "Whisper", "Molon"}
_MOVERS = ("companions", "roster", "lineup", "encounters", "arranging", "adventure", "scene", "orders", "turn")


def test_they_sit_out_and_come_back_with_their_owner_and_are_not_on_the_roster(camp):
    camp.do(SetPresent(camp["Vasana"].id, False))
    camp.reopen()
    assert here(camp) == {"Yanioth"}
    camp.do(SetPresent(camp["Vasana"].id, True))
    assert (here(camp), camp["Molon"].damage_in("")) == (ALL, 2)
    assert [each.name for each in camp.table.context().roster] == ["Vasana", "Yanioth"]


def test_one_that_is_left_behind_stays_away_and_lends_nothing(camp):
    assert points(camp, "Vasana") == 14 + 10 + 14
    camp.do(RemoveCombatant(camp["Whisper"].id))
    camp.do(NewFight(foes={"wolf": 1}, keep_party=True))
    assert (here(camp), points(camp, "Vasana")) == (ALL - {"Whisper"}, 24)
    camp.do(SetPresent(camp["Whisper"].id, True))
    assert here(camp) == ALL
    camp.do(SetLending(camp["Whisper"].id, False))
    assert points(camp, "Vasana") == 24


@pytest.mark.parametrize("mounted", [True, False])
def test_an_absent_mount_comes_only_to_a_mounted_fight_whatever_it_is_called(camp, mounted):
    camp.do(Rename(camp["Molon"].id, "Old Shaggy"))
    camp.do(NewFight({"vasana": 1}, {"wolf": 1}, mounted=mounted, as_they_are=True))
    mount = mount_of(camp.table.context().game(), camp["Vasana"])
    assert here(camp) == {"Vasana", "Whisper", *(["Old Shaggy"] if mounted else [])}
    assert (mount and mount.damage_in("")) == (2 if mounted else None)


def test_a_dead_mount_is_not_replaced(camp):
    camp.do(SetCondition(camp["Molon"].id, "dead", True))
    with pytest.raises(BadInput, match="no state to carry"):
        camp.do(SetMounted(camp["Vasana"].id, True))
    camp.do(NewFight(foes={"wolf": 1}, keep_party=True, mounted=True))
    assert (here(camp), "Bison" in names(camp)) == (ALL - {"Molon"}, False)


def test_they_set_out_on_an_adventure(camp):
    camp.do(BeginAdventure("broken-tower", (camp["Vasana"].id,)))
    assert here(camp) == ALL - {"Yanioth"}


def test_rest_heals_them(camp):
    camp.do(RestUntilHealed())
    assert not camp["Molon"].wounds


def test_a_spirit_departs_with_its_dead_owner_and_is_back_when_they_live(camp):
    camp.do(SetCondition(camp["Vasana"].id, "dead", True))
    assert camp["Whisper"].withdrawn == "departed"
    with pytest.raises(BadInput, match="Vasana is dead"):
        camp.do(AddCompanion(camp["Vasana"].id, "fetch"))
    camp.do(LinkCompanion(camp["Yanioth"].id, camp["Molon"].id))
    camp.do(SetCondition(camp["Vasana"].id, "dead", False))
    assert (camp["Whisper"].withdrawn, camp["Molon"].link.owner) == ("", camp["Yanioth"].id)


def test_they_leave_the_campaign_with_their_owner_and_undo_brings_them_back(camp):
    for _ in range(2):
        camp.do(RemoveCombatant(camp["Vasana"].id))
    assert names(camp) == {"Yanioth", "Bandit", "Skeleton"}
    camp.table.undo()
    camp.table.undo()
    assert (here(camp), camp["Whisper"].link.owner) == (ALL, camp["Vasana"].id)


def test_a_foes_companion_is_hidden_shown_and_cleared_with_it(camp):
    camp.do(AddCompanion(camp["Bandit"].id, "familiar", "wolf", "Fang"))
    for shown in ("hidden", "words"):
        camp.do(Show(camp["Bandit"].id, shown))
        assert (camp["Fang"].side, camp["Fang"].settings.hidden) == ("foes", shown == "hidden")
    camp.do(ClearField(anyway=True))
    assert names(camp) == ALL


@pytest.mark.parametrize(
    ("owner", "companion", "kind", "error", "because"),
    [
        ("Vasana", "Molon", None, BadInput, "already"),
        ("Bandit", "Bandit", None, BadInput, "someone else"),
        ("Molon", "Bandit", None, BadInput, "cannot have companions"),
        ("Molon", "Vasana", None, BadInput, "an adventurer"),
        ("Yanioth", "Molon", None, Refused, "Vasana’s mount"),
        ("Yanioth", "Bandit", "mount", BadInput, "cannot be ridden"),
        ("Vasana", "Bandit", "allied spirit", Refused, "only one"),
    ],
)
def test_links_that_make_no_sense_are_refused(camp, owner, companion, kind, error, because):
    with pytest.raises(error, match=because):
        camp.do(LinkCompanion(camp[owner].id, camp[companion].id, kind))


def test_an_owner_cannot_become_a_companion(camp):
    camp.do(LinkCompanion(camp["Bandit"].id, camp["Skeleton"].id))
    with pytest.raises(BadInput, match="has companions"):
        camp.do(LinkCompanion(camp["Yanioth"].id, camp["Bandit"].id))


def test_one_that_is_handed_on_keeps_its_kind(camp):
    camp.do(LinkCompanion(camp["Yanioth"].id, camp["Whisper"].id, anyway=True))
    assert (camp["Whisper"].link.kind, points(camp, "Vasana")) == ("allied spirit", 24)


def test_a_foe_that_is_linked_changes_sides_and_goes_to_an_absent_owner(camp):
    camp.do(SetPresent(camp["Yanioth"].id, False))
    camp.do(LinkCompanion(camp["Yanioth"].id, camp["Bandit"].id))
    assert camp["Bandit"].id not in camp.state.fight.members
    camp.do(AddCombatants({"yanioth": 1}))
    assert here(camp) == ALL | {"Bandit"}


def test_one_that_is_unlinked_away_from_the_table_is_kept_on_the_roster(camp):
    camp.do(SetPresent(camp["Vasana"].id, False))
    camp.do(UnlinkCompanion(camp["Molon"].id))
    camp.do(UnlinkCompanion(camp["Whisper"].id, gone=True))
    assert (camp["Molon"].link, camp["Molon"].enrolled, "Whisper" in names(camp)) == (None, True, False)


def test_the_odds_take_the_real_mount_and_count_only_adventurers(camp):
    camp.do(AddCompanion(camp["Vasana"].id, "follower", "bandit", "Squire"))
    camp.do(SetPresent(camp["Vasana"].id, False))
    fight = NewFight({"vasana": 1}, {"wolf": 1}, mounted=True, as_they_are=True)
    context = camp.table.context()
    game = setup_of_encounter(context, *fight.gather(context)).game(camp.table.library.content, SeededDice(1))
    assert {each.name for each in game.combatants} == {"Vasana", "Whisper", "Molon", "Squire", "Wolf"}
    assert [each.name for each in game.combatants if counts_for_the_party(game, each)] == ["Vasana"]


def test_an_export_has_the_spirits_of_today(camp):
    sheet = with_its_companions(camp.state.world, camp["Vasana"])
    assert sheet.nature.spirits == (Spirit("allied spirit", "Whisper", {"INT": 12, "POW": 15, "CHA": 9}, ("Heal 2",)),)
    assert b"Whisper" in WRITERS["toml"].file(sheet, camp.table.library.content)


@pytest.mark.parametrize("to", WRITERS)
def test_an_export_brings_its_companions_back_with_their_figures(camp, to):
    camp.do(AddCompanion(camp["Vasana"].id, "follower", "bandit", "Squire"))
    camp.do(AddCompanion(camp["Vasana"].id, "mount", "bison", "Thunder", power=17))
    sheet = with_its_companions(camp.state.world, camp["Vasana"]).but(name="Erinala", age=22, income=80)
    camp.do(ImportCreatures(WRITERS[to].file(sheet, camp.table.library.content).decode(), "roster"))

    def figures(owner):
        return {
            each.link.kind: (each.name.split()[0], each.sheet.characteristics, each.sheet.locations, each.sheet.move)
            for each in camp.state.world.creatures.values()
            if each.link and each.link.owner == camp[owner].id
        }

    assert figures("Erinala") == figures("Vasana")
    assert (len(figures("Erinala")), figures("Erinala")["mount"][1]["POW"]) == (3, 17)
    assert (camp["Erinala"].sheet.background.age, camp["Erinala"].sheet.background.income) == (22, 80)


def test_the_spell_sends_anyone_out_of_the_body_for_as_long_as_it_lasts(camp):
    yanioth = camp["Yanioth"].id
    camp.do(LaySpell("Discorporation", (yanioth,), caster=yanioth))
    assert helpless(camp["Yanioth"])
    camp.do(PassTime(1, "hour"))
    assert not helpless(camp["Yanioth"])


@pytest.mark.parametrize(
    ("stored", "links"),
    [
        ("classes", {("Marsh Witch", "fetch"), ("Hedge Mage", "allied spirit")}),
        ("spells", {("Carthalo", "fetch"), ("Vasana", "mount")}),
    ],
)
def test_a_released_campaigns_companions_are_linked(stored, links, tmp_path):
    table = open_copy(FOLDER / "format-1" / f"{stored}{SUFFIX}", tmp_path)
    creatures = table.state.world.creatures
    table.close()
    assert {(creatures[each.link.owner].name, each.link.kind) for each in creatures.values() if each.link} == links
    assert not any("POW" in item.name for each in creatures.values() for item in each.sheet.items)


@pytest.mark.parametrize("seed", range(3))
def test_whatever_the_gm_does_a_companion_has_an_owner_and_is_never_here_alone(camp, seed):
    random = Random(seed)
    camp.do(AddCompanion(camp["Bandit"].id, "fetch", spells="Heal 2"))
    for _ in range(40):
        if not camp.state.fight.members:
            camp.do(NewFight({"vasana": 1}, {"carthalo": 1}, mounted=True, anyway=True))
        commands = one_of_each(random, camp.table)
        likely = [each for each in commands if type(each).__module__.endswith(_MOVERS)]
        with suppress(StrikerankError):
            camp.do(command := random.choice(likely if random.random() < 0.8 else commands))
        creatures, members = camp.state.world.creatures, camp.state.fight.members
        assert len(set(members)) == len(members), command
        for each in creatures.values():
            if each.link:
                owner = creatures[each.link.owner]
                assert not (owner.link or each.enrolled), command
                assert each.id not in members or owner.id in members, command


def test_an_encounter_that_is_arranged_beside_companions_is_for_whoever_is_at_the_table(camp):
    camp.do(PrepareEncounter("Den", {"wolf": 1}))
    camp.do(Arrange("Den"))
    camp.do(SaveArrangement("Den"))
    assert [each.takes_part for each in camp.state.prepared] == [()]


@pytest.mark.parametrize(("mounted", "fighters"), [(False, {"Vasana", "Whisper"}), (True, ALL - {"Yanioth"})])
def test_a_mount_sits_out_a_duel_on_foot(camp, mounted, fighters):
    camp.do(NewFight(foes={"wolf": 1}, keep_party=True, mounted=mounted, takes_part=camp["Vasana"].id))
    assert here(camp) == fighters
    camp.do(EndFight("party"))
    assert here(camp) == ALL


def test_an_encounter_keeps_a_mounts_place_for_that_mount_alone(camp):
    molon = camp["Molon"].id
    camp.do(NewFight(foes={"wolf": 1}, keep_party=True))
    camp.do(Place(Places({molon: (-30, 20)})))
    camp.do(SaveAsEncounter("Den"))
    camp.do(StartPrepared("Den", anyway=True))
    assert camp["Molon"].position == (-30, 20)
    camp.do(RemoveCombatant(molon))
    camp.do(AddCombatants({"sorala": 1}))
    camp.do(StartPrepared("Den", anyway=True))
    assert "Molon" not in here(camp) and camp["Sorala"].position != (-30, 20)
