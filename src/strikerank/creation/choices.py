"""A build file: all that a player has chosen. docs/characters.md describes it for users."""

from collections.abc import MutableMapping
from pathlib import Path
from typing import Annotated, Any, Literal

import tomlkit
from msgspec import Meta, Struct, json, to_builtins

from strikerank.packs.reading import convert, inside, read_toml

Figure = Annotated[int, Meta(ge=0, le=10_000)]
Change = Annotated[int, Meta(ge=-1000, le=1000)]
Word = Annotated[str, Meta(max_length=200)]
Words = Annotated[tuple[Word, ...], Meta(max_length=200)]
Figures = Annotated[dict[Word, Figure], Meta(max_length=500)]
Changes = Annotated[dict[Word, Change], Meta(max_length=500)]


class Chosen(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class InClass(Chosen, frozen=True, kw_only=True):
    name: Word = ""
    favorites: Words = ()
    kit_money: Figure | None = None  # as rolled
    fetch: Figures = {}


class Years(Chosen, frozen=True, kw_only=True):
    age: Annotated[int, Meta(ge=0, le=200)] | None = None
    parents: Word = ""  # their occupation
    occupation: Word = ""
    free: Figures = {}  # points from the two free years
    adjustments: Changes = {}  # the GM's


class Bought(Chosen, frozen=True, kw_only=True):
    level: Annotated[int, Meta(ge=1, le=4)] = 1
    origin: Word = ""  # a culture or species. By default, the build's species
    height: Annotated[int, Meta(ge=1, le=40)] = 2  # a giant's, in meters
    chosen: Words = ()  # what the origin lets it buy cheaply

    best: Word = ""
    second: Word = ""
    shift: Changes = {}
    small_shifts: Changes = {}
    points: Figures = {}  # the power level's
    bought: Figures = {}

    packages: Words = ()
    first_picks: Words = ()
    second_picks: Words = ()
    third_picks: Words = ()
    rare_skills: Figures = {}
    ki: Figures = {}

    apprentice: Literal["", "shaman", "sorcerer"] = ""
    power: Figure = 0
    bindings: Figure = 0
    sorcery: Figures = {}
    extras: Figures = {}
    own_traits: Changes = {}
    scale_traits: bool = False
    half_price_sorcery: bool = False


class Choices(Chosen, frozen=True, kw_only=True):
    name: Annotated[str, Meta(max_length=80)] = ""
    description: Annotated[str, Meta(max_length=2000)] = ""
    method: Word = "rolled"
    rules: Word = ""  # by default, the first that the method is for
    species: Word = "Human"
    characteristics: Figures = {}
    skills: Figures = {}  # totals
    weapons: Words = ()
    wears: Words = ()
    cult: Word = ""
    rank: Word = ""
    runes: Figures = {}
    passions: Figures = {}
    spirit_magic: Words = ()
    rune_magic: Words = ()
    traits: Words = ()
    kit: Words = ()
    lunars: Annotated[int, Meta(ge=0, le=10**9)] | None = None
    waive: Words = ()  # the keys of problems that the GM allows
    point_buy: Bought = Bought()
    in_class: InClass = InClass()
    years: Years = Years()


def read_choices(path: Path) -> Choices:
    with inside(path):
        return choices_from(read_toml(path))


def choices_from(data: dict[str, Any]) -> Choices:
    return convert(data, Choices)


def write_choices(choices: Choices, over: Path | None = None) -> str:
    """What is unchanged in the file that it goes `over` stays as it was, comments and all."""
    wanted = {"method": choices.method} | to_builtins(choices)
    document = tomlkit.parse(over.read_text(encoding="utf-8-sig")) if over and over.exists() else tomlkit.document()
    _update(document, json.decode(json.encode(wanted)))
    return tomlkit.dumps(document)


def _update(table: MutableMapping[str, Any], wanted: dict[str, Any]) -> None:
    for key, value in wanted.items():
        if isinstance(value, dict) and isinstance(table.get(key), MutableMapping):
            for gone in table[key].keys() - value.keys():
                del table[key][gone]
            _update(table[key], value)
        elif table.get(key) != value:
            table[key] = value
