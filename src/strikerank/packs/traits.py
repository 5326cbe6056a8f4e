"""Traits as people write them: 'Fast', 'Hit Points Bonus 2', 'Phobia 2 (spiders)'."""

import re

from msgspec.structs import replace

from strikerank.errors import BadInput
from strikerank.model.content import Content
from strikerank.model.effect import Effect
from strikerank.model.names import find, slug
from strikerank.model.sheet import Sheet
from strikerank.model.trait import Trait, TraitType

_WRITTEN = re.compile(r"([^()]*?)(?:\s([0-9]{1,4}))?\s?(?:\((.*)\))?(?:\s?([0-9]{1,4}))?")
_LONGEST = 200


def read_trait(entry: str, content: Content) -> tuple[TraitType, Trait]:
    found = _WRITTEN.fullmatch(" ".join(entry.split())) if len(entry) <= _LONGEST else None
    if found is None or (found[2] and found[4]) or not int(found[2] or found[4] or 1):
        raise BadInput(f"Cannot read '{entry[:_LONGEST]}'. Write a trait as Name, Name 2 or Name 2 (pick).")
    kind = content.traits.get(slug(found[1]))
    kind = kind or content.traits[slug(find(found[1], {each.name for each in content.traits.values()}, "trait"))]
    level, pick = int(found[2] or found[4] or 1), (found[3] or "").strip()
    if kind.picks and pick:
        pick = find(pick, kind.picks, f"kind of {kind.name}")
    trait = Trait(kind.name, level, pick, switched=kind.switched)
    if not (kind.modifiers or kind.states or kind.power):
        return kind, trait
    modifiers = tuple(replace(each, add=each.add * level) for each in kind.modifiers)
    effect = Effect(
        trait.title, modifiers, kind.states, "trait", kind.power, note=kind.note, subject=pick, points=level
    )
    return kind, replace(trait, effect=effect)


def with_traits(sheet: Sheet, entries: tuple[str, ...], content: Content) -> Sheet:
    """Those that always apply join its abilities, so that they show by name in every number that they change."""
    traits = tuple(read_trait(entry, content)[1] for entry in entries)
    standing = tuple(each.effect for each in traits if each.effect and not each.switched)
    return replace(sheet, traits=traits, abilities=sheet.abilities + standing)
