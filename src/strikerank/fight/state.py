"""A fight as saved data. It refers to the world's creatures by id."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from strikerank.model.creature import Creature, Side
from strikerank.model.encounter import Staging
from strikerank.model.geometry import Point
from strikerank.model.order import Order
from strikerank.model.parts import Part
from strikerank.model.spell import Cast


class Intent(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """One thing that a combatant means to do. A round's intents are a chain of these."""

    action: str
    target: str = ""
    item: str = ""
    second: str = ""  # the off-hand weapon of a two-weapon attack
    location: str = ""
    meters: int = 0
    to: Point | None = None  # a place on the map
    anyway: bool = False  # the GM has overruled a refusal
    cast: Cast | None = None
    situations: tuple[str, ...] = ()  # by name, for this blow alone
    waived: tuple[str, ...] = ()  # situations that the map shows, and the GM has overruled
    modifier: int = 0  # the GM's, on the attack
    defense_modifier: int = 0
    size: int = 0  # of something thrown
    kilograms: int = 0
    points: int = 0  # magic points, for a power that is no spell
    words: str = ""  # for something that the rules have no action for
    rank: int = 0  # when it is done
    careful: bool = False  # a shot that is not loosed into a melee

    def boosted(self, points: int) -> "Intent":
        return replace(self, cast=replace(self.cast, boost=self.cast.boost + points)) if self.cast else self


class Act(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """One entry on the strike-rank track."""

    number: int
    actor: str
    intent: Intent
    rank: int
    parts: tuple[Part, ...]
    dex: int
    limb: str = ""
    forfeits: tuple[str, ...] = ()  # items that cannot parry this round because of it
    parting: bool = False  # part of a flight from melee
    finishing: bool = False  # meant for someone already down
    lapsed: bool = False
    charging: bool = False
    since: int = 0  # for a spell: when concentration begins
    owed: int = 0  # for a spell: strike ranks that will be left for later rounds
    leaves: tuple[Part, ...] | None = None  # what its actor's next act counts on from, if not `parts`
    spends_attack: bool = False  # a parting blow that is its actor's attack for the round
    excused: tuple[str, ...] | None = None  # if it is overruled: what already hindered its actor when it was planned

    @property
    def counts(self) -> bool:
        """Whether it is part of its actor's own round. A blow at a runner is, if it is its attack."""
        return not self.lapsed and (not self.parting or self.spends_attack)

    def at(self, target: Creature) -> "Act":
        return replace(self, intent=replace(self.intent, target=target.id))


class Preparing(Struct, frozen=True, forbid_unknown_fields=True):
    """A side getting ready for battle, over a run of interludes."""

    since: int
    tries: dict[str, tuple[Cast, ...]]  # what each caster has left: every spell once for each try that it gets
    resumes: bool  # it broke into a fight's statement of intent


class Fight(Struct, forbid_unknown_fields=True):
    members: tuple[str, ...]
    began: int  # when this round began, on the world's clock
    title: str = ""
    round: int = 1
    phase: Literal["intent", "acting", "over"] = "intent"
    rank: int = 0
    winner: Side | None = None
    decided: bool = False  # the winner has been announced
    interlude: bool = False  # a round played between fights, for one person to do one thing
    preparing: Preparing | None = None
    intents: dict[str, tuple[Intent, ...]] = {}
    moved: dict[str, int] = {}  # meters, this round
    stood: dict[str, Point] = {}  # where each was before this round's movement
    paths: dict[str, tuple[Point, ...]] = {}  # the way that each has gone since
    orders: dict[str, Order] = {}
    contact: dict[str, int] = {}  # the strike rank on which melee reached those who began the round free
    agenda: list[Act] = []
    done: list[Act] = []
    faced: tuple[tuple[str, str], ...] = ()  # who has rolled against which disadvantage
    acts: int = 0  # act numbers are never reused
    staging: Staging = Staging()
    set_out: tuple[str, ...] = ()  # foes whom the GM has added or shown since it ended

    def copy(self) -> "Fight":
        other = replace(self)
        other.intents, other.moved, other.contact = dict(self.intents), dict(self.moved), dict(self.contact)
        other.agenda, other.done = list(self.agenda), list(self.done)
        return other

    def done_by(self, actor: str) -> list[Act]:
        """What it has done with its own round."""
        return [act for act in self.done if act.actor == actor and act.counts]
