from playwright.sync_api import expect


def test_choices_show_their_odds(duel):
    expect(duel.page.get_by_role("table", name="Odds by defense")).to_contain_text("No defense")
    duel.open("Vasana")
    aims = duel.dialog.get_by_role("table", name="Odds by aim")
    expect(aims.locator("[aria-current]")).to_contain_text("Not aimed")
    duel.dialog.get_by_label("Aim at").select_option("Head")
    expect(aims.locator("[aria-current]")).to_contain_text("Head")


def test_balance_fills_in_the_new_fight(gm):
    page, odds = gm.page, gm.page.locator("#odds")
    gm.line_up({"vasana": 1}, {"bandit": 1}, attackers={})
    gm.click(page.locator("#open-new"))
    wolves = page.get_by_label("Wolf among the foes", exact=True)
    wolves.fill("30")
    gm.button("Odds").click()
    odds.get_by_label("risk").fill("15")
    odds.get_by_role("button", name="Balance").click()
    answer = odds.locator("[data-balanced]")
    expect(answer).to_contain_text("Wolf ×", timeout=120_000)
    count = answer.inner_text().partition("×")[2].rstrip(".")
    odds.get_by_role("button", name="Cancel the run").click()
    odds.get_by_role("button", name="Use that many").click()
    expect(odds).to_have_count(0)
    expect(wolves).to_have_value(count)


def test_asking_how_deadly_a_new_fight_is(gm):
    page, odds = gm.page, gm.page.locator("#odds")
    gm.line_up({"vasana": 1}, {"bandit": 1}, attackers={})
    gm.click(page.locator("#open-new"))
    wolves = page.get_by_label("Wolf among the foes", exact=True)
    wolves.fill("3")
    gm.button("Odds").click()
    expect(odds.locator(".verdict")).to_contain_text("the party wins")
    odds.get_by_role("button", name="Try one more foe").click()
    expect(odds.locator(".compared")).to_contain_text("One more Wolf")
    odds.get_by_role("button", name="Cancel").click()
    expect(odds.locator("progress")).to_have_count(0)
    with page.expect_download() as download:
        odds.get_by_role("link", name="Download CSV").click()
    assert "One more Wolf,Wolf 4 dies" in download.value.path().read_text(encoding="utf-8")
    with page.expect_popup() as popup:
        odds.get_by_role("link", name="Read a disastrous one").click()
    expect(popup.value.locator(".log")).to_contain_text("Wolf")
    page.set_viewport_size({"width": 390, "height": 844})
    assert odds.locator(".body").evaluate("(box) => box.scrollWidth <= box.clientWidth")
    odds.get_by_role("button", name="Close").click()
    expect(odds).to_have_count(0)
    expect(wolves).to_have_value("3")
