"""Giving hit points back, and saving ruined limbs (p17-18)."""

from collections.abc import Sequence

from msgspec.structs import replace

from strikerank.model.body import Wound
from strikerank.model.creature import Creature
from strikerank.model.events import Healed
from strikerank.model.world import MINUTE
from strikerank.rules.conditions import Condition, conditions
from strikerank.rules.health import health
from strikerank.rules.play import Play, who

REJOINING_POINTS = 6
LIMB_CAN_WAIT = 10 * MINUTE


def wounds_in(creature: Creature, location: str | None) -> list[Wound]:
    """Open wounds, worst first: in one location, on the total alone (""), or anywhere (None)."""
    found = [each for each in creature.wounds if each.damage and location in (None, each.location)]
    return sorted(found, key=lambda each: -each.damage)


def worst_place(creature: Creature) -> str:
    """Where help is needed most: what kills, then what disables, then the deepest wound."""
    state = health(creature)
    open_places = [each.location for each in wounds_in(creature, None)]

    def urgency(place: str) -> tuple[bool, bool, bool, int]:
        vital = place in state.useless and creature.sheet.location[place].kind in ("head", "chest", "abdomen")
        return place in state.bleeding, vital, place in state.useless, creature.damage_in(place)

    return max(open_places, key=urgency, default="")


def heal(
    play: Play, creature: Creature, location: str | None, points: int, only: Wound | None = None, wasted: int = 0
) -> int:
    """Healing magic, on one wound, one location or wherever there are wounds. Returns the points restored.

    Points that are `wasted` close nothing, but still count towards rejoining a limb.
    """
    before = conditions(creature)
    points = max(0, points - bool(creature.state("festering")))
    wounds = [only] if only else wounds_in(creature, location)
    healed = _close(play, creature, wounds, max(0, points - wasted), location or "")
    for each in creature.wounds:
        if each.lasting and location in (None, each.location):
            whole = points >= REJOINING_POINTS if each.ruin == "severed" else not creature.damage_in(each.location)
            if whole and play.world.clock - each.at <= LIMB_CAN_WAIT:
                restore_limb(creature, each.location)
    _tell_recovery(play, creature, before)
    return healed


def heal_wound(play: Play, creature: Creature, wound: Wound, points: int) -> int:
    """Healing without magic, on one wound. It saves no limb."""
    before = conditions(creature)
    healed = _close(play, creature, [wound], points, wound.location)
    _tell_recovery(play, creature, before)
    return healed


def mend(play: Play, creature: Creature, location: str, points: int) -> int:
    """Healing by rest, on one location. It saves no limb."""
    before = conditions(creature)
    healed = _close(play, creature, wounds_in(creature, location), points, location)
    _tell_recovery(play, creature, before)
    return healed


def make_whole(play: Play, creature: Creature) -> None:
    before, lost = conditions(creature), sum(each.damage for each in creature.wounds)
    creature.wounds = ()
    play.report(Healed(who(creature), "", lost, creature.hit_points))
    _tell_recovery(play, creature, before)


def restore_limb(creature: Creature, location: str) -> None:
    mended = [replace(each, ruin="") if each.location == location else each for each in creature.wounds]
    creature.wounds = tuple(each for each in mended if each.damage or each.lasting)


def _close(play: Play, creature: Creature, wounds: Sequence[Wound], points: int, location: str) -> int:
    left = {}
    healed = 0
    for each in wounds:
        closed = min(each.damage, points - healed)
        left[each.number] = each.damage - closed
        healed += closed
    changed = [replace(each, damage=left.get(each.number, each.damage)) for each in creature.wounds]
    creature.wounds = tuple(each for each in changed if each.damage or each.lasting)
    play.report(Healed(who(creature), location, healed, creature.hit_points))
    return healed


def _tell_recovery(play: Play, creature: Creature, before: Sequence[Condition]) -> None:
    now = conditions(creature)
    if ended := [each.name for each in before if each not in now]:
        play.tell(creature, f"is past the worst of it (no longer: {', '.join(ended)}).", "healing")
