from pathlib import Path

from playwright.sync_api import expect

BLOCK = (Path(__file__).parents[1] / "formats" / "blocks" / "rows.txt").read_text(encoding="utf-8")


def test_from_a_paste_to_the_first_blow(gm):
    gm.command("new-fight", distance=1, **{"party.vasana": 1, "foes.bandit": 1})
    gm.page.reload()
    gm.click(gm.page.locator("#open-add"))
    gm.click("Paste a stat block")
    gm.dialog.get_by_label("Stat block", exact=True).fill(BLOCK)
    expect(gm.dialog.locator(".unread")).to_contain_text("Whistles badly when nervous")
    skill = gm.dialog.get_by_label("Broadsword skill")
    skill.fill("77")
    with gm.page.expect_response("**/preview"):
        skill.press("Tab")
    gm.dialog.get_by_label("Meters away").fill("0")
    gm.click("Add to the fight")
    expect(gm.page.locator("article", has_text="Ford Warden").first).to_be_visible()
    gm.pause()
    gm.click(gm.page.locator("#run-on"))
    gm.page.goto(gm.page.url + "log")
    expect(gm.page.locator("body")).to_contain_text("Broadsword 77")


def test_a_file_dropped_on_new_fight_can_be_saved_and_picked(gm):
    gm.click(gm.page.locator("#open-new"))
    files = gm.page.evaluate_handle(
        "text => { const held = new DataTransfer(); held.items.add(new File([text], 'warden.txt')); return held; }",
        BLOCK,
    )
    gm.dialog.dispatch_event("drop", {"dataTransfer": files})
    name = gm.dialog.get_by_label("name", exact=True)
    expect(name).to_have_value("Ford Warden")
    name.fill("Bridge Warden")
    gm.click("Save, and pick as foes")
    expect(gm.dialog.locator("[data-picked=foes]")).to_have_text("Foes Bridge Warden")


def test_text_is_still_there_when_the_box_is_closed_by_mistake(gm):
    for typed in (BLOCK, ""):
        gm.click(gm.page.locator("#open-new"))
        gm.click("Paste a stat block")
        if typed:
            gm.dialog.get_by_label("Stat block", exact=True).fill(typed)
        expect(gm.dialog.get_by_label("name", exact=True)).to_have_value("Ford Warden")
        gm.close()
