"""Hit locations, and the wounds in them."""

from typing import Literal

from msgspec import Struct

from strikerank.model.names import slug

# What a location does when it fails. Tails and wings are plain limbs.
LocationKind = Literal["head", "chest", "abdomen", "arm", "leg", "limb"]
LIMBS: frozenset[LocationKind] = frozenset(("arm", "leg", "limb"))

# What one blow of three times a location's hit points does.
Ruin = Literal["", "severed", "maimed", "fatal"]


class Location(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    kind: LocationKind
    melee: tuple[int, int]
    missile: tuple[int, int]
    armor: int
    hit_points: int

    @property
    def side(self) -> Literal["left", "right", ""]:
        """Books, stat blocks and packs give it only as a word of the name."""
        words = slug(self.name).split("-")
        return "right" if "right" in words else "left" if "left" in words else ""


class Wound(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """One injury. With no location it is damage to the total alone, such as lost blood."""

    number: int
    location: str
    damage: int
    at: int
    cause: str = ""
    ruin: Ruin = ""
    tended: bool = False  # First Aid has stopped its bleeding
    unclotted: bool = False  # it bleeds on, whatever is left of it, until something better than plain First Aid
    aided: bool = False  # First Aid has had its one success at healing it
    strongest_heal: int = 0  # of the spells cast on it, where the rules ask
    healed_at: int | None = None
    bled: bool = False  # it is lost blood
    felt: bool = True  # not yet, while blows tied with it are still landing
    wind: int | None = None  # what it will cost in Second Wind, once that has been told and until it is felt

    @property
    def lasting(self) -> bool:
        """Whether the limb stays useless once its hit points are back."""
        return self.ruin == "severed" or self.ruin == "maimed"


class Health(Struct, gc=False):
    """What a creature's wounds do to it."""

    useless: tuple[str, ...] = ()  # locations
    unconscious: bool = False
    dying: bool = False  # no hit points left: dead when the round ends
    shock: bool = False  # can only try to heal itself
    winded: bool = False  # a wound to the head or body has put it out of the fight
    lame: bool = False  # cannot stand
    stopped: bool = False  # can do nothing at all
    crippled: bool = False  # cannot stand, and has no limb left to strike with
    bleeding: tuple[str, ...] = ()  # locations; any at all costs a hit point a round
    dies_at: int | None = None  # on the clock, without First Aid or healing
    out: str = ""  # why these wounds keep it from fighting, in words that follow 'is'
