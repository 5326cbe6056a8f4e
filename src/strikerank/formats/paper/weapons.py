"""The weapons of a paper sheet. A name that the library lacks takes its figures from its own row."""

import re
from typing import NamedTuple, cast, get_args

from msgspec.structs import replace

from strikerank.dice.expression import Expression
from strikerank.formats.equipment_names import weapon_type
from strikerank.formats.paper.form import Box, Form, dice, name_in, number, rated_names, written
from strikerank.formats.paper.ratings import with_total
from strikerank.model.content import Content, WeaponType
from strikerank.model.names import look_up, slug
from strikerank.model.sheet import Sheet, Skill
from strikerank.model.weapon import SHIELD_PARRY, Weapon, WeaponKind, Wounding
from strikerank.packs.weapons import USUAL_MISSILES, usual_line
from strikerank.rules.character.classes import weapon_base
from strikerank.rules.character.variation import refitted
from strikerank.rules.editions import build_of

COLUMNS = {
    "name": "Weapon",
    "skill": "%",
    "parry": "Parry",
    "damage": "Damage",
    "strike_rank": "SR",
    "hit_points": "HP",
    "range": "Range",
    "ammo": "Missiles",
    "poison": "Poison",
    "kind": "Kind",
    "wounds": "Wounds",
}
_OFF_HAND = "off hand"  # a melee weapon whose figures are for that hand
_KINDS = {each: each for each in (*get_args(WeaponKind), _OFF_HAND)}
_WOUNDS = {each: each for each in get_args(Wounding)}
# What a weapon that the library lacks is like, until its row says otherwise.
_UNKNOWN = WeaponType("", "melee", damage="1D6", hit_points=8, strike_rank=2)
_RANGES = {"projectile": 80, "thrown": 20}
_ATTACK_AND_PARRY = re.compile(r"(.*[^\d :/])[ :]*(\d{2,3}) ?%?(?: ?/ ?| )(\d{1,3}) ?%?")


class Armed(NamedTuple):
    sheet: Sheet
    renamed: dict[str, str]  # the new name of each weapon that has one. It is empty for one that is gone


def columns_of(sheet: Sheet) -> list[str]:
    parries = build_of(sheet).parry_apart or any(each.parry_skill != each.attack_skill for each in sheet.weapons)
    venomous = not sheet.adventurer or any(each.poison for each in sheet.weapons)
    return [key for key in COLUMNS if {"parry": parries, "poison": venomous}.get(key, True)]


def _kind_of(weapon: Weapon) -> str:
    return _OFF_HAND if weapon.off_hand and weapon.kind == "melee" else weapon.kind


def with_off_hand_weapon(sheet: Sheet, old: Sheet | None = None) -> Sheet:
    """A weapon that has been marked for the off hand since the `old` sheet is held there, if that hand is free."""
    before = {each.name for each in old.weapons if each.off_hand} if old else set()
    marked = (each for each in sheet.weapons if each.off_hand and each.carried and each.name not in before)
    main = sheet.weapon.get(sheet.ready[0]) if sheet.ready else None
    if main and main.hands == 1 and not any(sheet.ready[1:]):
        for weapon in marked:
            if weapon.item != main.item:
                return replace(sheet, ready=(main.item, weapon.item))
    return sheet


