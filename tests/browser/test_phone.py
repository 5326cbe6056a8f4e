_TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll("dialog, dialog > .body, .turn")]
    .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.id || "page")"""


def test_nothing_scrolls_sideways_on_a_phone(visit, own_table):
    gm = visit(own_table(), 390, 844, has_touch=True)

    def fits(what):
        assert gm.page.evaluate(_TOO_WIDE) == [], what

    fits("the first visit")
    for control in ("Play the sample fight", "Start the round"):
        gm.click(control)
        fits(control)
    for name in ("roll", "scene", "add", "end", "new", "rules"):
        gm.click(gm.page.locator(f"#open-{name}"))
        fits(name)
        gm.close()
    gm.open("Vasana")
    for tab in gm.dialog.locator(".tabs button").all():
        gm.click(tab)
        fits(tab.inner_text())
    gm.click("Edit numbers")
    gm.dialog.get_by_label("Name", exact=True).fill("W" * 80)
    gm.press("Tab")
    gm.close()
    fits("a long name")
    gm.page.get_by_role("link", name="The whole log").click()
    gm.page.wait_for_url("**/log")
    fits("the log")
