"""What every command has. A command is plain data, so a page or a script can send one."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from strikerank.campaign.context import CommandContext
from strikerank.errors import StrikerankError

Text = Annotated[str, Meta(max_length=200)]
Amount = Annotated[int, Meta(ge=-10_000, le=10_000)]


class Stale(StrikerankError):
    """An answer to a question that has closed."""


class TableCommand(Struct, frozen=True, kw_only=True):
    question: int | None = None  # if given, the command is refused once that question has closed
    anyway: bool = False  # the GM overrules a refusal

    label: ClassVar[str] = ""  # for the undo button, if its entry in the log will not do
    closes_question: ClassVar[bool] = False
    takes_the_line: ClassVar[bool] = False  # it carries whatever dice the GM has typed
    is_an_answer: ClassVar[bool] = False  # it is a player's reply to what the table is waiting for
    picture_side: ClassVar[int] = 0  # if its `picture` is an upload, the longest side that is kept
    keeps_blanks: ClassVar[bool] = False  # a blank box of one of its tables is not a 0
    own_chances: ClassVar[bool] = False  # the chances of its rolls are made of nobody's figures but the roller's
    backstage: ClassVar[bool] = False  # players hear nothing of it

    def apply(self, context: CommandContext) -> None:
        raise NotImplementedError
