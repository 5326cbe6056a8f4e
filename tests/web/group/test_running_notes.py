"""What a note's links come to, and what of a note reaches a player."""

import json
from html import unescape
from importlib.resources import files

import pytest

from strikerank.packs.library import our_library
from strikerank.web.notes.checking import check_note


def preview(group, text):
    return group.gm.post("/note/preview", {"note": "a", "text": text})


def test_each_kind_of_link_sends_its_command(group):
    group.fight(["vasana"], {"bandit": 1})
    group.gm.do("end-fight")
    group.gm.do("prepare-encounter", name="Ambush", **{"foes.wolf": 2})
    group.gm.do("save-handout", title="Map", text="X")
    group.gm.do("save-entry", table="tables", **{"entry.name": "Marsh finds", "entry.rows": "Reeds\nMud"})
    wanted = {
        "4 bandits": ("new-fight", {"foes.bandit": "4", "keep_party": "true"}),
        "2 elite wolves": ("new-fight", {"foes.elite wolf": "2"}),
        "ambush": ("start-prepared", {"name": "Ambush"}),
        "Scan -20": ("roll-group", {"ability": "Scan", "modifier": "-20"}),
        "secret POW×3": ("roll-group", {"ability": "POW", "multiplier": "3", "secret": "true"}),
        "Grapple": ("roll-group", {"ability": "Grapple"}),
        "roll Broadsword": ("roll-group", {"ability": "Broadsword"}),
        "Air Rune": ("roll-group", {"ability": "Air"}),
        "Speak (Darktongue) +10": ("roll-group", {"ability": "Speak (Darktongue)", "modifier": "10"}),
        "2d6+1": ("roll-dice", {"dice": "2D6+1"}),
        "Marsh finds": ("roll-on-table", {"key": "marsh-finds"}),
        "1,500 L": ("hand-out-from-note", {}),
        "2D6x10 L": ("hand-out-from-note", {}),
        "#Mill": ("go-to-scene", {"scene": "mill"}),
        "pictures/map.png": ("show-handout", {"to": "*"}),
    }
    for target, (command, fields) in wanted.items():
        html = preview(group, f"[[{target}]]\n# Mill")
        ((sent, values),) = html.find(r'(?s)class="note-link.*?hx-post="/do/(.*?)"\s+hx-vals="(.*?)"')
        assert sent == command, target
        assert {key.lower(): each for key, each in json.loads(unescape(values)).items()}.items() >= fields.items()
    assert preview(group, "[[Vasana]] [[wolf]]").find(r"dialog=(\w+):") == ["creature", "stats"]
    assert preview(group, "[[4 bandts]] [[Sca]] [[Zyx]]").find(r'data-to="(?!item)(.*?)"') == ["4 Bandit", "Scan"]
    assert json.loads(group.gm.get("/note/odds?target=12+bandits").html)["word"] == "Hopeless"


def test_html_scripts_and_remote_pictures_stay_text(group):
    text = "<img src=x> ![a](https://example.org/a.png) [b](javascript:x) [c](data:x) [[<img>|<img>]]\n> [!<img>]"
    html = preview(group, text)
    assert "<img" not in html.html
    assert html.find(r'href="(.*?)"') == ["https://example.org/a.png"]


def test_no_byte_of_the_gms_text_reaches_a_player(group):
    group.fight(["vasana"], {"bandit": 1})
    gm, phone, screen = group.gm, group.seat("Vasana"), group.screen()
    text = "# zyx one\n> Deep [[zyx|water]].\nzyx [[5 L|zyx]]\n# zyx two\n> zyx"
    gm.do("save-note", note="a", title="Toll", text=text, shared="true")
    gm.do("go-to-scene", note="a")
    gm.do("show-note", note="a", to="*")
    gm.do("hand-out-from-note", note="a", link="zyx-one/5/1")
    pages = [phone.look(), phone.look("notes"), screen.get("/screen"), gm.get("/journal?for=players")]
    assert [("Deep water." in each.html, "zyx" in each.html) for each in pages] == [(True, False)] * 4
    assert gm.get("/note/file/a").html == text


def test_the_example_has_no_problems():
    path = files("strikerank.web.notes") / "Salt for Greyford.md"
    assert check_note(path, our_library()) == ([], ["The empty cart", "The lime kiln", "Back in Greyford"])


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_check_reads_the_folder_and_names_what_is_missing(tmp_path, newline):
    (tmp_path / "Inn.md").write_text("# Loft")
    (tmp_path / "a.md").write_text("# Ford\n[[Inn#Loft]] [[Inn#Lofy]]\n", newline=newline)
    problem = "Ford: [[Inn#Lofy]]: Nothing is called “Lofy”. Did you mean [[Inn#Loft]]?"
    assert check_note(tmp_path / "a.md", our_library()) == ([problem], ["Ford"])


