import re
from urllib.parse import unquote, urlsplit

import pytest
from docs.pages import PAGES, ROOT, spans


def anchors(page):
    """As GitHub makes them from headings."""
    tokens = PAGES[page]
    headings = [tokens[place + 1].content for place, each in enumerate(tokens) if each.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def links(page):
    marked = [each.attrs.get("href") or each.attrs["src"] for _, each in spans(page, "link_open", "image")]
    for link in map(urlsplit, marked + re.findall(r'<img src="(.*?)"', page.read_text(encoding="utf-8"))):
        if not link.scheme:
            yield (page.parent / unquote(link.path)).resolve() if link.path else page, unquote(link.fragment)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    broken = [(to, at) for to, at in links(page) if not to.exists() or (at and at not in anchors(to))]
    assert broken == []


def test_the_readme_lists_every_page():
    assert set(PAGES) - {to for to, _ in links(ROOT / "README.md")} <= {ROOT / "README.md"}


def test_every_picture_is_shown():
    assert set((ROOT / "docs" / "images").glob("[!.]*")) <= {to for page in PAGES for to, _ in links(page)}
