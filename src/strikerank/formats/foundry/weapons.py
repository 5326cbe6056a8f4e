"""An actor's weapons: a line for each way of using one."""

import re
from typing import get_args

from msgspec.structs import replace

from strikerank.dice.expression import Expression, parse
from strikerank.errors import BadInput
from strikerank.formats.armory import distinct, weapon_type
from strikerank.formats.foundry.skills import Skills
from strikerank.formats.foundry.terms import Node
from strikerank.formats.reading import Account
from strikerank.model.content import Content
from strikerank.model.names import slug
from strikerank.model.sheet import Sheet
from strikerank.model.weapon import WeaponKind, Wounding
from strikerank.packs.format import WeaponEntry

MAX_LINES = 100
_USES = {"oneHand": "", "twoHand": "two-handed", "missile": "thrown", "offHand": "off hand"}
_WOUNDS: dict[str, Wounding] = {each: each for each in get_args(Wounding)}


def weapon_entries(
    items: list[Node], skills: Skills, body: Sheet, content: Content, account: Account
) -> tuple[WeaponEntry, ...]:
    entries: list[WeaponEntry] = []
    taken: set[str] = set()
    missiles = {each["_id"].text: each for each in items if each.system["isProjectile"]}
    for item in items:
        uses = {use: link for use in _USES if (link := _link(item.system["usage"][use]))}
        if (not uses and not item.system["isProjectile"] and not item.system["isNatural"]) or len(entries) > MAX_LINES:
            account.unread.append(f"{item['name'].text}, a weapon with no skill linked to it")
            continue
        first = ""
        for use, link in uses.items():
            # The same skill in either hand needs no second line.
            if use == "offHand" and first:
                continue
            own = item["name"].text or "Weapon"
            name = distinct(f"{own} ({_USES[use]})" if first else own, taken)
            entry = _line(item, use, name, body, content, account)
            if (skill := skills.for_weapon(link)) is None:
                account.derived.append(f"{name}: chance, since its skill is not on the actor")
            ammo = missiles.get(item.system["projectileId"].text) or next(iter(missiles.values()), None)
            count = {"projectile": ammo, "thrown": item}.get(entry.kind or "") or Node(None)
            counted = None if item.ours["uncounted"] else count.system["quantity"].number
            known = content.weapons.get(slug(entry.like))
            kind = None if known and known.kind == entry.kind else entry.kind
            entries.append(replace(entry, skill=skill, kind=kind, ammo=counted, same_as=first))
            first = first or name
    return tuple(entries)


def _link(usage: Node) -> str:
    return usage["skillRqidLink"]["rqid"].text or usage["skillId"].text


def _line(item: Node, use: str, name: str, body: Sheet, content: Content, account: Account) -> WeaponEntry:
    weapon, usage, ours = item.system, item.system["usage"][use], item.ours
    english = item.rqid.rpartition(".")[2].replace("-", " ")
    usual = weapon_type(english, content) or weapon_type(item["name"].text, content)
    kind: WeaponKind = "natural" if weapon["isNatural"] else "melee"
    if use == "missile":
        kind = "projectile" if weapon["isProjectileWeapon"] else "thrown"
    elif "shield" in _link(usage) or (usual and usual.kind == "shield"):
        kind = "shield"
    line, bonus = _damage(usage, name, kind, body, account)
    ranks = body.dex_strike_rank + (0 if use == "missile" else body.siz_strike_rank + usage["strikeRank"].count)
    wounds = (_WOUNDS.get(each["damageType"].text) for each in usage["combatManeuvers"].each)
    return WeaponEntry(
        name,
        parry=ours["parry"].number,
        poison=ours["poison"].count,
        like=usual.name if usual else "",
        kind=kind,
        damage=line.text,
        bonus=bonus.text if line != bonus else None,
        strike_rank=None if kind == "shield" and not line else ours["strike_rank"].number or ranks,
        hit_points=weapon["hitPoints"]["max"].number or None,
        wounds=next(filter(None, wounds), None),
        hands=2 if use == "twoHand" else None if use == "missile" else 1,
        range=(weapon["range"].number or (usual and usual.range) or 20) if use == "missile" else None,
        charge=bool(ours["charge"])
        or (bool(usual and usual.name == "Lance") and bonus.maximum > body.damage_bonus.maximum),
        tramples="trample" in name.lower(),
        carried=weapon["equippedStatus"].text != "notCarried",
    )


def _damage(usage: Node, name: str, kind: WeaponKind, body: Sheet, account: Account) -> tuple[Expression, Expression]:
    """The whole line, and the part of it that is a damage bonus."""
    formula = usage["damage"].text.lower().replace(" ", "")
    share = re.search(r"\+?db(/2)?", formula)
    try:
        dice = parse(formula.replace(share[0], "") or "0" if share else formula or "0")
    except BadInput:
        account.unread.append(f"The damage of {name}: {usage['damage'].text[:80]}")
        return Expression(), Expression()
    # Before links had rqids, the system added the bonus without being told.
    implied = bool(dice) and not usage["skillRqidLink"] and kind != "projectile"
    if share or implied:
        half = share[1] if share else kind == "thrown"
        bonus = body.damage_bonus.halved() if half else body.damage_bonus
        return dice + bonus, bonus
    several = sum(sides > 1 for _, sides in dice.terms) > 1 and dice.terms[-1][1] > 1
    return dice, Expression(dice.terms[-1:] if several else ())
