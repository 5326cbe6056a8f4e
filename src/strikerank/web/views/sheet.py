"""One combatant, opened up: its intents, its state, its sheet and its numbers."""

from itertools import groupby
from typing import Any

from strikerank.campaign.commands.edits import STANDING_DEFENSES
from strikerank.campaign.figures import figures
from strikerank.fight.arena import Arena
from strikerank.model.creature import Creature
from strikerank.model.names import slug
from strikerank.model.parts import explain, total
from strikerank.model.weapon import Weapon
from strikerank.rules.abilities import REPUTATION, ability_chance, skill_chance
from strikerank.rules.defense import covered
from strikerank.rules.gear import damage_dice, held, item_hit_points, missiles_left, unusable
from strikerank.rules.ground import distance, meters_a_round
from strikerank.rules.health import fights_on, incapacity
from strikerank.web.views.cards import short_name
from strikerank.web.views.track import act_hint

_DEFENSE_NAMES = {"best": "Best chance", "ask": "Ask each time", "dodge": "Dodge", "none": "None"}


def intents_tab(arena: Arena, creature: Creature) -> dict[str, Any]:
    fight = arena.fight
    chain = fight.intents.get(creature.id, ())
    offers = [offer for action in arena.actions.values() for offer in action.offers(arena, creature)]
    groups: dict[str, list[Any]] = {}
    last = chain[-1] if chain else None
    for offer in offers:
        intent = offer.intent
        same = last and (last.action, last.item, last.second) == (intent.action, intent.item, intent.second)
        row = {"label": offer.label, "intent": intent, "needs": " ".join(offer.needs), "chosen": same}
        groups.setdefault(offer.group, []).append(row)
    others = sorted(arena.combatants, key=lambda each: (not fights_on(each), each.id not in creature.engaged))
    targets = [
        {
            "id": each.id,
            "name": "Self" if each is creature else short_name(each.name),
            "kind": "friend" if each.side == creature.side else "foe",
            "state": incapacity(each)
            or ("engaged" if each.id in creature.engaged else f"{distance(creature, each)} m"),
            "chosen": last and last.target == each.id,
        }
        for each in others
        if not each.dead and each.withdrawn != "fled"
    ]
    acts = [act for act in fight.agenda if act.actor == creature.id]
    return {
        "intended": ", then ".join(arena.actions[each.action].describe(arena, each) for each in chain),
        "acts": [
            {"number": act.number, "hint": act_hint(arena, act), "ranks": range(act.rank, arena.rules.ranks + 1)}
            for act in acts
        ],
        "groups": groups,
        "targets": targets,
        "most_meters": meters_a_round(arena, creature),
    }


def state_tab(arena: Arena, creature: Creature) -> dict[str, Any]:
    sheet = creature.sheet
    parrying = [each.name for each in sheet.weapons if each.kind in ("melee", "shield") and each.carried]
    flags = {"prone": creature.prone, "dead": creature.dead}
    flags |= {name: creature.withdrawn == name for name in ("fled", "surrendered")}
    active = {slug(effect.name): effect for effect in creature.effects}
    effects = arena.content.conditions | active
    shield = next((each for each in sheet.weapons if each.kind == "shield" and held(creature, each)), None)
    hidden = covered(creature, shield)[1:] if shield else []
    return {
        "locations": list(sheet.location),
        "wounds": [
            {"place": each.location or "Total only", "damage": each.damage, "cause": each.cause, "aided": each.aided}
            for each in creature.wounds
            if each.damage
        ],
        "defenses": [
            {"key": key, "label": _DEFENSE_NAMES.get(key, key), "chosen": creature.defense == key}
            for key in (*STANDING_DEFENSES, *parrying)
        ],
        "switches": [{"name": name, "on": on, "note": ""} for name, on in flags.items()]
        + [{"name": effect.name, "on": key in active, "note": effect.note} for key, effect in effects.items()],
        "covers": hidden,
        "medics": [(each.id, each.name) for each in arena.friends_of(creature) if any(each.sheet.arms)],
    }


def sheet_tab(arena: Arena, creature: Creature) -> dict[str, Any]:
    sheet = creature.sheet

    def rolls(names: list[str]) -> list[dict[str, Any]]:
        chances = ((name, ability_chance(arena, creature, name)) for name in names)
        return [{"name": name, "chance": total(parts), "why": explain(parts)} for name, parts in chances]

    skills = [name for name in sheet.skills if name not in sheet.weapon]
    fame = [REPUTATION] if sheet.reputation is not None else []
    return {
        "about": " ".join(filter(None, (sheet.description, sheet.note))),
        "page": sheet.page,
        "characteristics": sheet.characteristics,
        "facts": [
            (name, value)
            for name, value in (
                ("Move", sheet.move),
                ("damage bonus", sheet.damage_bonus.text),
                ("ransom", sheet.ransom and f"{sheet.ransom} L"),
                ("Lunars", sheet.lunars),
            )
            if value
        ],
        "weapons": [_weapon(arena, creature, each) for each in sheet.weapons],
        "rolls": {
            "Skills": rolls(skills),
            "Runes": rolls(list(sheet.runes)),
            "Passions and Reputation": rolls([*sheet.passions, *fame]),
        },
        "lists": {"Spirit magic": sheet.spirit_magic, "Rune magic": sheet.rune_magic, "Kit": sheet.kit},
    }


def _weapon(arena: Arena, creature: Creature, weapon: Weapon) -> dict[str, Any]:
    parts = skill_chance(arena, creature, weapon.attack_skill, use="attack", weapon=weapon.item)
    return {
        "name": weapon.name,
        "chance": total(parts),
        "why": f"{explain(parts)}; {arena.rules.bands(total(parts))}",
        "damage": damage_dice(creature, weapon).text,
        "rank": weapon.strike_rank,
        "hit_points": item_hit_points(creature, weapon),
        "missiles": missiles_left(creature, weapon),
        "natural": weapon.kind == "natural",
        "held": held(creature, weapon),
        "trouble": "dropped" if weapon.item in creature.dropped else unusable(creature, weapon),
    }


def numbers_tab(arena: Arena, creature: Creature) -> dict[str, Any]:
    tables = []
    for group, run in groupby(figures(arena, creature), key=lambda figure: figure.group):
        cells = list(run)
        columns = list(dict.fromkeys(figure.column for figure in cells))
        shown = {(each.row, each.column): {"key": each.key, "label": each.label, "value": each.value} for each in cells}
        rows = {row: [shown.get((row, column)) for column in columns] for row, _ in shown}
        tables.append({"title": group, "columns": columns if any(columns) else [], "rows": list(rows.items())})
    return {"tables": tables}


TABS = {
    "intents": ("Action", intents_tab),
    "state": ("Wounds and habits", state_tab),
    "sheet": ("Sheet", sheet_tab),
    "numbers": ("Edit numbers", numbers_tab),
}
