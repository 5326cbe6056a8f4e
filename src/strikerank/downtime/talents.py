"""Advantages and disadvantages that change how fast a character learns."""

from fractions import Fraction

from strikerank.downtime.ratings import Rating
from strikerank.model.names import slug
from strikerank.model.parts import Part, total
from strikerank.model.sheet import Sheet
from strikerank.rules import traits
from strikerank.rules.modifiers import HALF, Factor

# The picks of Musical Talent, Natural Marksman and Expert Rider.
DOUBLED, QUICKER, EASIER = "double experience", "fast training", "experience roll"
FAST_LEARNER = "fast learner"
LIBRARY_LIMIT = 90
_MOST_EXPERIENCE = 6
_QUARTER = Fraction(1, 4)


def _has(sheet: Sheet, name: str, pick: str = "") -> int:
    return traits.level(sheet, slug(name), pick)


def _is(skill: Rating, *families: str) -> bool:
    return skill.kind == "skill" and any(f"{slug(skill.name)}-".startswith(f"{each}-") for each in families)


def talks(sheet: Sheet, skill: Rating) -> bool:
    return bool(_has(sheet, "Language Talent")) and _is(skill, "speak", "read-write")


def _musical(sheet: Sheet, skill: Rating, pick: str) -> bool:
    return bool(_has(sheet, "Musical Talent", pick)) and _is(skill, "play", "dance", "sing")


def _marksman(sheet: Sheet, skill: Rating, pick: str) -> bool:
    shoots = any(each.missile and each.attack_skill == skill.name for each in sheet.weapons)
    return bool(_has(sheet, "Natural Marksman", pick)) and shoots


def _rider(sheet: Sheet, skill: Rating, pick: str) -> bool:
    return bool(_has(sheet, "Expert Rider", pick)) and _is(skill, "ride", "riding")


def _picked(sheet: Sheet, name: str, skill: Rating) -> int:
    """A pick of Ride reaches Ride (Bison), and a weapon's attack may be named as such."""
    names = {slug(skill.name), slug(skill.name.partition("(")[0]), slug(f"{skill.name} Attack")}
    return sum(_has(sheet, name, each) for each in names if each)


def in_library(sheet: Sheet, skill: Rating) -> bool:
    """Its pick lists up to ten skills, with commas between them."""
    shelves = (each.pick.split(",")[:10] for each in traits.held(sheet, "library"))
    return skill.kind == "skill" and any(slug(skill.name) in map(slug, names) for names in shelves)


def chance(sheet: Sheet, skill: Rating, parts: list[Part]) -> list[Part]:
    """Of an experience roll: what halves it first, then what adds to it."""
    if skill.kind != "skill":
        return parts
    if _has(sheet, "Light Blindness") and _is(skill, "scan", "search"):
        parts = [*parts, Part("Light Blindness (×1/2)", -(total(parts) // 2))]
    return [
        *parts,
        Part("Skill Affinity", 5 * _picked(sheet, "Skill Affinity", skill)),
        Part("Skill Ineptitude", -5 * traits.ineptitude(sheet, skill.name, skill.bonus.name)),
        Part("Musical Talent", 10 * _musical(sheet, skill, EASIER)),
        Part("Natural Marksman", 10 * _marksman(sheet, skill, EASIER)),
        Part("Expert Rider", 25 * _rider(sheet, skill, EASIER)),
    ]


def experience(sheet: Sheet, skill: Rating, rolled: Part) -> list[Part]:
    """What is gained: added to, held down, then doubled."""
    parts = [rolled, Part("Experience Bonus", _has(sheet, "Experience Bonus"))]
    penalty = _has(sheet, "Experience Penalty")
    most = max(0, _MOST_EXPERIENCE - penalty)
    parts.append(Part("Experience Penalty" if penalty else f"(never over {most})", min(0, most - total(parts))))
    if _has(sheet, "Limited Mobility") and skill.bonus.name == "Agility" and not sheet.is_weapon_skill(skill.name):
        parts.append(Part("Limited Mobility", -min(1, total(parts))))
    doubles = {
        "Artistic Ability": _has(sheet, "Artistic Ability") and _is(skill, "craft", "art"),
        "Language Talent": talks(sheet, skill),
        "Musical Talent": _musical(sheet, skill, DOUBLED),
        "Natural Marksman": _marksman(sheet, skill, DOUBLED),
        "Expert Rider": _rider(sheet, skill, FAST_LEARNER),
    }
    return [*parts, *(Part(f"{name} (×2)", total(parts)) for name, applies in doubles.items() if applies)]


def study_time(sheet: Sheet, skill: Rating) -> list[Factor]:
    found = (
        ("Eidetic Memory", HALF, _has(sheet, "Eidetic Memory") and skill.bonus.name == "Knowledge"),
        ("Skill Aptitude", HALF, skill.kind == "skill" and _picked(sheet, "Skill Aptitude", skill)),
        ("Language Talent", _QUARTER, talks(sheet, skill)),
        ("Musical Talent", _QUARTER, _musical(sheet, skill, QUICKER)),
        ("Natural Marksman", HALF, _marksman(sheet, skill, QUICKER)),
        ("Expert Rider", _QUARTER, _rider(sheet, skill, FAST_LEARNER)),
    )
    return [(name, factor) for name, factor, applies in found if applies]
