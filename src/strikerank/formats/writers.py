"""The formats that a creature can be exported to."""

from collections.abc import Callable
from dataclasses import dataclass

from strikerank.formats import toml
from strikerank.formats.foundry import writer as foundry
from strikerank.formats.statblock import writer as statblock
from strikerank.model.content import Content
from strikerank.model.sheet import Sheet


@dataclass(frozen=True)
class Writer:
    suffix: str
    media_type: str
    write: Callable[[Sheet, Content], str | bytes]
    left_out: Callable[[Sheet], list[str]] = lambda sheet: []

    def file(self, sheet: Sheet, content: Content) -> bytes:
        written = self.write(sheet, content)
        return written.encode() if isinstance(written, str) else written


WRITERS = {
    "toml": Writer(".toml", "application/toml", toml.write),
    "statblock": Writer(".txt", "text/plain; charset=utf-8", statblock.write, statblock.left_out),
    "foundry": Writer(".json", "application/json", foundry.write, foundry.left_out),
}
