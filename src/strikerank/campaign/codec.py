"""State as named pieces of JSON, so that a command stores only the pieces that it changed.

Each creature's sheet is stored whole: a later change to a pack never rewrites a campaign.
"""

from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from strikerank.campaign.state import State
from strikerank.dice.expression import Expression, parse
from strikerank.fight.state import Fight
from strikerank.model.creature import Creature
from strikerank.model.world import World

Value = TypeVar("Value")
Pieces = dict[str, bytes]

encode = msgspec.json.Encoder(enc_hook=str).encode


def _expression(kind: type, text: str) -> Expression:
    return parse(text)


def decode(body: bytes, kind: type[Value]) -> Value:
    return msgspec.json.decode(body, type=kind, dec_hook=_expression)


def changes(before: State | None, after: State) -> dict[str, bytes | None]:
    """The pieces that differ. None marks one that is gone."""
    old = _pieces(before) if before else {}
    new = _pieces(after)
    changed: dict[str, bytes | None] = dict.fromkeys(old.keys() - new.keys())
    for key, piece in new.items():
        if key not in old or (old[key] is not piece and old[key] != piece):
            changed[key] = encode(_without_sheet(piece) if isinstance(piece, Creature) else piece)
    return changed


def _pieces(state: State) -> dict[str, object]:
    world = state.world
    pieces: dict[str, object] = {
        "state": replace(state, world=replace(world, creatures={}), fight=Fight((), 0)),
        "order": list(world.creatures),
        "fight": state.fight,
    }
    for key, creature in world.creatures.items():
        pieces[f"creature/{key}"] = creature
        pieces[f"sheet/{key}"] = creature.sheet
    return pieces


def _without_sheet(creature: Creature) -> dict[str, Any]:
    values = zip(creature.__struct_fields__, msgspec.structs.astuple(creature), strict=True)
    return {name: value for name, value in values if name != "sheet"}


def assemble(pieces: Mapping[str, bytes]) -> State:
    state = decode(pieces["state"], State)
    creatures = {}
    for key in decode(pieces["order"], list[str]):
        fields = decode(pieces[f"creature/{key}"], dict[str, msgspec.Raw])
        creatures[key] = decode(encode(fields | {"sheet": msgspec.Raw(pieces[f"sheet/{key}"])}), Creature)
    world: World = replace(state.world, creatures=creatures)
    return replace(state, world=world, fight=decode(pieces["fight"], Fight))