def test_a_link_says_who_fights_and_follows_renames(group):
    gm = group.gm
    ids = group.fight(["vasana", "sorala", "harmast"], {"wolf": 1})
    gm.do("end-fight")
    gm.do("rename", creature=ids[0], name="Hrolf Ironbeard, Sword of Humakt")
    gm.do("rename", creature=ids[1], name="Hrolf Redhand")

    def start(target):
        (values,) = preview(group, f"[[{target}]]").find(r'(?s)hx-post="/do/new-fight"\s+hx-vals="(.*?)"')
        there = gm.do("new-fight", **json.loads(unescape(values))).creatures
        gm.do("end-fight")
        return [each for each in there if each in ids], len(there)

    assert start("Harmast vs Bandit") == ([ids[2]], 2)
    assert start("Hrolf Ironbeard, Sword of Humakt and hrolf redhand vs. 2 elite wolves") == (ids[:2], 4)
    assert start("1 bandit")[1] == 4
    assert "could be Hrolf Ironbeard, Sword of Humakt or Hrolf Redhand" in preview(group, "[[Hrolf vs wolf]]").html
    assert "only against foes" in preview(group, "[[Harmast vs Hrolf Redhand]]").html
    assert "No adventurer is called “Zyx”" in preview(group, "[[Harmast and Zyx vs wolf]]").html
    assert preview(group, "[[Harmast vs 2 bandts]]").find(r'data-to="(?!item)(.*?)"') == ["Harmast vs 2 Bandit"]
    completed = gm.post("/note/complete", {"note": "a", "text": "", "typed": "Harmast vs band"})
    assert json.loads(completed.html)["targets"][0] == ["Harmast vs Bandit", "fight"]
    assert json.loads(gm.get("/note/odds?target=Harmast+vs+12+bandits").html)["word"] == "Hopeless"

    gm.do("make-creature", template="bandit", name="Humakti Duelist")
    gm.do("save-note", note="a", title="Toll", text="[[Harmast & Hrolf Ironbeard vs Humakti Duelist]]")
    gm.do("rename", creature=ids[2], name="Gunda the Red")
    assert gm.get("/note/file/a").html == "[[Gunda the Red & Hrolf Ironbeard vs Humakti Duelist]]"


def test_a_check_reads_the_foes_of_a_duel(tmp_path):
    (path := tmp_path / "Duel.md").write_text("[[Harmast vs Bandit]] [[Harmast vs Bandt]]")
    (problem,) = check_note(path, our_library())[0]
    assert problem.endswith("Nothing is called “Bandt”. Did you mean [[Harmast vs Bandit]]?")


def test_a_link_under_the_heading_of_its_name_starts_the_encounter_of_that_name(group):
    group.gm.do("prepare-encounter", name="Lair", **{"foes.wolf": 2})
    html = preview(group, "# Ford\n[[Lair]] [[Ford]]\n# Lair\n[[Lair]]")
    assert html.find(r'(?s)class="note-link.*?hx-post="/do/(.*?)"') == ["go-to-scene", "go-to-scene", "start-prepared"]


def test_a_foes_first_name_is_offered_in_full(group):
    group.gm.do("make-creature", template="bandit", name="Varmand Skull-Taker")
    assert "Use “2 Varmand Skull-Taker”" in unescape(preview(group, "[[2 Varmand]]").html)


def test_a_notes_roll_waits_for_real_dice(group):
    vasana, _ = group.fight(["vasana"], {"bandit": 1}, real_dice=True)
    (values,) = preview(group, "[[Scan]]").find(r'(?s)class="note-link.*?hx-vals="(.*?)"')
    group.gm.do("roll-group", **json.loads(unescape(values)))
    group.gm.do("roll-for-players", creature=vasana, roll="01")
    assert "Scan: Vasana a critical (01" in group.log


def test_a_duel_has_no_odds_without_its_duelist(group):
    harmast = group.fight(["harmast", "vasana"], {"wolf": 1})[0]
    group.gm.do("end-fight")
    group.gm.do("prepare-encounter", name="Ring", takes_part=harmast, **{"foes.wolf": 1})
    group.gm.do("set-condition", creature=harmast, name="dead", on="true")
    for target in ("Harmast+vs+wolf", "Ring"):
        odds = json.loads(group.gm.get(f"/note/odds?target={target}").html)
        assert odds["word"] == "No odds" and "Harmast, who cannot be there" in odds["verdict"]


def test_a_link_makes_no_copy_of_one_of_the_party(group):
    group.fight(["harmast", "vasana"], {"wolf": 1})
    group.gm.do("end-fight")
    for target in ("Harmast vs Vasana", "Harmast vs Vasana and 2 wolves", "2 wolves and Vasana"):
        assert "/do/new-fight" not in preview(group, f"[[{target}]]").html
    assert "only against foes" in preview(group, "[[Harmast vs Vasana and 2 wolves]]").html
    assert "/do/new-fight" in preview(group, "[[Harmast vs Sorala]]").html
