"""Writing text and JSON to whatever terminal or pipe is there."""

import codecs
import io
import json
import re
import shutil
import sys
import textwrap

from msgspec import to_builtins

_PLAIN = {"’": "'", "‘": "'", "“": '"', "”": '"', "−": "-", "–": "-", "—": "-", "×": "x", "…": "...", "█": "#"}
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def forgive_encoding() -> None:
    """Where the terminal lacks a character, write its nearest plain one."""
    codecs.register_error("strikerank", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="strikerank")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return "".join(_PLAIN.get(letter, "?") for letter in error.object[error.start : error.end]), error.end


def harmless(text: str) -> str:
    """Text from a pack or an argument must not be able to steer the terminal."""
    return _CONTROL.sub(" ", text)


def say(text: str = "", *, lead: str = "") -> None:
    """On a terminal, a long line wraps under its `lead`. In a pipe it stays one line."""
    text = harmless(text)
    if text and sys.stdout.isatty():
        width = max(len(lead) + 20, shutil.get_terminal_size().columns - 1)
        print(textwrap.fill(text, width, initial_indent=lead, subsequent_indent=" " * len(lead)))
    else:
        print(lead + text)


def complain(text: str) -> None:
    print(f"strikerank: {harmless(text)}", file=sys.stderr)


def emit(document: object) -> None:
    """One line of JSON. It is pure ASCII, so no encoding can spoil it."""
    print(json.dumps(to_builtins(document)), flush=True)
