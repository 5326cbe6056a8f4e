import pytest
from web.client import Client

MAGE = """name = "Mage"
rules = "rq2"
adventurer = true
species = "Human"
calling = "Witch"
characteristics = { POW = 19 }
skills = { "Read/Write Own Language" = 90, "Read/Write Manuscript" = 90 }
"""


@pytest.fixture
def gm(own_table, tmp_path):
    (tmp_path / "pack" / "creatures").mkdir(parents=True)
    (tmp_path / "pack" / "creatures" / "mage.toml").write_text(MAGE)
    return Client(own_table("--pack", str(tmp_path / "pack"))).enter()


def test_the_pages_follow_the_edition_and_the_class(gm):
    assert gm.page("party", "downtime").find("No adventurers yet")
    gm.do("set-edition", rules="rq2")
    gm.do("enroll", name="mage")
    assert gm.page("party", "downtime").find("Mage can become a Wizard")
    page = gm.page("party", "mage-1", "downtime")
    assert page.find("Befuddle 1: 1500 L") and page.find("Silence 1: not allowed") and not page.find('id="research"')
    gm.do("promote", creature="mage-1", element="Air")
    page = gm.page("party", "mage-1", "downtime")
    assert page.find(r"Wizard \(Witch\) of Air") and page.find('hx-post="/do/sacrifice"')

    gm.do("set-edition", rules="rq3")
    gm.do("set-calendar", calendar="plain")
    gm.do("give-check", creature="mage-1", ability="POW")
    assert gm.page("party", "downtime").find("due in 7 days")
    assert gm.page("party", "mage-1", "downtime").find('id="research"')
    assert gm.page("campaign").find("Monday, Week 1, Spring, 1")


def test_an_older_edition_offers_courses_and_checks_only_in_its_own_skills(gm):
    gm.do("set-edition", rules="rq3")
    gm.do("enroll", name="hoplite")
    page = gm.page("party", "hoplite-1", "downtime")
    assert page.find("Shiphandling") and not page.find("Peaceful Cut|Manage Household|Intrigue")
