"""Everything that the loaded packs define."""

from typing import Literal

from msgspec import Struct

from strikerank.model.adventure import Adventure
from strikerank.model.effect import Effect
from strikerank.model.names import slug
from strikerank.model.sheet import Category, Characteristic, Sheet
from strikerank.model.spell import Spell
from strikerank.model.weapon import WeaponKind, Wounding

# How long using a skill takes (p11).
SKILL_TIMES = {
    1: "up to a round",
    2: "1–5 minutes",
    3: "5–30 minutes",
    4: "30–60 minutes",
    5: "an hour to days",
}


class SkillType(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    category: Category
    base: int  # with a characteristic, its multiplier
    characteristic: Characteristic | None = None
    times: tuple[int, ...] = ()
    aliases: tuple[str, ...] = ()
    note: str = ""
    page: int | None = None

    def base_for(self, characteristics: dict[str, int]) -> int:
        return self.base * characteristics.get(self.characteristic, 0) if self.characteristic else self.base


class WeaponType(Struct, frozen=True, forbid_unknown_fields=True):
    """A weapon before anyone picks it up: no skill, no damage bonus, only its own strike rank."""

    name: str
    kind: WeaponKind
    base: int = 0
    damage: str = "0"
    hit_points: int | None = None
    strike_rank: int = 0
    wounds: Wounding = "crush"
    hands: int = 1
    range: int = 0
    covers: int = 0
    group: str = ""
    burns: bool = False


class Encounter(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    party: tuple[str, ...]
    foes: tuple[str, ...]
    distance: int = 10
    description: str = ""


class Term(Struct, frozen=True, forbid_unknown_fields=True):
    """A rules term, explained in a line."""

    name: str
    text: str
    page: int | None = None


class Rune(Struct, frozen=True, forbid_unknown_fields=True):
    """An Element inspires its category of skills, its sense, and its groups of weapons."""

    name: str
    kind: Literal["element", "power", "form"]
    opposes: str = ""
    category: Category | None = None
    sense: str = ""
    weapons: tuple[str, ...] = ()
    note: str = ""


class Cult(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    runes: tuple[str, ...]
    note: str = ""


class Content(Struct):
    """Each table is keyed by slug."""

    creatures: dict[str, Sheet] = {}
    skills: dict[str, SkillType] = {}
    weapons: dict[str, WeaponType] = {}
    conditions: dict[str, Effect] = {}  # on a creature
    situations: dict[str, Effect] = {}  # on one blow; the subject says "melee" or "missile" if it is not for both
    scenes: dict[str, Effect] = {}  # on everyone
    spells: dict[str, Spell] = {}
    runes: dict[str, Rune] = {}
    cults: dict[str, Cult] = {}
    groups: dict[str, tuple[str, ...]] = {}
    encounters: dict[str, Encounter] = {}
    adventures: dict[str, Adventure] = {}
    terms: dict[str, Term] = {}

    def skill_type(self, name: str) -> SkillType | None:
        """The listed skill, or the family of a specialty: Ride (Bison), Speak Heortling, Troll Lore."""
        if exact := self.skills.get(name.lower()):
            return exact
        bare = name.partition("(")[0].split() or [""]
        for guess in (name, " ".join(bare), bare[-1], bare[0]):
            if found := self.skills.get(slug(guess)):
                return found
        return None
