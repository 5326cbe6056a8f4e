"""From format 1 to format 2. It must depend on nothing in today's model, which will change.

In format 1, any field that has a default may be missing.
"""

import re
from collections.abc import Mapping

from strikerank.campaign.saving.migrations.adventure_progress import noted_progress
from strikerank.campaign.saving.migrations.broken_tower import cattle_counted_once, new_script, with_new_flags
from strikerank.campaign.saving.migrations.cast_divine_spells import cast_spells_given_up
from strikerank.campaign.saving.migrations.editable_notes import notes_from_the_log
from strikerank.campaign.saving.migrations.encounter_groups import in_groups
from strikerank.campaign.saving.migrations.grouped_fields import grouped_creature, grouped_sheet
from strikerank.campaign.saving.migrations.hit_point_penalty import restored_locations
from strikerank.campaign.saving.migrations.kept_spells import library_of_kept_spells
from strikerank.campaign.saving.migrations.linked_companions import (
    and_their_spirits,
    linked_creature,
    spirit_pieces,
    with_spirits,
)
from strikerank.campaign.saving.migrations.migration import Json, Migration
from strikerank.campaign.saving.migrations.onto_a_line import placed_creature, placed_effects, placed_fight
from strikerank.campaign.saving.migrations.rq2_defense import defense_in_step
from strikerank.campaign.saving.migrations.spell_sizes import sized_spells
from strikerank.campaign.saving.migrations.typed_effects import slug, typed_creature, typed_sheet, typed_state


def was_a_backup(title: str) -> bool:
    """Whether the title is a backup's. Format 1 kept those among the campaigns, with no other mark."""
    return re.search(r"\(backup \d{4}-\d\d-\d\d\)( \d+)?$", title) is not None


def _name_the_edition(state: Json) -> Json:
    return {"rules": "quickstart"} | state


def _note_real_dice(state: Json, pieces: Mapping[str, Json]) -> Json:
    """Record which sides roll real dice. One did if all of it at the table did."""
    present = [pieces.get(f"creature/{key}") for key in pieces["fight"]["members"]]
    sides = {
        side: [each.get("real_dice") for each in present if each and each["side"] == side] for side in ("party", "foes")
    }
    real = [side for side, dice in sides.items() if dice and all(dice)]
    return state | {"world": state.get("world", {}) | {"real_dice": real}}


def _refer_by_id(prepared: Json, pieces: Mapping[str, Json]) -> Json:
    """Name prepared foes by id. A slug meant the bestiary's creature before a pack's."""
    ids = {slug(pieces[f"creature/{key}"]["name"]): key for key in pieces["bestiary"]} if prepared else {}
    by_id = (each | {"foes": {ids.get(name, name): count for name, count in each["foes"].items()}} for each in prepared)
    return list(map(in_groups, by_id))


def _keep_spells_secret(creature: Json) -> Json:
    """Mark a spell on a foe as the foe's own secret, since nobody was noted as its caster."""
    if creature["side"] == "party" or creature.get("enrolled"):
        return creature
    effects = creature.get("effects", ())
    return creature | {
        "effects": [each | {"secret_of": creature["id"]} if each.get("strength") else each for each in effects]
    }


def _close_old_wounds(creature: Json) -> Json:
    """Mark RuneQuest 3 wounds as tended. They did not bleed, and one that was lived with must not begin to."""
    if not (creature.get("toll") or {}).get("plain_wounds"):
        return creature
    return creature | {"wounds": [each | {"tended": True} for each in creature.get("wounds", ())]}


def _mark_lost_blood(creature: Json) -> Json:
    """Only the words of its cause marked it."""
    wounds = [
        each | {"bled": True} if each.get("cause") == "bleeding" and not each["location"] else each
        for each in creature.get("wounds", ())
    ]
    return creature | {"wounds": wounds} if wounds else creature


def _without(document: Json, key: str) -> Json:
    return {name: value for name, value in document.items() if name != key}


def _state(state: Json) -> Json:
    """The toll follows from the rules, and is no longer stored. The tale was always in pieces of its own."""
    worlds = {
        name: _without(_without(state[name], "toll"), "spells") for name in ("world", "bestiary") if name in state
    }
    typed = typed_state(_without(_name_the_edition(state), "tale") | worlds | {"fight": {"members": [], "began": 0}})
    # The seasons that went by before there were checklists are not due.
    year = {"since": state.get("world", {}).get("clock", 0)}
    return typed | {name: placed_effects(typed[name]) for name in worlds} | {"year": year}


def _fight(fight: Json) -> Json:
    return _without(placed_fight(fight), "readying") | {"preparing": fight.get("readying")}


def _creature(creature: Json) -> Json:
    typed = typed_creature(_without(_close_old_wounds(_mark_lost_blood(_keep_spells_secret(creature))), "toll"))
    return grouped_creature(placed_creature(typed))


def _as_inputs(dice: Json) -> Json:
    return {step: {"rolls": rolls} for step, rolls in dice.items()}


MIGRATION = Migration(
    each={
        "state": _state,
        "creature": _creature,
        "sheet": lambda sheet: grouped_sheet(with_spirits(typed_sheet(restored_locations(sized_spells(sheet))))),
        "fight": _fight,
        "adventure": new_script,
        "record": lambda dice: {"inputs": _as_inputs(dice)},
        "desk": lambda desk: desk | {"offers": _as_inputs(desk.get("offers", {}))},
    },
    linked={
        "state": _note_real_dice,
        "prepared": _refer_by_id,
        "progress": lambda progress, pieces: with_new_flags(noted_progress(progress, pieces), pieces),
        "creature": linked_creature,
        "world": and_their_spirits,
        "fight": lambda fight, pieces: fight | {"members": and_their_spirits(fight["members"], pieces)},
    },
    added={"library": library_of_kept_spells},
    derived=spirit_pieces,
    first=(notes_from_the_log, defense_in_step, cattle_counted_once, cast_spells_given_up),
)
