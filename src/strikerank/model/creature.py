"""One creature in play: its sheet, and the little about it that changes."""

from typing import Literal, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from strikerank.model.body import Health, Wound
from strikerank.model.body_rules import FRESH, BodyRules, Strain
from strikerank.model.effect import Effect, State
from strikerank.model.effect_data import EffectData
from strikerank.model.geometry import MIDDLE, Point
from strikerank.model.growth import Course, Improvement
from strikerank.model.link import Link
from strikerank.model.picture import Emblem
from strikerank.model.sheet import Sheet
from strikerank.model.spell import Cast, Casting, Traded
from strikerank.model.trait import AnyTraitData, TraitData

Kept = TypeVar("Kept", bound=TraitData)
Side = Literal["party", "foes"]
MagicPolicy = Literal["saving", "all-out"]
Withdrawal = Literal["", "fled", "surrendered", "departed", "away"]


class Guard(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """What this round has used up."""

    parries: tuple[tuple[str, int], ...] = ()  # the item, and the strike rank
    dodging: str = ""  # the one attacker being dodged
    split: tuple[str, ...] = ()  # or those among whom a Dodge is split
    committed: tuple[str, ...] = ()  # items whose attack forfeits their parry
    miscast: tuple[str, ...] = ()  # spells that must wait for the next round


class Nursing(Struct, frozen=True, forbid_unknown_fields=True):
    """Five rounds of First Aid, under way."""

    patient: str
    wound: int
    rounds: int = 0


class Spare(Struct, frozen=True, forbid_unknown_fields=True):
    """One more of a weapon that is on its sheet."""

    name: str
    hit_points: int | None
    wear: int = 0


class Assessment(Struct, frozen=True, gc=False):
    """A creature's health, and all that it follows from. Each of those is replaced whole when it changes."""

    inputs: tuple[object, ...]
    health: Health


class MagicUse(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """What it has spent of its magic, and is doing with it."""

    points_spent: int = 0  # below 0, it holds more than its usual number
    spent_since: int = 0  # when it began to be short of magic points
    pools_spent: dict[int, int] = {}  # Rune points, by the cult's index on the sheet
    divine_used: dict[str, int] = {}  # points of each spell, where they are used up one by one
    traded: tuple[Traded, ...] = ()
    casting: Casting | None = None
    has_cast: tuple[str, ...] = ()  # in this fight
    called_at: int | None = None  # for divine intervention

    @property
    def runes_spent(self) -> int:
        return sum(self.pools_spent.values())

    def set_spent(self, cult: int, points: int) -> None:
        """Set how many of one cult's Rune points are spent."""
        self.pools_spent = {index: spent for index, spent in (self.pools_spent | {cult: points}).items() if spent > 0}


class Gear(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """What is in its hands, and what has become of its belongings."""

    main_hand: str = ""
    off_hand: str = ""
    chosen: bool = False  # what is in hand was readied on purpose, since its last fight
    wear: dict[str, int] = {}  # hit points that each item has lost
    shots: dict[str, int] = {}  # missiles used
    spares: tuple[Spare, ...] = ()
    dropped: dict[str, Point] = {}  # where each dropped item lies
    stuck: tuple[str, ...] = ()  # those of them that are in a foe, and not on the ground
    reloading: tuple[int, int] | None = None  # a round's starting time, and the ranks of it that reloading takes
    loaded_at: dict[str, int] = {}  # when each weapon that takes whole rounds to reload can shoot again
    used: dict[str, int] = {}  # points drawn from each crystal, and doses drunk
    from_adventurers: tuple[str, ...] = ()  # the names of things that it got from one, if it is not one itself


class TableSettings(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """What people have chosen about it, which is no part of the creature itself."""

    defense: str = "best"  # standing choice: best, ask, dodge, none, or an item's name
    shield_covers: tuple[str, ...] = ()  # chosen locations; empty means the usual ones
    real_dice: bool = False
    preparation: tuple[Cast, ...] | None = None  # None follows the sheet's opening spells
    magic_policy: MagicPolicy = "saving"  # whether an adventurer on automatic play spends Rune points freely
    hidden: bool = False  # players do not know that it is there
    hidden_by_area: bool = False  # it is hidden only because it stands in an unrevealed area
    revealed: bool | None = None  # players see its numbers; unless the GM says, only their own side's
    notes: str = ""  # the GM's


class Experience(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """What it has earned towards improving, and has gained."""

    checks: tuple[str, ...] = ()  # experience checks: abilities used with success
    open_checks: tuple[str, ...] = ()  # those of them that players may know of
    stirred_at: int = 0  # when it earned its POW check
    courses: tuple[Course, ...] = ()
    gains: tuple[Improvement, ...] = ()
    latest: tuple[Improvement, ...] = ()  # how its last rolls to improve went, failures too
    spell_credit: int = 0  # points of magic that POW gains have earned, still to be learned


class Creature(Struct, dict=True, omit_defaults=True, forbid_unknown_fields=True):
    """Every field, its own or of one of its four groups, is immutable or replaced whole. So copies are shallow."""

    id: str
    name: str
    sheet: Sheet
    side: Side = "foes"
    outfitted: bool = False  # its rolled figures, standing spells and companions are seen to

    wounds: tuple[Wound, ...] = ()
    effects: tuple[Effect, ...] = ()
    trait_data: tuple[AnyTraitData, ...] = ()
    dead: bool = False
    revived: bool = False  # woken by First Aid, until the next wound
    prone: bool = False
    withdrawn: Withdrawal = ""
    nursing: Nursing | None = None
    hurt_at: int | None = None  # when it was last wounded
    rested: int = 0  # seconds towards a week of natural healing

    body_rules: BodyRules | None = None  # the world's
    strain: Strain = FRESH

    position: Point = MIDDLE  # for the battlefield alone to read
    engaged: tuple[str, ...] = ()
    guard: Guard = Guard()

    enrolled: bool = False  # on the campaign's roster, where it stays when it is not at the table
    link: Link | None = None  # to its owner, if it is a companion
    emblem: Emblem | None = None  # a campaign gives it one

    magic: MagicUse = field(default_factory=MagicUse)
    gear: Gear = field(default_factory=Gear)
    experience: Experience = field(default_factory=Experience)
    settings: TableSettings = field(default_factory=TableSettings)

    # Its health as the rules last worked it out. With no annotation it is not a field, and so is never stored.
    assessment = Assessment((), Health())

    def copy(self) -> "Creature":
        other = replace(self)
        other.magic, other.gear = replace(self.magic), replace(self.gear)
        other.experience, other.settings = replace(self.experience), replace(self.settings)
        if self.wounds:
            other.assessment = self.assessment
        return other

    @property
    def unnamed(self) -> bool:
        """Whether it goes by its kind, with or without a number."""
        return self.name == self.sheet.name or self.name.removeprefix(f"{self.sheet.name} ").isdigit()

    @property
    def is_adventurer(self) -> bool:
        return self.enrolled or self.sheet.adventurer

    @property
    def influences(self) -> tuple[Effect, ...]:
        return self.sheet.innate_effects + self.effects

    @property
    def states(self) -> frozenset[State]:
        found = self.sheet.states
        for effect in self.effects:
            if effect.states:
                found = found.union(effect.states)
        return found

    def in_any_state(self, states: tuple[State, ...]) -> bool:
        for effect in self.influences if self.sheet.states else self.effects:
            for state in effect.states:
                if state in states:
                    return True
        return False

    def state(self, state: State) -> Effect | None:
        """The effect that puts it in this state, if any does."""
        for effect in self.influences if state in self.sheet.states else self.effects:
            if state in effect.states:
                return effect
        return None

    def effect(self, kind: type[EffectData]) -> Effect | None:
        """Its first effect with data of this kind."""
        for effect in self.effects:
            if type(effect.data) is kind:
                return effect
        return None

    def effect_called(self, effect_id: str) -> Effect | None:
        for effect in self.effects:
            if effect.id == effect_id:
                return effect
        return None

    def update(self, effect: Effect, data: EffectData) -> None:
        """Give one of its effects new data."""
        self.effects = tuple(replace(each, data=data) if each is effect else each for each in self.effects)

    def stored(self, kind: type[Kept]) -> Kept | None:
        return next((each for each in self.trait_data if isinstance(each, kind)), None)

    def store(self, data: AnyTraitData) -> None:
        self.trait_data = (*(each for each in self.trait_data if type(each) is not type(data)), data)

    @property
    def magic_points(self) -> int | None:
        full = self.sheet.magic_points
        return None if full is None else max(0, full - self.magic.points_spent)

    @property
    def rune_points(self) -> int:
        """Those left, in all its cults."""
        return sum(map(self.rune_points_in, range(len(self.sheet.cults))))

    def rune_points_in(self, cult: int) -> int:
        return max(0, self.sheet.cult_at(cult).rune_points - self.magic.pools_spent.get(cult, 0))

    def _changed(self, full: int, figure: str) -> int:
        """Hit points, with what its effects add to them. None are taken below 1."""
        for effect in self.influences if self.sheet.modified else self.effects:
            for each in effect.modifiers:
                if each.to == figure:
                    full += each.add
        return full if full > 0 else 1

    @property
    def full_hit_points(self) -> int | None:
        """Its total when unhurt, under the effects that it has now."""
        full = self.sheet.hit_points
        return full and self._changed(full, "hit points")

    def full_hit_points_in(self, location: str) -> int:
        full = self.sheet.location[location].hit_points
        return full and self._changed(full, "location hit points")

    @property
    def hit_points(self) -> int | None:
        """Total hit points left; None for a creature that has no total."""
        left = self.full_hit_points
        if left is not None:
            for wound in self.wounds:
                left -= wound.damage
        return left

    def damage_in(self, location: str) -> int:
        damage = 0
        for wound in self.wounds:
            if wound.location == location:
                damage += wound.damage
        return damage

    def hit_points_in(self, location: str) -> int:
        return self.full_hit_points_in(location) - self.damage_in(location)
