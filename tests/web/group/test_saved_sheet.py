"""The HTML file that a player keeps: what is in it, what is not, and importing it at another table."""

import base64
import json
import re
from html import unescape
from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image
from web.group.people import Group
from web.group.saved import DATA, data_in, readable, saved_by, with_data
from web.maker import Maker

import strikerank
from strikerank.errors import BadInput
from strikerank.formats.entries import entry_of
from strikerank.formats.importing import read_text
from strikerank.packs.library import our_library

ODD = """Þóra </script><b>"x" & 'y' {{ z }} Long-Walker of the Nine Far Hills"""


def entry(group, table, **fields):
    group.gm.do("save-entry", table=table, **{f"entry.{key}": each for key, each in fields.items()})


def rolls_in(page):
    """By name. A weapon's attack comes before its damage."""
    found = [json.loads(unescape(each)) for each in re.findall(r'data-roll="(.*?)"', page)]
    return {each["name"]: each for each in reversed(found)}


def limits(roll):
    return {row["result"]: row["most"] for row in roll["rows"]}


def another_table(group):
    return Group(group.server, f"After {group.gm.get().find('data-campaign=.(.{8})')[0]}")


def first_on_the_roster(group):
    return group.gm.page("party").find(r'href="/party/([\w-]+-\d+)')[0]


def saved_by_gm(group, creature):
    return saved_by(group.gm, f"/saved-sheet?of={creature}")


@pytest.fixture
def vasana(group):
    """She has a cult and a spell of this table's, a spirit, a mount, a wound, a check and notes."""
    vasana, _ = group.fight(["vasana"], {"bandit": 1})
    group.gm.do("end-fight")
    entry(group, "spells", name="Frost Step", magic="spirit", note="Walk on water.")
    entry(group, "spells", name="Tide Song", magic="spirit")
    entry(group, "spells", name="Zyxcurse", magic="spirit", secret="true")
    entry(group, "spells", name="Nobody’s Spell", magic="spirit")
    entry(group, "cults", name="Ferryman", runes="Water", spirit_magic="Tide Song, Zyxcurse")
    for table, key in (("spells", "frost-step"), ("cults", "ferryman")):
        group.gm.do("give-entry", table=table, key=key, creature=vasana)
    group.gm.do(
        "add-companion", creature=vasana, name="Whisper", intelligence=14, power=17, charisma=9, spells="Heal 2"
    )
    group.gm.do("add-companion", creature=vasana, kind="mount", source="bison", name="Thunder")
    group.gm.do("set-notes", creature=vasana, notes="zyxnote")
    group.gm.do("save-note", text="Rain at the ford.", shared="true")
    group.gm.do("save-note", text="zyxjournal")
    group.gm.do("roll-ability", creature=vasana, ability="Scan", roll="11")
    group.gm.do("roll-ability", creature=vasana, ability="Listen", roll="11", secret="true")
    return vasana


def write_notes(phone, text):
    (version,) = phone.look("notes").find('data-version="(.*?)"')
    assert phone.post("/play/notes", {"text": text, "version": version}).status == 200


def test_it_has_the_sheet_the_companions_the_notes_and_the_journal_and_no_secret(group, vasana):
    group.gm.do(
        "add-companion", creature=vasana, kind="bound spirit", name="Zyxspy", intelligence=9, power=9, charisma=9
    )
    (spy,) = set(group.gm.dialog(f"creature:{vasana}:companions").find(r"zyxspy-\d+"))
    group.gm.do("show", creature=spy, shown="hidden")
    phone = group.seat("Vasana")
    write_notes(phone, "I owe the smith\n</script> 20 L")
    page = saved_by(phone)
    shown = ("Frost Step", "Whisper", "Thunder", "Rain at the ford.", "rolls Scan", "smith\n&lt;/script&gt; 20 L")
    assert [each for each in shown if each not in page] == []
    # The players heard of the spirit before it was hidden, and the journal keeps what they heard.
    everything = re.sub(r"<p>Zyxspy is now .*?</p>", "", readable(page))
    assert not re.search(r"(?i)zyx|Nobody’s Spell|rolls Listen", everything)
    data = data_in(page)
    assert data["character"]["checks"] == ["Scan"]
    assert [each["name"] for each in data["definitions"]["spells"]] == ["Frost Step", "Tide Song"]
    assert "smith" not in json.dumps(data)
    tokens = [each.value for client in (phone, group.gm) for each in client.cookies.values() if len(each.value) > 8]
    assert not any(each in everything for each in (*tokens, phone.id, vasana, group.link("join")[6:], "127.0.0.1"))
    assert "smith" not in saved_by_gm(group, vasana)
    assert data_in(saved_by_gm(group, vasana)) == data