class _Row:
    def __init__(self, form: Form, key: str, own: Weapon | None, sheet: Sheet, old: Sheet, content: Content) -> None:
        self.form, self.key, self.own, self.sheet, self.old, self.content = form, key, own, sheet, old, content
        self.title = own.name if own else f"New weapon {key.rpartition('/')[2]}"
        self.boxes: dict[str, Box] = {}
        self.skills: dict[str, Skill] = {}
        self.named = self._box("name", own and own.name, text=True)
        self.named.names = "weapons"
        self.name = name_in(self.named)
        self.total: int | None = None
        self.parry: int | None = None
        # "Broadsword 90" or "Broadsword 90/70" will do, unless the number is part of a name that is known.
        if not own and not look_up(content.weapons, self.name):
            if both := _ATTACK_AND_PARRY.fullmatch(self.name):
                self.name, self.total, self.parry = both[1], int(both[2]), int(both[3])
            elif len(rated := rated_names(self.named)) == 1:
                self.name, self.total = rated[0]
        if (
            self.named.changed
            and (listed := content.weapons.get(slug(self.name)))
            and slug(listed.name) == slug(self.name)
        ):
            self.name = listed.name

    def _box(self, column: str, value: object, usual: object = None, *, text: bool = False) -> Box:
        label = f"{self.title} {'missiles' if column == 'ammo' else column.replace('_', ' ')}"
        self.boxes[column] = self.form.box(f"{self.key}/{column}", label, "text" if text else "number", value, usual)
        return self.boxes[column]

    def _choice(self, column: str, options: dict[str, str], usual: str) -> str:
        """A row that is being added, or given another kind of weapon, follows its name until someone chooses."""
        self.boxes[column], chosen = self.form.choice(f"{self.key}/{column}", f"{self.title} {column}", options, usual)
        self.boxes[column].overtaken, self.boxes[column].hints = False, []
        return chosen

    def read(self) -> Weapon | None:
        own, content = self.own, self.content
        listed = look_up(content.weapons, self.name)
        kind = listed or weapon_type(self.name, content)
        if own and kind and kind.name and self.name != own.name and kind != weapon_type(own.name, content):
            own = None  # it has become another kind of weapon
        if self.name and self.named.changed and not listed:
            self._explain(kind, own)
        kind = (
            kind if kind and kind.name else replace(_UNKNOWN, kind=kind.kind, wounds=kind.wounds) if kind else _UNKNOWN
        )
        shoots = kind is _UNKNOWN and self.form.changes.typed.get(f"{self.key}/range", "").strip()
        chosen = self._choice("kind", _KINDS, _kind_of(own) if own else "projectile" if shoots else kind.kind)
        sort = cast(WeaponKind, "melee" if chosen == _OFF_HAND else chosen)
        wounds = cast(Wounding, self._choice("wounds", _WOUNDS, own.wounds if own else kind.wounds))
        kind = replace(kind, kind=sort, range=(kind.range or _RANGES[sort]) if sort in _RANGES else 0)
        table = replace(usual_line(self.sheet, self.name or "weapon", kind), ammo=USUAL_MISSILES.get(sort))
        line = refitted(own, self.old, self.sheet) if own else table
        usual = table if listed or not own or sort != own.kind else line
        line = replace(line, name=self.name, kind=sort, wounds=wounds, attack_skill=self.name or "weapon")
        if chosen != _kind_of(line):
            line = replace(line, off_hand=chosen == _OFF_HAND)
            if line.off_hand and line.hands == 2:
                self.boxes["kind"].problem = "It takes both hands."
        line = self._with_skills(self._with_figures(line, usual), weapon_base(content, self.sheet.career.calling, kind))
        if self.name:
            changed = any(each.changed for column, each in self.boxes.items() if column != "skill")
            return replace(line, innate=line.innate and not changed)
        for box in self.boxes.values():
            box.usual = ""
        if not self.own and not self.named.problem and any(each.changed for each in self.boxes.values()):
            self.named.problem = "Name the weapon."
        return None

    def _explain(self, kind: WeaponType | None, own: Weapon | None) -> None:
        if own is None and kind and kind.name:
            self.named.hint(f"Blanks are as for a {kind.name}.")
        elif own is None:
            self.named.hint("The library lacks it, so type its figures in this row.")
            self.named.suggest(self.name, {each.name for each in self.content.weapons.values()})

    def _with_figures(self, line: Weapon, usual: Weapon) -> Weapon:
        own = self.own

        def figure(column: str, least: int = 0) -> int | None:
            value = getattr(own, column) if own else None
            lacks = own is not None and value is None and own.kind == line.kind
            return number(self._box(column, value, None if lacks else getattr(usual, column)), least)

        damage = self._box("damage", own and own.line, usual.line, text=True)
        if not damage.text:
            split = usual.damage, usual.bonus
        elif own and not damage.changed:
            split = own.damage, own.bonus
        else:
            split = self._split(damage, dice(damage), line)
        if own and not damage.changed and written(own.line) == written(split[0] + split[1]):
            split = own.damage, own.bonus
        rank, points, missiles = figure("strike_rank"), figure("hit_points", 1), figure("ammo")
        reach = number(self._box("range", (own and own.range) or None, usual.range or None), 1)
        poison = number(self._box("poison", (own and own.poison) or None))
        return replace(
            line,
            damage=split[0],
            bonus=split[1],
            strike_rank=rank,
            hit_points=points,
            ammo=missiles,
            range=reach or 0,
            poison=poison or 0,
        )

    def _split(self, box: Box, total: Expression, line: Weapon) -> tuple[Expression, Expression]:
        """The weapon's own dice and the damage bonus, which specials treat differently."""
        share = line.share_of(self.sheet.damage_bonus)
        for bonus in (line.bonus, share):
            if bonus and (bare := total.without(bonus)):
                return bare, bonus
        if share and total and not box.problem:
            box.hint(f"The damage bonus, {share}, is not in this.")
        return total, Expression()

    def _with_skills(self, line: Weapon, base: int) -> Weapon:
        own, sheet, old = self.own, self.sheet, self.old
        same = own is not None and weapon_type(own.name, self.content) == weapon_type(self.name, self.content)

        def skill(column: str, name: str, was: str, category: str, otherwise: int | None = None) -> None:
            had = old.skills.get(was or name)
            untrained = Skill(had.category, had.base) if had and (same or not own) else Skill(category, base)
            total = old.rating(had) if had and had.learned else None
            if own is None and otherwise is None:
                otherwise, total = total, None  # it has the skill already, and now takes up the weapon
            box = self._box(column, total if own else None)
            typed = number(box)
            self.skills[name] = with_total(sheet, untrained, otherwise if typed is None else typed)
            box.usual = str(max(0, sheet.rating(untrained) if otherwise is None else otherwise))

        skill("skill", line.attack_skill, own.attack_skill if own else "", "Manipulation", self.total)
        apart = (own or line).parry_skill != (own.attack_skill if own else self.name or "weapon")
        if not (apart or self.parry is not None or self.form.changes.typed.get(f"{self.key}/parry", "").strip()):
            self._box("parry", None)
            return replace(line, parry_skill=line.attack_skill)
        name = SHIELD_PARRY if line.kind == "shield" else f"{line.attack_skill} parry"
        name = own.parry_skill if own and apart and own.name == self.name else name
        attack = self.skills[line.attack_skill]
        # Where only one figure is given it stands for both.
        alike = sheet.rating(attack) if not own and attack.learned and name not in old.skills else None
        skill(
            "parry",
            name,
            own.parry_skill if own and apart else "",
            "Agility",
            alike if self.parry is None else self.parry,
        )
        return replace(line, parry_skill=name)


