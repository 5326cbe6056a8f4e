"""A sheet after the library has changed under it. A figure that was the library's follows; one of its own stays."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import asdict, replace

from strikerank.errors import BadInput
from strikerank.model.content import ArmorType, Content, Species, WeaponType
from strikerank.model.names import look_up, slug
from strikerank.model.sheet import Sheet, Skill
from strikerank.model.weapon import SHIELD_PARRY, Weapon
from strikerank.packs.armor import outfit
from strikerank.packs.weapons import usual_line
from strikerank.rules.character.variation import armored
from strikerank.rules.editions import build_of


def refit(sheet: Sheet, before: Content, after: Content, wears: Iterable[str] = ()) -> Sheet:
    """`wears` is any armor of its that its kit does not name."""
    before, after = before.under(sheet.rules), after.under(sheet.rules)
    if before.weapons != after.weapons:
        for line in sheet.weapons:
            was, now = look_up(before.weapons, line.name), look_up(after.weapons, line.name)
            if was and now and was != now and line.kind == was.kind:
                sheet = _rearmed(sheet, line, was, now)
    if before.skills != after.skills:
        sheet = _reskilled(sheet, before, after)
    if before.armor != after.armor:
        sheet = _rearmored(sheet, wears, before, after)
    old, new = (look_up(each.species, sheet.nature.species) for each in (before, after))
    return _of_species(sheet, old, new) if old and new and old != new else sheet


def _rebased(sheet: Sheet, skill: Skill, category: str, base: int) -> Skill:
    """One that was never trained follows its base. Any other keeps the total that its sheet has."""
    moved = Skill(category, base)
    return replace(moved, learned=sheet.rating(skill) - sheet.rating(moved)) if skill.learned else moved


def _rearmed(sheet: Sheet, line: Weapon, was: WeaponType, now: WeaponType) -> Sheet:
    old, new = usual_line(sheet, line.name, was), usual_line(sheet, line.name, now)
    changed = replace(
        line, **{key: each for key, each in asdict(new).items() if getattr(line, key) == getattr(old, key)}
    )
    if line.strike_rank is not None and old.strike_rank is not None and new.strike_rank is not None:
        changed = replace(changed, strike_rank=max(0, line.strike_rank + new.strike_rank - old.strike_rank))
    if line.missile != changed.missile:
        changed = replace(changed, ammo={"projectile": 20, "thrown": 1}.get(changed.kind), range=new.range, same_as="")
    skills = {changed.parry_skill: sheet.skills[line.parry_skill]} | sheet.skills
    for name in {changed.attack_skill, changed.parry_skill} - {SHIELD_PARRY}:
        if skills[name].base == was.base:
            skills[name] = _rebased(sheet, skills[name], skills[name].category, now.base)
    sheet = replace(sheet, weapons=tuple(changed if each is line else each for each in sheet.weapons))
    return replace(sheet, skills=sheet.skills | skills, ready=holdable(sheet, sheet.ready))


def holdable(sheet: Sheet, hands: tuple[str, ...]) -> tuple[str, ...]:
    """The main hand's item and the off hand's, without what can no longer be held."""
    lines = [sheet.weapon.get(name) for name in hands]
    crowded = all(hands) and any(each and each.hands == 2 for each in lines)
    return tuple(
        "" if (line and line.kind == "natural") or (crowded and place) else name
        for place, (name, line) in enumerate(zip(hands, lines, strict=True))
    )


def _reskilled(sheet: Sheet, before: Content, after: Content) -> Sheet:
    if before.skills == after.skills:
        return sheet
    changed = {}
    for name, skill in sheet.skills.items():
        was, now = before.skill_type(name), after.skill_type(name)
        if now and was != now and not sheet.is_weapon_skill(name):
            usual = skill.base == (was.base_for(sheet.characteristics) if was else 0)
            base = now.base_for(sheet.characteristics) if usual else skill.base
            changed[name] = _rebased(sheet, skill, now.category, base)
    return replace(sheet, skills=sheet.skills | changed) if changed else sheet


def _rearmored(sheet: Sheet, wears: Iterable[str], before: Content, after: Content) -> Sheet:
    size, burden, worn = sheet.characteristics.get("SIZ", 0), sheet.burden, []
    for entry in dict.fromkeys([*wears, *(each for each in sheet.kit if slug(each) in before.armor)]):
        # One that is no longer listed stays as it was, and one that does not give its points is only carried.
        with suppress(BadInput):
            points, _ = (outfit((entry,), sheet.locations, size, each).points for each in (before, after))
            if all(sheet.location[name].armor >= burden.skin + each for name, each in points.items()):
                worn.append(entry)
    old, new = (outfit(tuple(worn), sheet.locations, size, each) for each in (before, after))
    if old == new:
        return sheet
    locations = []
    for each in sheet.locations:
        was, now = (burden.skin + one.points.get(each.name, 0) for one in (old, new))
        locations.append(
            replace(each, armor=now if each.armor == was else max(each.armor, now) if now > was else each.armor)
        )
    return sheet.but(
        locations=tuple(locations),
        enc=None if burden.enc is None else max(0, round(burden.enc + new.enc - old.enc, 2)),
        noise=new.noise if burden.noise == old.noise else burden.noise,
    )


def wearing(sheet: Sheet, armor: ArmorType, content: Content) -> Sheet:
    """With it on, and in its kit. Where it overlaps other armor, both weigh and the better protects."""
    burden, worn = sheet.burden, outfit((armor.name,), sheet.locations, sheet.characteristics.get("SIZ", 0), content)
    locations = (
        replace(each, armor=max(each.armor, burden.skin + armor.points)) if each.name in worn.points else each
        for each in sheet.locations
    )
    return sheet.but(
        locations=tuple(locations),
        kit=sheet.kit if armor.name in sheet.kit else (*sheet.kit, armor.name),
        enc=None if burden.enc is None else round(burden.enc + worn.enc, 2),
        noise=max(filter(None, (burden.noise, worn.noise)), default=0),
    )


def _of_species(sheet: Sheet, was: Species, now: Species) -> Sheet:
    """Its characteristics and its body are its own by now."""
    if sheet.burden.skin == was.armor:
        sheet = armored(sheet, now.armor - was.armor).but(skin=now.armor)
    varies = {
        name: now.dice.get(name, dice) if dice == was.dice.get(name) else dice
        for name, dice in sheet.nature.varies.items()
    }
    usual = build_of(sheet).move
    old, new = (usual if each.move is None else each.move for each in (was, now))
    return sheet.but(varies=varies, move=new if sheet.move == old else sheet.move)
