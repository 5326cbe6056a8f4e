"""A line of real dice, such as `43 71 12 7`: one number for each roll asked for, in order."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from strikerank.campaign.question import Slot, rehearse
from strikerank.campaign.sitting import Sitting
from strikerank.campaign.state import Answers
from strikerank.dice.asking import Answer
from strikerank.dice.bands import d100
from strikerank.dice.expression import plain_dashes
from strikerank.dice.source import D100
from strikerank.errors import BadInput
from strikerank.model.names import counted, listed

MAX_LENGTH = 200
_BLANKS = ("-", "_", ".")


class Line(Struct):
    slots: list[Slot]  # as the typed rolls leave them: a special attack doubles the damage dice
    answers: Answers
    ask_for_the_rest: bool


def read_roll(word: str, *, percentile: bool) -> int:
    """A number, or a sum such as 7+9. On percentile dice, 00 is 100."""
    if not re.fullmatch(r"[0-9]{1,6}(\+[0-9]{1,6})*", word):
        raise BadInput(f"'{word}' is not a roll. Type the number that came up.")
    if percentile and "+" in word:
        raise BadInput(f"'{word}' is not a D100 roll. Type one number from 01 to 00.")
    return 100 if percentile and word in ("00", "000") else sum(map(int, word.split("+")))


def read_line(sitting: Sitting, text: str, slots: Sequence[Slot], offered: Answers) -> Line:
    """Each answer is tied to the dice that were shown for it, and is asked for again if those change."""
    if len(text) > MAX_LENGTH:
        raise BadInput(f"A line of dice can be at most {MAX_LENGTH} characters long.")
    typed = re.sub(r"\s*\+\s*", "+", plain_dashes(text)).strip()
    words = re.findall(r"[^\s,;/]+", typed.rstrip("? "))
    if len(words) > len(slots):
        wanted = f": {listed(slot.call.purpose for slot in slots)}" if slots else ""
        raise BadInput(f"That is {counted(len(words), 'number')}, for {counted(len(slots), 'roll')}{wanted}.")
    answers = {}
    for word, slot in zip(words, slots, strict=False):
        if word not in _BLANKS:
            total = read_roll(word, percentile=slot.call.dice == D100)
            again = offered.get(slot.key)
            answers[slot.key] = again if again and again.total == total else Answer(total)
    reached = {slot.key: slot for slot in rehearse(sitting, sitting.pending.rolls | answers).slots}
    shown = [
        replace(now, real=slot.real) if (now := reached.get(slot.key)) else replace(slot, needed=False)
        for slot in slots
    ]
    for slot in shown:
        if slot.key in answers and not answers[slot.key].dice:
            answers[slot.key] = replace(answers[slot.key], dice=slot.call.dice.text)
    return Line(shown, answers, typed.endswith("?"))


def write_line(slots: Sequence[Slot], answers: Answers) -> str:
    words = [
        "-"
        if (answer := answers.get(slot.key)) is None
        else d100(answer.total)
        if slot.call.bands
        else str(answer.total)
        for slot in slots
    ]
    return " ".join(words).rstrip("- ")
