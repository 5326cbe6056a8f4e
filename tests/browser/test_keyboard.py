from playwright.sync_api import expect


def tab_to(gm, control, key="Tab"):
    for _ in range(100):
        if control.evaluate("(control) => control === document.activeElement"):
            return
        gm.page.keyboard.press(key)
    raise AssertionError(f"{key} never reaches {control}")


def test_a_round_without_the_mouse(gm):
    party = dict.fromkeys(["sorala", "harmast", "vasana"], 1)
    gm.line_up(party, {"bandit": 3}, attackers=dict.fromkeys(party, "Broadsword"))
    gm.press("Enter")
    gm.enter("43 90 3 4")
    expect(gm.title).to_contain_text("Harmast")
    gm.press("Control+z")
    expect(gm.line).to_have_value("43 90 3 4")
    gm.press("Control+y")

    tab_to(gm, gm.button("Change"))
    gm.press("Enter")
    tab_to(gm, gm.button("Drop"), "Shift+Tab")
    gm.press("Enter")
    expect(gm.title).to_contain_text("Vasana")

    tab_to(gm, gm.page.locator("#open-roll"), "Shift+Tab")
    gm.press("Enter")
    gm.page.keyboard.type("Scan")
    gm.press("Enter")
    expect(gm.dialog.locator(".news")).to_contain_text("rolls Scan")
    gm.close()
    expect(gm.line).to_be_focused()

    gm.press("Control+Enter")
    assert gm.phase != "acting"
    expect(gm.turn.locator(".primary")).to_be_focused()


def test_a_mistyped_line_is_refused_once_and_the_complaint_goes_when_it_is_mended(duel):
    duel.line.focus()
    duel.enter("43 7x")
    complaints = duel.turn.locator("p:visible", has_text="is not a roll")
    expect(complaints).to_have_count(1)
    assert duel.overflowing() == []
    duel.line.fill("43 7")
    expect(complaints).to_have_count(0)