def read_weapons(form: Form, sheet: Sheet, old: Sheet, content: Content, *, fighting: bool) -> Armed:
    """Fists and feet come last. A row whose name is emptied leaves the sheet."""
    rows = [_Row(form, f"weapon/{each.name}", each, sheet, old, content) for each in old.weapons]
    added = [_Row(form, key, None, sheet, old, content) for key in form.new_rows("weapon")]
    weapons: dict[str, Weapon] = {}
    skills, renamed = dict(sheet.skills), {}
    place = sum(not each.innate for each in old.weapons)
    for row in (*rows, *added):
        weapon = row.read()
        if weapon and any(slug(weapon.name) == slug(name) for name in weapons):
            row.named.problem = f"{weapon.name} has a row already."
        elif weapon:
            weapons[weapon.name] = weapon
            # Shields share one parry, so a row that leaves it alone must not undo another's change.
            shared = weapon.parry_skill != weapon.attack_skill and not row.boxes["parry"].changed
            kept = {name for name in (weapon.parry_skill,) if shared and skills.get(name) != old.skills.get(name)}
            skills |= {name: skill for name, skill in row.skills.items() if name not in kept}
        if row.own and row.own.name != row.name:
            renamed[row.own.name] = row.name
            _warn(row.named, row.own, old, gone=not row.name, fighting=fighting)
    for row in (*rows[:place], *added, *rows[place:]):
        lost = "not carried" if row.own and not row.own.carried else ""
        form.add("weapons", "", [row.boxes[key] for key in columns_of(old)], lost, new=row.own is None)
    order = [row.name for row in (*rows[:place], *added, *rows[place:])]
    lines = tuple(weapons[name] for name in dict.fromkeys(order) if name in weapons)
    armed = _following(replace(sheet, weapons=lines, skills=skills), renamed)
    return Armed(with_off_hand_weapon(armed, old), renamed)


def _warn(box: Box, own: Weapon, old: Sheet, *, gone: bool, fighting: bool) -> None:
    if fighting:
        box.problem = "A weapon cannot be renamed or taken off in the middle of a fight. Hand it over under Kit."
    elif gone and not box.problem:
        needing = [each.name for each in old.abilities if own.name in each.weapons]
        box.hint(" ".join([f"The {own.name} leaves the sheet.", *(f"So does {name}." for name in needing)]))


def _following(sheet: Sheet, renamed: dict[str, str]) -> Sheet:
    """Whatever names a weapon follows it to its new name, or lets it go."""
    wieldable = {each.name for each in sheet.weapons if each.kind != "natural"}
    kept = (each for each in sheet.abilities if all(renamed.get(name, name) for name in each.weapons))
    return replace(
        sheet,
        weapons=tuple(replace(each, same_as=renamed.get(each.same_as, each.same_as)) for each in sheet.weapons),
        ready=tuple(name if name in wieldable else "" for name in (renamed.get(each, each) for each in sheet.ready)),
        abilities=tuple(
            replace(each, weapons=tuple(renamed.get(name, name) for name in each.weapons)) for each in kept
        ),
    )
