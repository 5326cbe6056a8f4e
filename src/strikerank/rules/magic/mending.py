"""Rules under which healing spells do not simply add up: each spell goes on one wound, which remembers it."""

from msgspec.structs import replace

from strikerank.model.body import Wound
from strikerank.model.creature import Creature
from strikerank.model.names import slug
from strikerank.model.world import DAY
from strikerank.rules.body.healing import heal, wounds_in
from strikerank.rules.play import Play


def rationed(play: Play, healer: Creature) -> bool:
    return play.rules.heal_spells != "add up" and slug(healer.sheet.cult) not in map(slug, play.rules.healing_cults)


def worth(play: Play, wound: Wound, points: int) -> int:
    """What a spell of so many points can still do for it."""
    if play.rules.heal_spells == "strongest":
        return max(0, points - wound.strongest_heal)
    return 0 if wound.healed_at is not None and play.world.clock - wound.healed_at < DAY else points


def needed(play: Play, patient: Creature, location: str) -> int:
    """How strong a spell it takes to close the location's wounds."""
    earlier = (each.strongest_heal for each in wounds_in(patient, location) if play.rules.heal_spells == "strongest")
    return patient.damage_in(location) + max(earlier, default=0)


def best_wound(play: Play, patient: Creature, location: str | None, points: int) -> Wound | None:
    helped = [each for each in wounds_in(patient, location) if worth(play, each, points)]
    return max(helped, key=lambda each: min(each.damage, worth(play, each, points)), default=None)


def mend(play: Play, patient: Creature, wound: Wound, points: int) -> None:
    """Any surplus is lost."""
    marked = replace(wound, healed_at=play.world.clock, strongest_heal=max(points, wound.strongest_heal))
    patient.wounds = tuple(marked if each == wound else each for each in patient.wounds)
    heal(play, patient, wound.location, points, only=marked, wasted=points - worth(play, wound, points))


def why_not(play: Play, patient: Creature) -> str:
    if play.rules.heal_spells == "strongest":
        return f"{patient.name}’s wounds have already had a healing spell as strong as that."
    return f"{patient.name}’s wounds have already had their healing spell for the day."
