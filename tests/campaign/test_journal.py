from html import escape

import pytest
from markdown_it import MarkdownIt

from strikerank.campaign.commands.care import Damage
from strikerank.campaign.commands.edits import Edit
from strikerank.campaign.commands.lineup import EndFight
from strikerank.campaign.commands.notes import SaveNote
from strikerank.campaign.journal import markdown, recap
from strikerank.campaign.notes import Note
from strikerank.model.events import Entry, Told, Wounded
from strikerank.model.parts import Part
from strikerank.rules.context import who

READER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> &amp;",
        "![a](b.png) [c](d) <ef:gh>",
        "*a* __b__ `c` ~~d~~ \\",
        "# Heading #",
        "1. first",
        "- - -",
        "> one\n\n    two\n===\na | b\n-|-",
        '"Ingvi’s" 龍',
    ],
)
def test_what_people_write_stays_text(text):
    written = "".join(markdown(text, [Entry((Told(None, text, "note"),), heading=text)]))
    words = escape(" ".join(text.split()))
    assert READER.render(written) == f"<h1>{words}</h1>\n<h2>{words}</h2>\n<ul>\n<li>{words}</li>\n</ul>\n"


def test_a_note_keeps_its_lines_and_stays_text():
    note = Note("a", "<b> #", "    *one*\n===\n- two\n\n\n1. [three](x)\n", shared=True, calendar="plain", day=365)
    assert READER.render("".join(markdown("T", [], [note]))) == (
        "<h1>T</h1>\n<h2>Notes</h2>\n<h3>&lt;b&gt; #</h3>\n<p><em>Tuesday, Week 1, Spring, 1</em></p>\n"
        "<p>*one*<br />\n===<br />\n- two</p>\n<p>1. [three](x)</p>\n"
    )


def test_a_bare_address_is_broken_up_for_readers_that_would_link_it():
    assert "".join(markdown("http://a www.b c@d", [])) == "# http\\://a www\\.b c\\@d\n"


def test_the_journal_is_in_order_and_leaves_out_what_was_undone(duel):
    duel.type("43 71 3 4")
    duel.do(SaveNote("A slip of the pen."))
    duel.table.undo()
    duel.do(EndFight("party"))
    duel.do(SaveNote("He had a map."))
    text = "".join(markdown("Ford", duel.table.journal(), duel.state.notes.values()))
    places = [text.index(each) for each in ("# Ford", "## Against Bandit", "### Round 1", "right leg", "(Secret) He")]
    assert places == sorted(places)
    assert "slip" not in text


def test_the_recap_has_the_blows_the_wounds_and_the_rune_points(duel):
    duel.type("43 71 3 4")
    duel.do(Edit(duel["Vasana"].id, "Magic/Rune points/", "1"))
    duel.do(Damage(duel["Vasana"].id, "2", "Left Leg", ignore_armor=True))
    assert not duel.table.just_opened
    duel.reopen()
    assert duel.table.just_opened
    told = recap(duel.state, list(duel.table.journal(heard=True))).sections
    assert told["Memorable blows"][0].startswith("Vasana’s Broadsword hits Bandit")
    assert not any(letter.isdigit() for letter in told["Memorable blows"][0])
    assert told["Unhealed wounds"] == ["Vasana still has 2 points of damage in the left leg."]
    assert told["Rune points spent"] == ["Vasana has spent 2 of 3 Rune points."]
    duel["Vasana"].dead = True
    assert recap(duel.state, []).sections == {"The dead": ["Vasana is dead."]}


def test_bleeding_is_no_memorable_blow(duel):
    bleeding = Wounded(who(duel["Vasana"]), "", (Part("bleeding", 1),), 1, 11, "bleeding")
    assert recap(duel.state, [Entry((bleeding,), round=2)]).blows == []
