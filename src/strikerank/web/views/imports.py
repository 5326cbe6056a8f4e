"""The paste box, and its preview of each creature."""

from collections.abc import Mapping, Sequence

from strikerank.campaign.context import CommandContext
from strikerank.formats import correction_keys
from strikerank.formats.entries import other_skills
from strikerank.formats.reading import Mark, Reading
from strikerank.model.encounter import USUAL_DISTANCE
from strikerank.model.names import counted, slug
from strikerank.model.sheet import Sheet
from strikerank.model.weapon import Weapon
from strikerank.rules.magic.divine import magic_label, point_name

_MOST_LINES = 60
_LONGEST_MARK = 2000


class ImportDialog:
    title, distance = "Paste a stat block", USUAL_DISTANCE

    def __init__(self, context: CommandContext, origin: str = "", *_: str) -> None:
        self.fighting = context.state.fight.phase != "over" and origin != "new"
        self.from_picker = origin in ("new", "add")
        self.picking = self.from_picker and not self.fighting
        self.back = origin if self.from_picker else ""


class MarkView:
    """A stretch of the pasted text, and what it was taken for if it has a number in it."""

    def __init__(self, mark: Mark) -> None:
        self.text = mark.text if len(mark.text) <= _LONGEST_MARK else f"{mark.text[:_LONGEST_MARK]}…"
        self.use = mark.use if any(map(str.isdigit, self.text)) else ""
        self.unread, self.owner = mark.unread, mark.owner


class CreaturePreview:
    """How one creature was read. Its figures are corrected on the paper sheet."""

    def __init__(self, reading: Reading) -> None:
        sheet, account = reading.sheet, reading.account
        self.key, self.slug, self.built, self.name = account.key, slug(sheet.name), reading.built, sheet.name
        self.typed_name, self.count = account.answer("name") or sheet.name, account.answer("count") or account.count
        self.seen_key, self.seen = account.field(correction_keys.SEEN), correction_keys.record(account)
        points = {"Hit points": sheet.hit_points, "Magic points": sheet.magic_points, "Move": sheet.move}
        self.figures = [(name, each) for name, each in (sheet.characteristics | points).items() if each is not None]
        self.lists = {title: each for title, each in _lists(sheet).items() if each}
        self.asked, self.mistakes, self.derived = account.asked, account.mistakes, account.derived
        self.brings = account.brings
        self.guessed, self.unread = account.guessed[:_MOST_LINES], account.unread[:_MOST_LINES]
        self.more_unread = max(0, len(account.unread) - _MOST_LINES)
        self.doubts = len(account.unread) + len(account.guessed) + sum(each.open for each in account.asked)
        self.problems = len(account.mistakes)
        self.marks = list(map(MarkView, account.marks))


def _lists(sheet: Sheet) -> dict[str, Sequence[str]]:
    def rated(ratings: Mapping[str, int]) -> list[str]:
        return [f"{name} {rating}%" for name, rating in ratings.items()]

    def weapon(line: Weapon) -> str:
        figures = (line.line, line.strike_rank is not None and f"SR {line.strike_rank}")
        chance = sheet.rating(sheet.skills[line.attack_skill])
        return " ".join([f"{line.name} {chance}%", *map(str, filter(None, figures))])

    return {
        "Weapons": [weapon(each) for each in sheet.weapons if not each.innate],
        "Armor and hit points": [f"{each.name} {each.armor}/{each.hit_points}" for each in sheet.locations],
        "Skills": rated(other_skills(sheet)),
        "Runes": rated(sheet.runes),
        "Passions": rated(sheet.passions),
        "Spirit magic": sheet.spirit_magic,
        **{
            each.title or magic_label(sheet): [counted(each.rune_points, point_name(sheet)), *each.rune_magic]
            for each in sheet.cults
        },
        "Spirits": [each.name or each.kind for each in sheet.nature.spirits],
        "Retinue": [each.summary for each in sheet.nature.retinue],
        "Kit": (*sheet.kit, f"{sheet.lunars:,} L in the purse") if sheet.lunars else sheet.kit,
    }
