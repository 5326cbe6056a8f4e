from playwright.sync_api import expect


def step(player, control):
    player.pause()
    player.click(player.page.locator(control).first if control.startswith("#") else control)


def test_a_newcomer_plays_alone_to_an_ending_on_a_small_screen(visit, own_table):
    player = visit(own_table("--seed", "1"), width=390, height=600)
    page = player.page
    player.click("An adventure")
    player.click("The Miller’s Bell")
    page.get_by_text("Choose companions").click()
    page.get_by_label("Hunter is a companion").check()
    player.click("Play it alone")
    expect(page.locator("#undo")).to_be_disabled()
    step(player, "Look at the mud")
    page.locator(".roller input").fill("05")
    step(player, "#turn .primary")
    expect(page.locator("#tale .rule").first).to_contain_text("New rule")
    step(player, "Go in")
    expect(page.locator("#tale h2")).to_be_in_viewport()

    player.click("Adventure")
    player.click("Put it away")
    player.click("Carry on")
    step(player, "Climb to the loft")
    step(player, "Rush it")
    expect(page.locator("#others")).to_have_text("Bandit unhurt")
    expect(page.locator("#side-foes")).to_have_count(0)
    for _ in range(10):
        if page.locator("#another-adventure").count():
            break
        step(player, "#run-on" if page.locator("#run-on").count() else "#turn .primary")
    expect(player.title).to_have_text("A quiet night")
    expect(page.locator("#tale")).to_contain_text("30 L")


def test_one_click_tends_the_wounded_after_an_ordinary_fight(gm):
    gm.line_up({"vasana": 1, "yanioth": 1}, {"bandit": 1}, attackers={})
    vasana = gm.card("Vasana").get_attribute("id").removeprefix("card-")
    gm.command("end-fight")
    gm.command("damage", creature=vasana, points="2", location="Right Leg", ignore_armor="true")
    gm.page.reload()
    gm.click("Tend the wounded")
    expect(gm.card("Vasana").locator(".total")).to_have_text("12/12")
    expect(gm.page.locator("#tend-all")).to_have_count(0)
