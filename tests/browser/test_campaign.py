from playwright.sync_api import expect


def fill(gm, fields):
    for label, value in fields.items():
        (gm.dialog if gm.dialog.count() else gm.main).get_by_label(label, exact=True).fill(value)


def prepare(gm):
    gm.place("Campaign", "Campaigns and backups")
    fill(gm, {"A new one called": "Tuesday <b>night"})
    gm.click("Create it")
    expect(gm.main).to_contain_text("Which rules does your group play?")
    gm.click("Next: gather the party")
    gm.click("Add the five adventurers")
    expect(gm.main.get_by_role("button", name="Add the five")).to_have_count(0)
    gm.place("Library")
    fill(gm, {"Name": "Chief", "Add to its fighting skills": "20"})
    gm.click("Make it")
    gm.follow("Encounters")
    fill(gm, {"Chief among the foes": "1", "Name": "The ford", "Meters apart": "1"})
    gm.click("Save it")


def test_a_prepared_encounter_is_edited_and_a_deletion_undone(gm):
    gm.command("new-campaign", title="Encounters")
    gm.command("prepare-encounter", name="Act 1: the ford", distance=4, hidden="true", **{"foes.wolf": 2})
    gm.page.reload()
    gm.place("Library", "Encounters")
    gm.click("Edit Act 1")
    expect(gm.main.get_by_label("Wolf among the foes", exact=True)).to_have_value("2")
    expect(gm.main.get_by_label("Hidden foes")).to_be_checked()
    fill(gm, {"Bandit among the foes": "1", "Name": "The bridge"})
    gm.click("Save it")
    row = gm.main.locator("li:has([data-odds^=prepared]) > :first-child")
    expect(row).to_have_text("The bridge Wolf ×2 and Bandit. At 4 m.")
    expect(gm.main.get_by_label("Name", exact=True)).to_have_value("")
    gm.click("Delete The bridge")
    expect(row).to_have_count(0)
    gm.click("Undo")
    expect(row).to_contain_text("The bridge")


def test_a_double_click_deletes_one_campaign_and_a_click_brings_it_back(host):
    for _ in range(2):
        host.command("back-up")
    host.go("/campaign/files")
    others = host.main.get_by_text("Delete", exact=True)
    count = others.count()
    # By the second half of a double click, the next row may be under the pointer.
    host.answered(lambda: others.evaluate_all("(all) => all.slice(0, 2).forEach((each) => each.click())"))
    host.click("Bring back")
    expect(others).to_have_count(count)
    expect(host.main.get_by_role("heading", name="Deleted")).to_have_count(0)


def hurt_and_loot(gm):
    """What a fight would do by chance."""
    vasana, chief = (gm.card(name).get_attribute("id").removeprefix("card-") for name in ("Vasana", "Chief"))
    gm.command("damage", creature=vasana, points="2", location="Left Leg", ignore_armor="true")
    gm.command("edit", creature=vasana, figure="Weapons/Broadsword/hit points", value="5")
    gm.command("edit", creature=vasana, figure="Magic/Rune points/", value="1")
    gm.command("damage", creature=chief, points="15", location="Head", ignore_armor="true")
    gm.page.reload()
    if gm.phase != "over":
        gm.command("end-fight", winner="party")
    gm.page.reload()
    gm.open("Chief", "Kit")
    gm.click("Loot everything")
    gm.close()


def test_two_evenings(visit, own_table, tmp_path):
    table = own_table("--seed", "1")
    gm = visit(table)
    prepare(gm)
    gm.click("Start The ford")
    hurt_and_loot(gm)
    gm.place("Campaign", "Campaigns and backups")
    with gm.page.expect_download() as download:
        gm.main.get_by_role("link", name="Download a copy").click()
    copy = tmp_path / download.value.suggested_filename
    download.value.save_as(copy)
    gm.page.close()
    table.kill()

    table.start()
    gm = visit(table)
    for words in ("Chief is wounded", "2 points of damage in the left leg", "spent 2 of 3 Rune points"):
        expect(gm.page.locator("#recap")).to_contain_text(words)
    gm.open("Vasana", "Kit")
    expect(gm.dialog).not_to_contain_text("Loot everything")
    expect(gm.dialog).to_contain_text("Sling ×10")
    fill(gm, {"Price": "8"})
    gm.click("Repair the Broadsword")
    expect(gm.dialog).to_contain_text(f"Purse {20 + 5 - 8} L")
    gm.close()
    gm.click("Next fight")
    gm.dialog.get_by_label("wounds and all").uncheck()
    fill(gm, {"Vasana among the party": "1", "Wolf among the foes": "1"})
    gm.click("Start the fight")
    expect(gm.page.locator(".card")).to_have_count(2)
    expect(gm.card("Vasana").locator(".total")).to_have_text("10/12")

    gm.place("Campaign", "Campaigns and backups")
    gm.main.locator("[type=file]").set_input_files(copy)
    gm.click("Restore it")
    expect(gm.page.locator("h1")).to_contain_text("Tuesday <b>night (uploaded")
    gm.place("Party")
    expect(gm.main.locator("#roster-vasana-1")).to_contain_text("25 L")
