"""An encounter, from an empty table to its treasure."""

from playwright.sync_api import expect

CHIEF = "Orlmarth Thunder-Voice of the Greydog <Ярл>"


def test_an_encounter_is_arranged_edited_played_and_paid_for(gm):
    gm.command("new-campaign", title="Scenes")
    gm.command("enroll", name="pregens")
    gm.page.goto(gm.url("/table"))
    gm.click("Arrange an encounter")
    assert gm.address == "/table/arranging"
    gm.click(gm.page.locator("#open-add"))
    gm.dialog.get_by_label("Bandit among the foes", exact=True).fill("2")
    gm.dialog.get_by_label("Wolf among the foes", exact=True).fill("3")
    gm.press("Enter")
    gm.turn.get_by_text("Have some arrive later").click()
    for name in ("Wolf 2", "Wolf 3"):
        gm.turn.get_by_label(name).check()
    gm.turn.get_by_label("Name", exact=True).fill(CHIEF)
    gm.click("Save it")
    expect(gm.turn).to_contain_text("Some are ticked to arrive later")
    gm.click(gm.turn.get_by_role("button", name="Set"))
    expect(gm.turn).to_contain_text("A wave, in round 3: Wolf 2 and Wolf 3")
    gm.turn.get_by_role("button", name="Odds").click()
    expect(gm.dialog).to_contain_text("The party wins")
    gm.close()

    gm.click("Back to the real table")
    expect(gm.page.locator("#side-foes .card")).to_have_count(0)
    gm.click("Carry on arranging")
    gm.turn.get_by_label("Name", exact=True).fill(CHIEF)
    gm.press("Enter")
    assert gm.address == "/library/encounters"

    gm.click(f"Edit {CHIEF}")
    gm.main.get_by_label("Who").select_option(label="Skeleton")
    gm.click("Add the wave")
    gm.main.get_by_label("Bandit 1", exact=True).check()
    gm.main.get_by_label("Dim light").check()
    gm.main.get_by_label("Treasure in Lunars").fill("100")
    gm.main.get_by_label("And things").fill("a toll box")
    gm.click("Save the scene and the foes")
    gm.click(f"Start {CHIEF}")

    staging = gm.page.locator("#staging")
    expect(staging).to_contain_text("Won by bringing down Bandit 1.")
    expect(staging).to_contain_text("Round 3 Wolf ×2")
    gm.click("Bring in Skeleton")
    expect(gm.page.locator("#side-foes .card")).to_have_count(4)
    gm.command("end-fight", winner="party")
    gm.refresh()
    gm.click("Hand it out")
    expect(gm.log.first).to_contain_text("a toll box and 20 L")
    expect(staging).not_to_contain_text("Treasure")


def test_the_table_is_saved_in_two_inputs(gm):
    gm.command("new-campaign", title="Saving")
    gm.command("new-fight", **{"party.vasana": 1, "foes.wolf": 2})
    gm.page.goto(gm.url("/table"))
    gm.click("Save as encounter")
    gm.press("Enter")
    gm.place("Library", "Encounters")
    expect(gm.button("Start Against Wolf ×2")).to_be_visible()
