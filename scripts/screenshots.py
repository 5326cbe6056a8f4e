"""Make the pictures in docs/images from a seeded table.

Run it with the Python that check.py sets up: `.venv/bin/python -m scripts.screenshots`.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, expect, sync_playwright

from scripts import chromium
from scripts.environment import ROOT

IMAGES = ROOT / "docs" / "images"
SEED = 3
_PAUSE = 450  # milliseconds: a control ignores a second tap within 400


@contextmanager
def _table() -> Iterator[str]:
    command = [sys.executable, "-m", "strikerank", "table", "--no-browser", "--json", "--port=0", f"--seed={SEED}"]
    with (
        TemporaryDirectory() as home,
        subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | {"STRIKERANK_HOME": home}) as server,
    ):
        try:
            assert server.stdout
            yield json.loads(server.stdout.readline())["url"]
        finally:
            server.kill()


def _click(page: Page, selector: str) -> None:
    with page.expect_response(lambda response: response.ok):
        page.locator(selector).first.click()
    page.wait_for_timeout(_PAUSE)


def _save(page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    page.screenshot(path=IMAGES / f"{name}.png")


def _play(page: Page) -> None:
    _click(page, ".encounter.primary")
    # Until there are some wounds to show.
    while page.locator(".body .hurt").count() < 3:
        _click(page, "#run-on")
    page.emulate_media(color_scheme="dark")
    _save(page, "intents")
    page.emulate_media(color_scheme="light")
    for side in ("party", "foes"):
        _click(page, f"#side-{side} >> text=Real dice")
    while not page.locator(".slots >> text=location").count():
        _click(page, "#turn .primary")
    page.keyboard.type("23 71 12")
    expect(page.locator(".came")).to_have_count(3)
    _save(page, "table")


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with _table() as link, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium.obtain(Path(sys.executable)))
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(link)
        _play(page)


if __name__ == "__main__":
    main()
