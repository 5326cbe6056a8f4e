"""Text without its markup, from which each reader takes what it understands. What is left is unread."""

import html
import re
from collections.abc import Iterator

from strikerank.dice.expression import plain_dashes

# Stands for each character that has been taken.
GONE = "\0"

# Every repeat in these patterns is bounded, which keeps reading linear in the length of the text.
_DIE = r"\d{0,3}d(?:\d{1,3}|%)(?![\d])"
# A dash between spaces is more often an empty cell than a minus: "1D4 - 12".
# Nor does a term begin a range of rolls ("01-04", unlike "+1-1D4") or half a damage bonus ("+1/2db").
_TERM = rf" ?[+-] ?{_DIE}|(?: ?\+ ?|-)\d{{1,3}}(?![\d%]|-\d(?!d\d)|[/⁄]2 ?d[bm]\b)| - ?[12](?![\d%/])"
DICE = rf"(?<![a-z\d])(?:\d{{1,2}}\+)?{_DIE}(?:{_TERM}){{0,8}}"
RATING = r"\d{1,3}(?!\d) ?%"

_BBCODE = r"[bius]|c|code|pre|tt|quote|size|colou?r|font|center|left|url|spoiler|indent|hr"
_MARKUP = [
    (re.compile(pattern, re.I), plain)
    for pattern, plain in (
        (r"\u00ad ?\n", ""),
        (r"[\u00ad\u200b-\u200f\u2060\ufeff]|\x1b\[[\d;]{0,20}m", ""),
        (r"[\x00-\x09\x0e-\x1f\x7f-\x9f☐☑☒□✔•·●▪■◆†‡]", " "),
        (r"</(?:tr|p|div|li|h\d)>|<br ?/?>|\[/tr\]", "\n"),
        (r"\[(?: {0,3}|[x✓]|/?(?:t[dhr]|table|list|li|\*))\]", " "),
        (r"</?(?:t[dhr]|table|tbody|thead|p|div|li|ul|h\d)\b[^<>\n]{0,200}>", " "),
        (rf"\[/?(?:{_BBCODE})(?:=[^\]\n]{{0,200}})?\]", ""),
        (r"</?(?:[biu]|em|strong|span|pre|code|font|a)\b[^<>\n]{0,200}>", ""),
        (r"\[([^\[\]\n]{1,80})\]\([^()\s]{1,200}\)", r"\1"),
        (r"  +", " "),
        (r"\n ?(?:>+ ?|[-+*] (?=[^\d\s-]|[12]H))", "\n"),
        # Empty cells become dashes, and a table's rules go.
        (r"\*(?<=[\d%] \*)(?=\s)", "-"),
        (r"\|(?<=[\d%] \|)(?= \|.{0,80}\d)", "| -"),
        (r"[*`_]", ""),
        (r"==+|\.\.\.+|:?---+:?|[|│]", " "),
        (r"--", "-"),
        (r"  +", " "),
        (r"\b([01]?\d) - (?=[012]?\d\b(?![%/]))(?<![d+]\d - )(?<![d+]\d\d - )(?<![\d%] \d - )(?<![%] \d\d - )", r"\1-"),
        (r"(?<=[\d%]) ?/ ?(?=\d)", "/"),
        (r"(d\d{1,3}(?:[+-]\d\d?)?) plus (?=\d\d?d\d)", r"\1+"),
        (
            r"(d\d{1,3}(?:[+-]\d\d?)?) ?(?:\+|plus) ?(?:damage|dmg\.?) (?:bonus|mod(?:ifier)?)(?![ :]{0,2}[+\d-])",
            r"\1+db",
        ),
    )
]
# A PDF hyphenates at the end of a line.
_BROKEN_WORD = re.compile(r"\b([^\W\d]{2,20})-\n(?=[a-z]{2})")


def plain_text(text: str) -> str:
    # int() refuses the digits of an endless entity.
    text = html.unescape(re.sub(r"&#(?=\d{8})", "", text))
    text = "\n".join(["", *plain_dashes(text).splitlines(), ""])
    for pattern, replacement in _MARKUP:
        text = pattern.sub(replacement, text)
    text = _BROKEN_WORD.sub(_mended, text.replace(" \n", "\n").replace("\n ", "\n"))
    return re.sub(r"\n\n\n+", "\n\n", text).strip()


def _mended(broken: re.Match[str]) -> str:
    return broken[1] + ("-" if broken[1].lower() in ("one", "two", "half") else "")


def words(text: str) -> str:
    """On one line, without the punctuation around it."""
    return " ".join(text.replace(GONE, " ").split()).strip(" .,;:#-")


def titled(name: str) -> str:
    """A name that is all in one case gets its capitals."""
    if not (name.isupper() or name.islower()):
        return name
    return re.sub(r"[^\W\d_]+(?:['’][^\W\d_]+)?", lambda found: found[0].capitalize(), name)


class Page:
    def __init__(self, text: str) -> None:
        self.whole = text
        self._left = list(text)
        self._text: str | None = text

    @property
    def text(self) -> str:
        if self._text is None:
            self._text = "".join(self._left)
        return self._text

    def take(self, start: int, end: int) -> None:
        self._left[start:end] = ["\n" if each == "\n" else GONE for each in self._left[start:end]]
        self._text = None

    def take_all(self, pattern: str) -> Iterator[re.Match[str]]:
        for found in re.finditer(pattern, self.text, re.I | re.M):
            self.take(*found.span())
            yield found

    def take_first(self, pattern: str) -> re.Match[str] | None:
        return next(self.take_all(pattern), None)

    def discard(self, pattern: str) -> None:
        list(self.take_all(pattern))

    def unread(self) -> list[str]:
        """Each line of which nothing was understood, and the remains of the others."""
        lines = []
        for line in self.text.split("\n"):
            parts = [words(part) for part in re.split(f"{GONE}+", line) if re.search(r"[^\W_]", part)]
            if parts:
                lines.append(" … ".join(parts) if GONE in line else line)
        return lines
