"""Real dice for the rolls that a command's form has no box for, such as each First Aid roll in tending the wounded.

The command stops at the first such roll and changes nothing. It is sent again with the answer, and gets further.
"""

from collections import Counter
from collections.abc import Container, Mapping

from msgspec import Struct

from strikerank.campaign.players.seats import sign
from strikerank.campaign.state import Answers
from strikerank.dice.asking import Answer, read_roll, roll_key, roller_of
from strikerank.dice.source import D100, Call, Dice, Roll
from strikerank.errors import BadInput

Boxes = dict[str, Answer | None]  # a form's boxes for dice, by roll; None for one left blank


class Replies(Struct, frozen=True):
    """What a person has answered so far about one command."""

    rolls: Mapping[str, str] = {}  # by the token that each was asked under; a blank is the table's to roll
    rest: bool = False  # the table rolls all that are still to come
    rollers: Container[str] | None = None  # whose rolls this person may be asked for, if not anyone's


class RollAsked(Exception):
    """The command needs a real roll."""

    def __init__(self, token: str, call: Call, offered: Answer | None, problem: str = "") -> None:
        super().__init__(problem)
        self.token, self.call, self.offered, self.problem = token, call, offered, problem


class RollPrompter:
    """Asks for one command's rolls in turn. With no `replies` nobody is there to ask."""

    def __init__(self, replies: Replies | None, mask: str, offered: Answers) -> None:
        self._replies, self._mask, self._offered = replies, mask, offered
        self._seen: Counter[tuple[str, str]] = Counter()
        self.typed: Answers = {}
        self.used_an_offer = False

    def has_offer(self, key: str) -> bool:
        return key in self._offered

    def note(self, boxes: Boxes) -> None:
        """Take note of the dice in a form, so that they too come back after an undo."""
        self.typed |= {key: answer for key, answer in boxes.items() if answer}
        self.used_an_offer |= any(map(self.has_offer, self.typed))

    def excludes(self, roller: str) -> bool:
        """Whether someone is there to ask, but not for this roller's dice."""
        rollers = self._replies.rollers if self._replies else None
        return rollers is not None and roller not in rollers

    def ask(self, call: Call) -> Roll | None:
        """The person's roll, or None if it is the table's. Raises `RollAsked` if they have yet to say."""
        replies = self._replies
        if replies is None or self.excludes(call.roller):
            return None
        self._seen[call.roller, call.purpose] += 1
        key = roll_key(call.roller, call.purpose, self._seen[call.roller, call.purpose])
        self.used_an_offer |= self.has_offer(key)
        token = sign(self._mask, key)[:12]
        if token not in replies.rolls and not replies.rest:
            raise RollAsked(token, call, self._offered.get(key))
        if not (text := "".join(replies.rolls.get(token, "").split())):
            return None
        try:
            answer = Answer(read_roll(text, percentile=call.dice == D100))
        except BadInput as error:
            raise RollAsked(token, call, None, str(error)) from None
        if misfit := answer.misfit(call):
            raise RollAsked(token, call, None, misfit)
        self.typed[key] = answer
        return Roll(answer.total)


class PromptingDice:
    """Asks for the rolls of those who use real dice, or have just typed some.

    A box that was left blank is the table's to roll, and so is everything if all the boxes were. But a roll that was
    typed and then undone is asked for again.
    """

    def __init__(self, prompter: RollPrompter, automatic: Dice, real: Container[str], boxes: Boxes) -> None:
        self._prompter, self._automatic, self._real, self._boxes = prompter, automatic, real, boxes
        self._typists = {roller_of(key) for key, answer in boxes.items() if answer}

    def roll(self, call: Call) -> Roll:
        key = roll_key(call.roller, call.purpose)
        left_blank = (key in self._boxes and self._boxes[key] is None) or (bool(self._boxes) and not self._typists)
        wanted = not left_blank and (call.roller in self._typists or call.roller in self._real)
        wanted = wanted or (key in self._boxes and self._prompter.has_offer(key))
        return (self._prompter.ask(call) if wanted else None) or self._automatic.roll(call)
