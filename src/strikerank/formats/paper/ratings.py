"""The skills, Runes and passions of a paper sheet. Whatever has no box of its own is typed as a name and a total."""

from collections.abc import Iterator

from msgspec.structs import replace

from strikerank.formats.paper.form import Box, Form, number, rated_names
from strikerank.formats.sheet_contents import later_skills, weapon_skills
from strikerank.model.content import Content
from strikerank.model.names import look_up, slug
from strikerank.model.sheet import CATEGORIES, Sheet, Skill
from strikerank.rules.character.runes import NEW_PASSION
from strikerank.rules.editions import edition, has_runes

OTHER = "Other"
_EXAMPLES = {
    "Agility": "e.g. Ride (Horse) 45",
    "Communication": "e.g. Speak Tradetalk 30",
    "Knowledge": "e.g. Cult Lore (Humakt) 25",
    "Magic": "e.g. Worship (Humakt) 35",
    "Rune": "Another Rune, and its rating",
    "Passion": "e.g. Loyalty (Sartar) 70",
}


def _lines(form: Form, table: str, label: str, example: str, names: str) -> list[Box]:
    """The boxes that add to a list. They are laid out later, under those that it has."""
    boxes = [form.box(key, f"{label} {place}", "text") for place, key in enumerate(form.new_rows(table), 1)]
    for box in boxes:
        box.example, box.names = _EXAMPLES.get(example, "Another, and its total"), names
    return boxes


def _add_lines(form: Form, table: str, boxes: list[Box]) -> None:
    for box in boxes:
        form.add(table, "", [box], new=True)


def _added(boxes: list[Box], own: dict[str, Box], taken: dict[str, str]) -> Iterator[tuple[Box, str, int | None]]:
    """The names and totals in some lines. One that has a blank box of its own is given that box's name.

    `taken` has what to say of each slug that may not be given again.
    """
    by_slug = {slug(name): name for name in own}
    for box in boxes:
        for typed, total in rated_names(box):
            name = look_up(by_slug, typed) or typed
            if name in own and own[name].text:
                box.problem = f"{name} has a box of its own, which holds {own[name].text}."
            elif slug(name) in taken:
                box.problem = taken[slug(name)]
            else:
                taken[slug(name)] = f"{name} is given twice."
                if name in own and total is not None:
                    own[name].usual = str(total)
                yield box, name, total


def read_runes(form: Form, sheet: Sheet, content: Content) -> Sheet:
    """Opposed Runes stand side by side. A blank one has what its opposite leaves of 100."""
    typed = any(text.strip() for key, text in form.changes.typed.items() if key.startswith(("rune/", "new-rune/")))
    if not (sheet.runes or typed or has_runes(edition(sheet.rules))):
        return sheet
    listed = [name for each in content.runes.values() for name in (each.name, each.opposes) if name]
    boxes = {name: form.box(f"rune/{name}", name, "number", sheet.runes.get(name)) for name in (*listed, *sheet.runes)}
    runes = {name: value for name, box in boxes.items() if (value := number(box)) is not None}
    lines = _lines(form, "rune", "Another Rune", "Rune", "")
    for box, name, total in _added(lines, boxes, {}):
        runes[name] = total or 0
        if name not in boxes:
            box.suggest(name, listed)
    for name, box in boxes.items():
        other = known.opposes if (known := content.runes.get(slug(name))) else ""
        if other in runes and name not in runes:
            box.usual = str(max(0, 100 - runes[other]))
        elif other in runes and box.changed and runes[other] + runes[name] != 100:
            box.hint(f"With {other}, this makes {runes[other] + runes[name]}, not 100.")
        form.add("paired runes" if other else "runes", name, [box])
    _add_lines(form, "paired runes", lines)
    return replace(sheet, runes={name: runes[name] for name in sheet.runes | runes if name in runes})


def read_passions(form: Form, sheet: Sheet) -> Sheet:
    boxes = {name: form.box(f"passion/{name}", name, "number", total) for name, total in sheet.passions.items()}
    passions = {name: value for name, box in boxes.items() if (value := number(box)) is not None}
    lines = _lines(form, "passion", "Passion", "Passion", "passions")
    for box, name, total in _added(lines, boxes, {}):
        passions[name] = NEW_PASSION if total is None else total
        if total is None:
            box.hint(f"With no figure, {name} is {NEW_PASSION}%.")
    for name, box in boxes.items():
        form.add("passions", name, [box])
    _add_lines(form, "passions", lines)
    return replace(sheet, passions=passions)


def _untrained(name: str, sheet: Sheet, old: Sheet, content: Content, category: str = "") -> Skill:
    """The skill with nothing learned. One that it has keeps its base, which moves with its characteristic."""
    kind, own = content.skill_type(name), old.skills.get(name)
    if own is None:
        return Skill(kind.category, kind.base_for(sheet.characteristics)) if kind else Skill(category, 0)
    moved = kind.base_for(sheet.characteristics) - kind.base_for(old.characteristics) if kind else 0
    return Skill(own.category, own.base + moved)


def with_total(sheet: Sheet, skill: Skill, total: int | None) -> Skill:
    return skill if total is None else replace(skill, learned=skill.learned + total - sheet.rating(skill))


def read_skills(form: Form, sheet: Sheet, old: Sheet, content: Content) -> Sheet:
    """Every skill of the edition has a box, and so has each other that is on the sheet. Weapons have theirs already."""
    armed = weapon_skills(sheet)
    later = later_skills(content, edition(sheet.rules))
    hidden = {name for name in later if not form.changes.typed.get(f"skill/{name}")}
    printed = {each.name for each in content.skills.values()} - armed - hidden
    own = {name: skill for name, skill in old.skills.items() if name not in weapon_skills(old) | armed}
    skills = {name: skill for name, skill in sheet.skills.items() if name in armed}
    boxes, groups = {}, {}
    for name in sorted(printed | own.keys(), key=lambda name: (name.casefold(), name)):
        base = _untrained(name, sheet, old, content)
        untaught = name in printed and name in own and not own[name].learned
        total = old.rating(own[name]) if name in own and not untaught else None
        box = boxes[name] = form.box(f"skill/{name}", name, "number", total)
        groups[name] = base.category if base.category in CATEGORIES else OTHER
        if (typed := number(box)) is not None or untaught:
            skills[name] = with_total(sheet, base, typed)
        if name in printed:
            box.usual = str(max(0, sheet.rating(base)) if base.base or name in skills else 0)
    taken = {slug(name): f"{name} has a row under Weapons." for name in armed}
    for group in (*CATEGORIES, OTHER):
        lines = _lines(form, f"skill-{group}", f"Another {group} skill".replace(" Other", ""), group, "skills")
        for box, typed_name, total in _added(lines, boxes, taken):
            name = kind.name if (kind := look_up(content.skills, typed_name)) else typed_name
            if name != typed_name and name in skills:
                box.problem = f"{typed_name} is {name}, which is given already."
                continue
            base = _untrained(name, sheet, old, content, "" if group == OTHER else group)
            skills[name] = with_total(sheet, base, total)
            if content.skill_type(name) is None:
                box.suggest(name, printed)
        for name in (name for name in boxes if groups[name] == group):
            form.add(f"skills/{group}", name, [boxes[name]])
        _add_lines(form, f"skills/{group}", lines)
    return replace(sheet, skills={name: skills[name] for name in old.skills | skills if name in skills})
