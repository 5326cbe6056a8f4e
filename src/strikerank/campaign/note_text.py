"""Reading a note's Markdown: its scenes, what is read aloud, and its links. Any text is valid."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from msgspec.structs import replace

from strikerank.campaign.note_secrets import (
    CALLOUT,
    body_of,
    is_read_aloud,
    with_quotations_closed,
    without_asides,
    without_targets,
)
from strikerank.campaign.notes import MAX_NOTES, Note, version_of
from strikerank.dice.expression import Expression, parse, plain_dashes
from strikerank.model.names import slug

LINK = re.compile(r"(?P<embed>!?)\[\[(?P<target>[^\[\]|\n]{1,200}?)(?:\\?\|(?P<words>[^\[\]\n]{0,300}))?\]\]")
ADDRESS = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)
_MARKED_UP = re.compile(r"^[ \t]*+(?:(?:[-*+]|\d++[.)])[ \t]++)*(?:>|#{1,6}\s)", re.MULTILINE)
_MONEY = re.compile(r"([0-9]{1,7}|[0-9]{1,3},[0-9]{3})\s*(?:l|lunars?)", re.IGNORECASE)
_DIE = r"[0-9]*d(?:[0-9]+|%)"
_DICE = rf"{_DIE}(?: ?[+-] ?(?:{_DIE}|[0-9]+))*"
# A sum is multiplied only in brackets, as 1D6+2x10 could be read in two ways.
_ROLLED_MONEY = re.compile(
    rf"(?:({_DICE})|(?:({_DIE})|\(({_DICE})\)) ?[x×*] ?([1-9][0-9]{{0,3}}|[1-9],[0-9]{{3}})) ?(?:l|lunars?)",
    re.IGNORECASE,
)
_ITEM = re.compile(r"item:\s*(\S.*)", re.IGNORECASE)


class Link(NamedTuple):
    target: str
    words: str = ""
    embed: bool = False
    key: str = ""  # its scene, its target, and which of that scene's links to it this is

    @property
    def names_its_scene(self) -> bool:
        """Whether its target is the heading that it stands under. It then means anything else of that name."""
        return bool(self.key) and "#" not in self.target and slug(self.target) == self.key.partition("/")[0]

    @property
    def label(self) -> str:
        return self.words or self.thing or self.target.removeprefix("#").replace("#", " › ")

    @property
    def lunars(self) -> int:
        return int(found[1].replace(",", "")) if (found := _MONEY.fullmatch(self.target)) else 0

    @property
    def rolled_lunars(self) -> tuple[Expression, int] | None:
        """The dice, and the Lunars for each point that they show."""
        if not (found := _ROLLED_MONEY.fullmatch(plain_dashes(self.target))):
            return None
        return parse(found[1] or found[2] or found[3]), int((found[4] or "1").replace(",", ""))

    @property
    def thing(self) -> str:
        return found[1] if (found := _ITEM.fullmatch(self.target)) else ""


class Scene(NamedTuple):
    """A heading and what follows it. What comes before the first heading is a scene with no key or title."""

    key: str
    title: str
    tokens: list[Token]
    links: list[Link]
    passages: dict[str, str]  # what is read aloud, as plain text, by a hash of it


def _wiki_link(state: StateInline, silent: bool) -> bool:
    found = LINK.match(state.src, state.pos, state.posMax)
    if not found or not found["target"].strip():
        return False
    if not silent:
        # After an embedded picture, the bar is followed by its size.
        words = "" if found["embed"] else (found["words"] or "").strip()
        state.push("note_link", "", 0).meta["link"] = Link(
            " ".join(found["target"].split()), words, bool(found["embed"])
        )
    state.pos = found.end()
    return True


def markdown() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])
    parser.inline.ruler.before("link", "note_link", _wiki_link)
    # It would swallow a line such as "[Guard]: Halt", or the mark of "> [!secret]: Poison".
    return parser.disable("reference")


_PARSER = markdown()


def _inline(tokens: Sequence[Token]) -> Iterator[Token]:
    """A Markdown link to a file becomes a link like any other. Only web addresses stay, and no picture is fetched."""
    rest = iter(tokens)
    for token in rest:
        if token.type not in ("image", "link_open"):
            yield token
            continue
        embed, address = token.type == "image", str(token.attrs.get("src") or token.attrs.get("href") or "")
        inner = [Token("text", "", 0, content=token.content or "Picture")] if embed else []
        while not embed and (each := next(rest)).type != "link_close":
            inner += [Token("text", "", 0, content=_words([each]) or each.content)]
        if address.lower().startswith(("http://", "https://")):
            yield Token("link_open", "a", 1, attrs={"href": address, "rel": "noreferrer", "target": "_blank"})
            yield from (*inner, Token("link_close", "a", -1))
        elif ADDRESS.match(address) or not address:
            yield from inner
        else:
            link = Link(unquote(address), "" if embed else _words(inner), embed)
            yield Token("note_link", "", 0, meta={"link": link})


def _words(tokens: Sequence[Token]) -> str:
    def said(token: Token) -> str:
        if token.type == "note_link":
            return "" if token.meta["link"].embed else str(token.meta["link"].label)
        return "\n" if token.type.endswith("break") else token.content

    return "".join(map(said, tokens))


def _mark_callouts(tokens: list[Token]) -> None:
    """`> [!secret] Title` is the GM's own, unless its kind is one that is read aloud."""
    marks = [each for each in tokens if each.content or each.type.startswith("blockquote")]
    for quote, first in pairwise(marks):
        if quote.type == "blockquote_open" and first.children and (found := CALLOUT.match(first.content)):
            quote.meta["callout"] = "" if is_read_aloud(found[1]) else found[1]
            first.content = first.content[found.end() :].lstrip()
            first.children = _PARSER.parseInline(first.content)[0].children