def test_nobody_gets_a_foes_or_anothers(group):
    _, sorala, bandit = group.fight(["vasana", "sorala"], {"bandit": 1})
    assert data_in(saved_by(group.seat("Vasana"), f"/make/saved-sheet?of={sorala}"))["character"]["name"] == "Vasana"
    assert group.newcomer().get("/make/saved-sheet").status == 404
    assert [group.gm.get(f"/saved-sheet?of={each}").status for each in (bandit, "nobody", "")] == [404] * 3


def test_a_seat_that_changes_adventurer_saves_the_one_that_it_has_now(group):
    _, sorala, _ = group.fight(["vasana", "sorala"], {"bandit": 1})
    phone = group.seat("Vasana")
    write_notes(phone, "A clue")
    group.gm.do("reassign", seat=group.seats[0], creature=sorala)
    page = saved_by(phone)
    assert (data_in(page)["character"]["name"], "A clue" in page) == ("Sorala", True)


def test_another_table_gets_the_same_character_and_one_undo_takes_it_all_back(group, vasana):
    picture = BytesIO()
    Image.new("RGB", (40, 60), "teal").save(picture, "PNG")
    data = data_in(page := saved_by(group.seat("Vasana")))
    data["character"]["portrait"] = base64.b64encode(picture.getvalue()).decode()
    other = another_table(group)
    preview = other.gm.post("/preview", {"text": page}).html
    assert all(each in preview for each in ("the spell Frost Step", "the cult Ferryman", "the mount Thunder"))
    other.gm.do("import-creatures", text=with_data(page, data), to="roster")
    again = saved_by(other.seat("Vasana"))
    now = data_in(again)
    assert Image.open(BytesIO(base64.b64decode(now["character"].pop("portrait")))).size == (40, 60)
    assert now == data_in(page)
    assert rolls_in(again) == rolls_in(page)
    other.gm.do("undo")
    assert "Frost Step" not in other.gm.get("/library/spells").html


def test_a_tables_own_version_of_a_spell_is_kept_and_a_second_import_adds_no_entries(group, vasana):
    page, other = saved_by_gm(group, vasana), another_table(group)
    entry(other, "spells", name="Frost Step", magic="spirit", note="Chills a drink.")
    assert "another version of the spell Frost Step" in other.gm.post("/preview", {"text": page}).html
    for to in ("roster", "roster", "bestiary"):
        other.gm.do("import-creatures", text=page, to=to)
    other.fight(["sorala"], {"wolf": 1})
    assert "Whisper" in other.gm.do("import-creatures", text=page, to="foes").html
    spells = data_in(saved_by_gm(other, first_on_the_roster(other)))["definitions"]["spells"]
    assert [(each["name"], each.get("note", "")) for each in spells] == [
        ("Frost Step", "Chills a drink."),
        ("Tide Song", ""),
    ]


def test_a_player_brings_one_and_the_gm_approves_it(group, vasana):
    page, other = saved_by_gm(group, vasana), another_table(group)
    phone = other.newcomer()
    Maker(phone, "/make").act("open", page)
    assert "is waiting for the GM" in phone.get("/make/waiting").html
    roster = other.gm.page("party")
    (owner,) = roster.find(r'id="paper-(\w+)"')
    (seen,) = re.findall(r'"seen": ?"(\w+)"', unescape(roster.html))
    assert "has changed" in other.gm.post("/do/return-character", {"owner": owner, "seen": "an earlier one"}).problem
    other.gm.do("return-character", owner=owner, seen=seen)
    assert "sent your character back" in phone.get("/make/waiting").html
    Maker(phone, "/make").act("open", page)
    sheet = other.gm.page("party", "new", owner)
    assert "the spell Frost Step" in sheet.html
    other.gm.do("approve-character", owner=owner, seen=seen)
    assert phone.get("/make/waiting").headers["Location"] == "/play"
    assert data_in(saved_by(phone)) == data_in(page)
    Maker(phone, "/make").act("open", page)
    assert "already added 1 character" in other.gm.page("party").html


def test_the_command_line_reads_one_with_its_spells(group, vasana, tmp_path):
    (path := tmp_path / "vasana.html").write_text(saved_by_gm(group, vasana), encoding="utf-8")
    shown = strikerank.describe(path)
    assert (shown["name"], shown["undefined_spells"], shown["unread"]) == ("Vasana", [], [])
    assert "Frost Step" in shown["spirit_magic"]
    assert strikerank.run_fight([path], ["wolf"], seed=1).winner


