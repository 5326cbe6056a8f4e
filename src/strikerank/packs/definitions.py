"""The definitions that a campaign uses, which it stores so that it plays the same without its packs.

A loaded pack has the last word, so that editing it still works. The campaign's copy stands in for a pack that is gone.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from msgspec import Struct, json, to_builtins
from msgspec.structs import replace

from strikerank.model.affliction import DiseaseType, PoisonType
from strikerank.model.character_class import CharacterClass, Occupation
from strikerank.model.content import ArmorType, Cult, Fumble, Rune, SkillType, Species, Upbringing, WeaponType
from strikerank.model.effect import Effect
from strikerank.model.names import slug
from strikerank.model.origin import Extra, Origin, Package
from strikerank.model.roll_table import RollTable
from strikerank.model.sheet import Sheet
from strikerank.model.spell import Spell
from strikerank.model.trait import TraitType
from strikerank.packs.format import BodyEntry
from strikerank.packs.library import Library
from strikerank.packs.tables import FUMBLES
from strikerank.rules.hooks import spell_feature

_LONGEST_NAME = 100
_AFTER_THE_NAME = re.compile(r"[:(]|[\s-]*\d+$")  # as in wolf:3, Ride (Horse) and Heal 2


class Definitions(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Each table is by key, and then by edition. The entry under "" is for the editions that have none."""

    creatures: dict[str, dict[str, Sheet]] = {}
    skills: dict[str, dict[str, SkillType]] = {}
    weapons: dict[str, dict[str, WeaponType]] = {}
    armor: dict[str, dict[str, ArmorType]] = {}
    conditions: dict[str, dict[str, Effect]] = {}
    situations: dict[str, dict[str, Effect]] = {}
    scenes: dict[str, dict[str, Effect]] = {}
    spells: dict[str, dict[str, Spell]] = {}
    runes: dict[str, dict[str, Rune]] = {}
    cults: dict[str, dict[str, Cult]] = {}
    species: dict[str, dict[str, Species]] = {}
    bodies: dict[str, dict[str, BodyEntry]] = {}
    upbringings: dict[str, dict[str, Upbringing]] = {}
    traits: dict[str, dict[str, TraitType]] = {}
    callings: dict[str, dict[str, CharacterClass]] = {}
    occupations: dict[str, dict[str, Occupation]] = {}
    origins: dict[str, dict[str, Origin]] = {}
    packages: dict[str, dict[str, Package]] = {}
    extras: dict[str, dict[str, Extra]] = {}
    tables: dict[str, dict[str, RollTable]] = {}
    diseases: dict[str, dict[str, DiseaseType]] = {}
    poisons: dict[str, dict[str, PoisonType]] = {}
    fumbles: dict[str, dict[str, tuple[Fumble, ...]]] = {}
    # For each that came from a user's packs, as "table/key": the names of all the user's files that were loaded.
    user_files: dict[str, tuple[str, ...]] = {}


_TABLES = tuple(name for name in Definitions.__struct_fields__ if name != "user_files")


def _held(held: Definitions) -> Iterator[tuple[str, str, dict[str, Any]]]:
    for table in _TABLES:
        for key, by_edition in getattr(held, table).items():
            yield table, key, by_edition


def _taking(held: Definitions, packs: Library, wanted: Iterable[tuple[str, str]]) -> Definitions:
    """With the packs' version of each of these."""
    tables: dict[str, dict[str, Any]] = {}
    files = dict(held.user_files)
    for table, key in wanted:
        tables.setdefault(table, dict(getattr(held, table)))[key] = packs.definition(table, key)
        files.pop(f"{table}/{key}", None)
        if packs.from_a_user(table, key):
            files[f"{table}/{key}"] = packs.user_files
    return replace(held, **tables, user_files=files) if tables else held


def _overrides(held: Definitions, packs: Library, table: str, key: str) -> bool:
    """Whether the campaign has a version from a user's pack that is not loaded, in place of one of ours."""
    missing = set(held.user_files.get(f"{table}/{key}", ())) - set(packs.user_files)
    return bool(missing) and not packs.from_a_user(table, key)


def refreshed(held: Definitions, packs: Library, *, overrides_too: bool = False) -> Definitions:
    """Bring a campaign's copies up to date with the packs that are loaded."""
    defined = ((table, key) for table, key, _ in _held(held) if packs.definition(table, key))
    return _taking(held, packs, (each for each in defined if overrides_too or not _overrides(held, packs, *each)))


def with_those_named(held: Definitions, packs: Library, documents: Iterable[bytes]) -> Definitions:
    """Add every definition that these JSON documents name, and those that the definitions name in turn.

    Any text counts as a name, so no new field can be forgotten. Holding one too many does no harm.
    """
    keys = {FUMBLES, *_keys_in([json.decode(each) for each in documents])}
    while wanted := [(table, key) for table, key in _tables_with(packs, keys) if key not in getattr(held, table)]:
        held = _taking(held, packs, wanted)
        added = [getattr(held, table)[key] for table, key in wanted]
        keys = _keys_in(to_builtins(added, enc_hook=str))
        # A summoning finds its creature by kind, and not by name.
        if any(isinstance(each, Spell) and spell_feature(each).summons for entry in added for each in entry.values()):
            keys |= {key for key, sheet in packs.content.creatures.items() if "elemental" in sheet.nature.kinds}
    return held


def _tables_with(packs: Library, keys: set[str]) -> list[tuple[str, str]]:
    return [(table, key) for table in _TABLES for key in sorted(keys & packs.keys(table))]


def _keys_in(document: object) -> set[str]:
    texts: set[str] = set()
    waiting: list[Iterable[object]] = [(document,)]
    while waiting:
        for each in waiting.pop():
            if isinstance(each, str):
                texts.add(each)
            elif isinstance(each, dict):
                waiting += each, each.values()
            elif isinstance(each, (list, tuple)):
                waiting.append(each)
    return {key for text in texts if 0 < len(text) <= _LONGEST_NAME for key in _keys_for(text)}


@lru_cache(maxsize=8192)
def _keys_for(text: str) -> tuple[str, ...]:
    """Its own key, and that of whatever it is a specialty or a grade of: Speak Heortling, Troll Lore, elite broo."""
    name = _AFTER_THE_NAME.split(text)[0]
    words = name.split() or [""]
    return slug(text), slug(name), slug(words[0]), slug(words[-1]), slug(" ".join(words[1:]))


def without_a_pack(held: Definitions, packs: Library) -> list[tuple[str, str]]:
    """The table and key of each that the campaign has in a version which no loaded pack has."""
    return [(table, key) for table, key, own in _held(held) if own != packs.definition(table, key)]


def name_of(held: Definitions, table: str, key: str) -> str:
    return str(getattr(next(iter(getattr(held, table)[key].values())), "name", "a fumble table"))


def library_with(packs: Library, held: Definitions) -> Library:
    """The loaded packs, and the campaign's own copies of what they lack."""
    if not (lacking := without_a_pack(held, packs)):
        return packs
    library = packs.copy()
    for table, key in lacking:
        library.define(table, key, getattr(held, table)[key])
    return library
