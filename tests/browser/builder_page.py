"""Someone making a character, with a count of their clicks. Going to a box counts as one."""

from playwright.sync_api import expect

PHONE = {"width": 390, "height": 844, "has_touch": True, "is_mobile": True}


class Builder:
    def __init__(self, page, link):
        self.page, self.clicks = page, 1
        page.get_by_role("link", name=link).click()
        page.wait_for_function("() => window.settle")

    def saved(self):
        self.page.wait_for_selector("#builder:not([aria-busy])")

    def click(self, name, within="#builder"):
        self.clicks += 1
        self.page.locator(within).get_by_role("button", name=name).first.click()
        self.saved()

    def box(self, label):
        self.clicks += 1
        return self.page.locator("#questions").get_by_label(label, exact=True).first

    def fill(self, **values):
        for label, value in values.items():
            self.box(label).fill(str(value))
        self.saved()

    def select(self, label, option):
        self.box(label).select_option(option)
        self.saved()

    def choose(self, label, *keys):
        """In a picker, each followed by Enter."""
        self.click(f"Choose: {label}")
        self.page.locator("#search").focus()
        for each in keys:
            self.page.keyboard.type(each)
            self.page.keyboard.press("Enter")
            self.saved()
        self.click("Done")

    def add(self):
        self.clicks += 1
        expect(self.page.locator("#standing")).to_have_text("✓ Ready to play")
        self.page.get_by_role("button", name="Add to the roster").click()
        self.page.wait_for_function("() => document.getElementById('app') && document.readyState === 'complete'")