def test_the_dead_and_oddly_named_can_be_saved_and_arrive_alive(group):
    vasana, _ = group.fight(["vasana"], {"bandit": 1})
    phone = group.seat("Vasana")
    group.gm.do("rename", creature=vasana, name=ODD)
    group.gm.do("set-condition", creature=vasana, name="dead", on="true")
    page = saved_by(phone)
    assert (page.count("</script>"), '<b>"x"' in page, 'class="dead"' in page) == (1, False, True)
    (reading,) = read_text(page, our_library())
    assert (reading.sheet.name, reading.account.unread) == (ODD, [f"{ODD} arrives alive and unhurt. When saved: dead."])


@pytest.mark.parametrize("name", ["vasana", "yanioth", "harmast", "vostor", "sorala"])
def test_each_ready_made_adventurer_comes_back_the_same(group, name):
    creature, _ = group.fight([name], {"bandit": 1})
    library = our_library()
    (reading,) = read_text(saved_by_gm(group, creature), library)
    was = library.creature(name).but(note="", page=None)
    assert replace(entry_of(reading.sheet, library.content), spirits=()) == entry_of(was, library.content)


@pytest.mark.parametrize(
    ("rules", "options", "worse"),
    [
        # A special rolls the whole line twice, and a critical does the line's maximum (p14).
        ("quickstart", [], {"Special": "2D8+2+2D4", "Critical": "13"}),
        ("quickstart", ["double-criticals"], {"Special": "2D8+2+2D4", "Critical": "26"}),
        # A slash rolls the weapon twice and the bonus once, and a critical does the maximum of that.
        ("rqg", [], {"Special": "2D8+2+1D4", "Critical": "22"}),
        # Only an impale does more on a special. A critical is the weapon's maximum and a rolled bonus.
        ("rq3", [], {"Critical": "9+1D4"}),
        ("rq2", [], {}),
    ],
)
def test_rolls_follow_the_edition_and_house_rules(group, rules, options, worse):
    vasana, _ = group.fight(["vasana"], {"bandit": 1})
    group.gm.do("end-fight")
    group.edit(vasana, "skill/Scan", 55)
    group.gm.do("set-edition", rules=rules, anyway="true")
    for option in options:
        group.gm.do("set-options", options=option)
    rolls = rolls_in(page := saved_by_gm(group, vasana))
    assert limits(rolls["Scan"]) == {"critical": 3, "special": 11, "success": 55, "failure": 98, "fumble": 100}
    assert {each["name"]: each["detail"] for each in rolls["Broadsword"]["then"]} == {"Damage": "1D8+1+1D4"} | worse
    assert ("House rules:" in page) == bool(options)


def test_a_file_that_is_damaged_newer_or_too_large_is_refused_with_the_reason(group, vasana):
    page = saved_by_gm(group, vasana)
    data, at = data_in(page), DATA.search(page).start()
    refusals = {
        page[: at + 400]: "damaged or cut short",
        f"{page[:at]}!{page[at:]}": "damaged or cut short",
        with_data(page, [1]): "damaged or cut short",
        with_data(page, {"version": 2, "other": 1}): "newer strikerank",
        with_data(page, data | {"other": 1}): "no key called 'other'",
        with_data(page, data | {"other": "x" * 700_000}): "at most 700,000 bytes",
        f'<meta data-strikerank-character="{DATA.search(page)[0]}">' * 41: "At most 40",
    }
    for text, reason in refusals.items():
        with pytest.raises(BadInput, match=reason):
            read_text(text, our_library())


def test_several_files_dropped_together_are_all_accounted_for(group, vasana):
    page = saved_by_gm(group, vasana)
    first, second = read_text(f"{page}\n\nGuard STR 12 CON 12 SIZ 12\n\n{page}", our_library())
    assert (first.sheet.name, second.sheet.name) == ("Vasana", "Vasana B")
    assert first.account.unread == ["Guard STR 12 CON 12 SIZ 12"]


def test_an_untrained_skill_can_be_rolled_at_its_base(group):
    (vasana, _) = group.fight(["vasana"], {"wolf": 1})
    sheet, rolls = our_library().named("vasana"), rolls_in(saved_by_gm(group, vasana))
    assert "Swim" not in sheet.skills
    assert rolls["Swim"]["detail"] == "15%"
    assert "Read/Write" not in rolls