def _as_read_aloud(paragraphs: list[str]) -> str:
    """An aside may run over several of them."""
    shown = without_asides("\n\n".join(paragraphs)).split("\n\n")
    words = (_words(list(_inline(_PARSER.parseInline(each)[0].children or ()))).strip() for each in shown)
    return without_targets("\n\n".join(filter(None, words)))


def _passages(tokens: list[Token]) -> dict[str, str]:
    """Marks the end of each quotation that is read aloud with its key."""
    passages: dict[str, str] = {}
    lines: list[str] = []
    aloud: list[bool] = []  # for each quotation that is open
    for token in tokens:
        if token.type == "blockquote_open":
            aloud.append(not token.meta.get("callout"))
        elif token.type == "blockquote_close":
            aloud.pop()
            if not aloud:
                if text := _as_read_aloud(lines):
                    token.meta["passage"] = version_of(text)
                    passages[version_of(text)] = text
                lines = []
        # Code with a language is some plugin's.
        elif aloud and all(aloud) and token.content and not token.info.strip():
            lines.append(token.content)
    return passages


def _scene(key: str, title: str, tokens: list[Token]) -> Scene:
    links, seen = [], Counter[str]()
    for token in (each for block in tokens for each in block.children or () if each.type == "note_link"):
        link = token.meta["link"]
        name = str(link.lunars) if link.lunars else slug(link.target)
        seen[name] += 1
        token.meta["link"] = link._replace(key=f"{key}/{name}/{seen[name]}")
        links.append(token.meta["link"])
    return Scene(key, title, tokens, links, _passages(tokens))


@lru_cache(maxsize=64)
def scenes_of(text: str) -> dict[str, Scene]:
    """By key, in order. There is always one. The result is shared, so change nothing in it."""
    tokens = _PARSER.parse("\n".join(with_quotations_closed(body_of(text))))
    _mark_callouts(tokens)
    parts: list[tuple[str, str, list[Token]]] = [("", "", [])]
    seen, rest = Counter[str](), iter(tokens)
    for token in tokens:
        token.children = list(_inline(token.children)) if token.children else None
        token.attrs.pop("style", None)  # a column's alignment, which the pages' security policy forbids
    for token in rest:
        if token.type != "heading_open" or token.level:
            parts[-1][2].append(token)
            continue
        title, _ = " ".join(_words(next(rest).children or []).split()), next(rest)
        name = slug(title)[:100] or "scene"
        seen[name] += 1
        parts.append((name if seen[name] == 1 else f"{name}~{seen[name]}", title or "Untitled", []))
    return {part[0]: _scene(*part) for part in parts if part[0] or part[2] or len(parts) == 1}


def links_of(text: str) -> list[Link]:
    return [link for scene in scenes_of(text).values() for link in scene.links]


def is_a_message(text: str) -> bool:
    """Whether it has neither headings nor quotations, and so nothing that says which part is the GM's own.

    Those in code count, or a whole adventure that was pasted with an indent would be one.
    """
    return not _MARKED_UP.search(body_of(text)) and all(
        not scene.key and all(each.type != "blockquote_open" for each in scene.tokens)
        for scene in scenes_of(text).values()
    )


@lru_cache(maxsize=MAX_NOTES)  # each phone's page asks for every shared note
def for_players(note: Note) -> Note:
    """All of a message. Of any other note, what is read aloud before its first heading and in the scenes visited."""
    if is_a_message(note.text):
        shown = without_asides(body_of(note.text))
        text = without_targets(LINK.sub(lambda link: Link(link["target"], link["words"]).label, shown))
    else:
        reached = (each for each in scenes_of(note.text).values() if each.key in ("", *note.visited))
        text = "\n\n".join(passage for scene in reached for passage in scene.passages.values())
    return replace(note, text=text)
