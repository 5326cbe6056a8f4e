"""Running a note: rewards are given once, and edits and new names lose nothing."""

from contextlib import closing

import pytest

from strikerank.campaign.commands.bestiary import MakeCreature
from strikerank.campaign.commands.command import Stale
from strikerank.campaign.commands.edits import Rename, SetCondition
from strikerank.campaign.commands.encounters import PrepareEncounter
from strikerank.campaign.commands.library import SaveEntry
from strikerank.campaign.commands.lineup import EndFight, NewFight
from strikerank.campaign.commands.note_scenes import GoToScene, HandOutFromNote
from strikerank.campaign.commands.notes import DeleteNote, SaveNote
from strikerank.campaign.commands.roster import SetPresent
from strikerank.campaign.journal import markdown
from strikerank.campaign.note_files import NoteFiles
from strikerank.campaign.note_text import for_players, links_of
from strikerank.campaign.table import GameTable
from strikerank.errors import Refused
from strikerank.packs.library import our_library

TEXT = "# Ford\nOn to [[Mill]].\n# Mill\n[[151 L]] [[item: a torc]] [[Battle Axe]]"


@pytest.fixture
def table(tmp_path):
    with closing(GameTable(tmp_path / "a.strikerank", our_library(), 1)) as table:
        table.do(NewFight({"vasana": 1, "sorala": 1}, {"bandit": 1}))
        table.do(SaveNote("Toll", TEXT, note="a"))
        yield table


def party(table):
    return [each for each in table.state.world.creatures.values() if each.side == "party" and each.is_adventurer]


def reword(table, text, title="Toll"):
    table.do(SaveNote(title, text, note="a", version=table.state.notes["a"].version))


def hand_out(table, label, **fields):
    key = next(each.key for each in links_of(table.state.notes["a"].text) if each.label == label)
    table.do(HandOutFromNote("a", key, **fields))


def test_money_is_shared_once_unless_the_gm_insists_or_undoes_it(table):
    before = [each.sheet.lunars for each in party(table)]
    hand_out(table, "151 L")
    table.undo()
    hand_out(table, "151 L")
    with pytest.raises(Refused, match="already"):
        hand_out(table, "151 L")
    hand_out(table, "151 L", anyway=True)
    assert [each.sheet.lunars - had for each, had in zip(party(table), before, strict=True)] == [152, 150]


def test_items_go_to_the_one_chosen(table):
    for label in ("a torc", "Battle Axe"):
        hand_out(table, label, to=party(table)[1].id)
    assert ["a torc" in each.sheet.kit for each in party(table)] == [False, True]
    assert "Battle Axe" in party(table)[1].sheet.weapon


@pytest.mark.parametrize("added", ["", "# Road\n"])
def test_a_scene_renamed_in_play_keeps_its_place_links_and_what_was_given(table, added):
    table.do(GoToScene("a", "mill"))
    hand_out(table, "151 L")
    table.do(SaveNote("Other", "[[Toll#Mill|there]] [[Mill]]", note="b"))
    reword(table, TEXT.replace("# Mill", f"{added}# Old barn"), "The toll")
    assert (table.state.note_scene.scene, table.state.notes["a"].visited) == ("old-barn", ("old-barn",))
    assert "On to [[Old barn]]." in table.state.notes["a"].text
    assert table.state.notes["b"].text == "[[The toll#Old barn|there]] [[Mill]]"
    with pytest.raises(Refused):
        hand_out(table, "151 L")
    with pytest.raises(Stale):
        table.do(GoToScene("a", "mill"))
    table.do(DeleteNote("a"))
    assert table.state.note_scene is None


def test_a_file_opened_again_keeps_what_was_given(table):
    hand_out(table, "151 L")
    assert "replaced the wording of “Toll”" in NoteFiles({"toll.md": f"{TEXT} More.".encode()}).add_to(table)
    with pytest.raises(Refused):
        hand_out(table, "151 L")


def test_links_follow_a_renamed_creature_and_encounter_but_not_one_foe(table):
    table.do(MakeCreature("bandit", "Thief"))
    table.do(PrepareEncounter("Ambush", {"wolf": 1}))
    reword(table, "[[3 thieves and a wolf|them]] [[thief]] [[Thief lord]] `[[Thief]]` [[Ambush]] [[Bandit]] Thief")
    table.do(Rename(next(iter(table.state.bestiary.creatures)), "Raider"))
    table.do(PrepareEncounter("Trap", {"wolf": 1}, replaces="Ambush"))
    table.do(Rename(next(each.id for each in table.state.world.creatures.values() if each.side == "foes"), "Grim"))
    wanted = "[[3 Raider and a wolf|them]] [[Raider]] [[Thief lord]] `[[Thief]]` [[Trap]] [[Bandit]] Thief"
    assert table.state.notes["a"].text == wanted


def test_a_visit_is_in_the_gms_journal_alone(table):
    for _ in range(2):
        table.do(GoToScene("a", "mill"))
    assert "".join(markdown("", table.journal())).count("## Mill") == 1
    assert "Mill" not in "".join(markdown("", table.journal(heard=True)))


