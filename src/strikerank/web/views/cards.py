"""A combatant's card."""

from msgspec import Struct

from strikerank.fight.arena import Arena
from strikerank.model.creature import Creature
from strikerank.model.names import counted
from strikerank.model.parts import total
from strikerank.model.weapon import Weapon
from strikerank.rules.conditions import conditions
from strikerank.rules.damage import armor
from strikerank.rules.gear import held, item_hit_points, missiles_left
from strikerank.rules.ground import distance, engaged_foes
from strikerank.rules.health import fights_on
from strikerank.web.views.diagram import Diagram, diagram


class Badge(Struct):
    text: str
    term: str = ""
    note: str = ""
    grave: bool = False


class Arm(Struct):
    name: str
    skill: int
    left: str


class Card(Struct):
    id: str
    name: str
    short: str
    hit_points: int | None
    full: int | None
    diagram: Diagram | None
    arms: list[Arm]
    badges: list[Badge]
    place: str
    down: bool
    real_dice: bool
    role: str = ""  # "up" or "target", in the step at hand


def short_name(name: str) -> str:
    """'Rock Lizard 3' is 'Lizard 3' where room is tight."""
    words = name.split()
    return " ".join(words[-2:]) if len(words) > 2 and words[-1].isdigit() else name


def card(arena: Arena, creature: Creature) -> Card:
    sheet = creature.sheet
    wielded = [each for each in sheet.weapons if held(creature, each) and not each.same_as]
    natural = [each for each in sheet.weapons if each.kind == "natural" and not each.innate]
    return Card(
        id=creature.id,
        name=creature.name,
        short=short_name(creature.name),
        hit_points=creature.hit_points,
        full=sheet.hit_points,
        diagram=diagram(creature, total(armor(creature, None))),
        arms=[_arm(creature, each) for each in wielded + natural],
        badges=badges(arena, creature),
        place=_place(arena, creature),
        down=not fights_on(creature),
        real_dice=creature.real_dice,
    )


def _arm(creature: Creature, weapon: Weapon) -> Arm:
    missiles, points = missiles_left(creature, weapon), item_hit_points(creature, weapon)
    left = f"×{missiles}" if missiles is not None else "" if points is None else f"{points} hp"
    return Arm(weapon.name, creature.sheet.rating(creature.sheet.skills[weapon.attack_skill]), left)


def badges(arena: Arena, creature: Creature) -> list[Badge]:
    """A disabled location shows on the diagram, and needs no badge."""
    found = [
        Badge(each.name, each.term, grave=each.name != "prone")
        for each in conditions(creature)
        if not each.name.endswith(" disabled")
    ]
    if creature.dead or creature.withdrawn:
        return [each for each in found if each.text in ("dead", creature.withdrawn)]
    if any(each.text == "unconscious" for each in found):
        found = [each for each in found if each.text not in ("prone", "cannot fight", "in shock")]
    if any(not each.felt for each in creature.wounds):
        found.append(Badge("wound pending", "simultaneous blows"))
    if creature.nursing:
        found.append(Badge(f"First Aid {creature.nursing.rounds}/5", "First Aid"))
    found += [Badge(f"{item} dropped", "readying") for item in creature.dropped]
    for effect in creature.effects:
        left = "" if effect.ends is None else f" · {time_left(arena, effect.ends)}"
        found.append(Badge(f"{effect.name}{left}", note=effect.note))
    return found


def time_left(arena: Arena, ends: int) -> str:
    seconds = ends - arena.world.clock
    for unit, length, least in (("day", 86400, 2), ("hour", 3600, 2)):
        if seconds >= least * length:
            return counted(-(-seconds // length), unit)
    return counted(-(-seconds // arena.rules.round_seconds), "round")


def _place(arena: Arena, creature: Creature) -> str:
    if not fights_on(creature) or arena.fight.phase == "over":
        return ""
    if foes := engaged_foes(arena, creature):
        return "vs " + ", ".join(short_name(foe.name) for foe in foes)
    nearest = arena.nearest_foe(creature)
    return f"free, {distance(creature, nearest)} m off" if nearest else ""