def test_a_renamed_item_keeps_its_link_and_stays_handed_out(table):
    sax = {"name": "Sax", "kind": "melee", "damage": "1D6"}
    table.do(SaveEntry("weapons", sax))
    reword(table, "[[Sax|a knife]]")
    hand_out(table, "a knife")
    table.do(SaveEntry("weapons", sax | {"name": "Long Sax"}, "sax"))
    assert table.state.notes["a"].text == "[[Long Sax|a knife]]"
    with pytest.raises(Refused):
        hand_out(table, "a knife")


def test_markdown_links_follow_a_rename_and_keep_their_suffix(table):
    links = "[a](Toll.md) [b](<in/Toll.md#Mill> 'c') [[Toll.md]] [d](https://example.org/Toll.md) `[e](Toll.md)`"
    table.do(SaveNote("Index", links, note="b"))
    reword(table, TEXT.replace("# Mill", "# Old mill"), "Act 1: Toll")
    assert table.state.notes["b"].text == (
        "[a](Act%201%3A%20Toll.md) [b](Act%201%3A%20Toll.md#Old%20mill 'c') [[Act 1: Toll.md]] "
        "[d](https://example.org/Toll.md) `[e](Toll.md)`"
    )


@pytest.mark.parametrize(
    ("edited", "read"), [("# Room\n> Two", ""), ("# Room\n> New\n# Room\n> One\n# Room\n> Two", "One")]
)
def test_a_scene_is_not_taken_for_its_visited_namesake(table, edited, read):
    reword(table, "# Room\n> One\n# Room\n> Two")
    table.do(GoToScene("a"))
    reword(table, edited)
    assert for_players(table.state.notes["a"]).text == read


def test_a_duel_follows_the_new_name_of_its_foe(table):
    table.do(MakeCreature(template="bandit", name="Duelist"))
    reword(table, "[[Vasana vs Duelist]]")
    table.do(Rename(next(iter(table.state.bestiary.creatures)), "Champion"))
    assert table.state.notes["a"].text == "[[Vasana vs Champion]]"


@pytest.mark.parametrize(
    ("target", "sums"),
    [
        ("2D6x10 L", range(20, 121, 10)),
        ("2d6 × 100 lunars", range(200, 1201, 100)),
        ("D4*1,000L", range(1000, 4001, 1000)),
        ("(1D4+10)x50 L", range(550, 701, 50)),
        ("3D6 L", range(3, 19)),
    ],
)
def test_money_is_rolled_and_shared_once(table, target, sums):
    reword(table, f"[[{target}]] and *more*")
    before = sum(each.sheet.lunars for each in party(table))
    hand_out(table, target)
    assert sum(each.sheet.lunars for each in party(table)) - before in sums
    with pytest.raises(Refused, match="already"):
        hand_out(table, target)


def test_a_sum_that_could_be_read_in_two_ways_is_no_money():
    assert links_of("[[1D6+2x10 L]]")[0].rolled_lunars is None


def duel(table):
    """Vasana fights it, and Sorala sits it out. Returns Sorala's id."""
    vasana, sorala = (each.id for each in party(table))
    table.do(GoToScene("a", "ford"))
    table.do(NewFight(foes={"bandit": 1}, keep_party=True, takes_part=vasana, anyway=True))
    table.do(EndFight("party"))
    return sorala


def test_those_left_out_of_a_duel_share_its_money(table):
    duel(table)
    before = [each.sheet.lunars for each in party(table)]
    hand_out(table, "151 L")
    assert [each.sheet.lunars - had for each, had in zip(party(table), before, strict=True)] == [76, 75]


def test_one_who_is_sent_away_after_a_duel_stays_away(table):
    sorala = duel(table)
    table.do(SetPresent(sorala, on=False))
    table.do(GoToScene("a", "mill"))
    table.do(NewFight(foes={"bandit": 1}, keep_party=True))
    assert sorala not in table.state.fight.members


@pytest.mark.parametrize("how", ["fled", "surrendered"])
def test_an_adventurer_who_gave_up_is_back_for_the_next_scene(table, how):
    vasana, bandit = party(table)[0].id, table.state.fight.members[-1]
    for each in (vasana, bandit):
        table.do(SetCondition(each, how, on=True))
    if table.state.fight.phase != "over":
        table.do(EndFight("party"))
    table.do(GoToScene("a", "mill"))
    assert [table.state.world.creatures[each].withdrawn for each in (vasana, bandit)] == ["", how]


def test_a_link_under_the_heading_of_its_name_follows_the_encounter_and_not_the_scene(table):
    table.do(PrepareEncounter("Lair", {"wolf": 1}))
    reword(table, "# Ford\n[[Lair]]\n# Lair\n[[Lair]]")
    table.do(PrepareEncounter("Den", {"wolf": 1}, replaces="Lair"))
    assert table.state.notes["a"].text == "# Ford\n[[Lair]]\n# Lair\n[[Den]]"
    table.undo()
    reword(table, "# Ford\n[[Lair]]\n# Hall\n[[Lair]]")
    assert table.state.notes["a"].text == "# Ford\n[[Hall]]\n# Hall\n[[Lair]]"
