"""Starting and ending fights, and changing who is in them."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from strikerank.campaign import adventuring, fights
from strikerank.campaign.commands.command import TableCommand
from strikerank.campaign.commands.roster import leave_behind, take_off
from strikerank.campaign.context import CommandContext
from strikerank.errors import BadInput
from strikerank.fight.context import FightContext
from strikerank.fight.muster import (
    MAX_COMBATANTS,
    dismiss,
    join,
    recruit,
    tell_of_newcomers,
)
from strikerank.fight.opening import open_round
from strikerank.fight.round import finish
from strikerank.fight.tending import take_up_usual_arms
from strikerank.model.audience import PUBLIC, private
from strikerank.model.body_rules import FRESH
from strikerank.model.creature import Creature, Side
from strikerank.model.encounter import USUAL_DISTANCE, Encounter, Group
from strikerank.model.grade import Grade
from strikerank.rules.character.variation import varied
from strikerank.rules.companions import companions_of
from strikerank.rules.effects import remove_where
from strikerank.rules.magic.divine import one_use

Counts = dict[str, Annotated[int, Meta(ge=0, le=1000)]]


def _check_count(counts: Counts) -> None:
    if sum(counts.values()) > MAX_COMBATANTS:
        raise BadInput(f"A fight can have at most {MAX_COMBATANTS} combatants.")


def _check_the_cast(context: CommandContext, *sides: Counts) -> None:
    for counts in sides:
        _check_count(counts)
    kinds = (context.graded_kind(name)[1] for counts in sides for name, count in counts.items() for _ in range(count))
    adventuring.check_one_of_each(context, map(context.sheet, kinds))


def _recruit(
    context: CommandContext, counts: Counts, side: Side, *, vary: bool = False, hidden: bool = False, grade: Grade = ""
) -> list[Creature]:
    _check_count(counts)
    kinds = [context.graded_kind(name) for name, count in counts.items() for _ in range(count)]
    alone = (kind for kind, count in Counter(kind for _, kind in kinds).items() if count == 1)
    found = {kind: adventuring.cast_member(context, kind, side, hidden=hidden) for kind in alone}
    kinds = [(named, kind) for named, kind in kinds if not found.get(kind)]
    game, sheets = context.game(), [context.sheet(kind).graded(named or grade) for named, kind in kinds]
    creatures = recruit(game.world, [varied(game, sheet) for sheet in sheets] if vary else sheets, side, hidden=hidden)
    for (_, kind), creature in zip(kinds, creatures, strict=True):
        if own := context.state.bestiary.creatures.get(kind):
            creature.settings.notes = own.settings.notes
    return [*filter(None, found.values()), *creatures]


def _sitting_out(context: CommandContext, name: str) -> list[Creature]:
    """Those of the roster who go by this sheet's name. One who was given a name of their own is somebody else."""
    grade, kind = context.graded_kind(name)
    named = re.compile(rf"{re.escape(context.sheet(kind).name)}( \d+)?")
    away = (each for each in context.roster if each.id not in context.state.fight.members)
    return [each for each in away if named.fullmatch(each.name) and grade in ("", each.sheet.career.grade)]


def _make_fresh(game: FightContext, creature: Creature) -> None:
    """Heal and rest it wholly, even from death. What it owns and has learned stays."""
    remove_where(game, creature, lambda effect: effect.ends is not None or not effect.strength, quietly=True)
    creature.wounds, creature.dead, creature.revived, creature.prone = (), False, False, False
    creature.strain, creature.magic.points_spent, creature.gear.wear, creature.gear.shots = FRESH, 0, {}, {}
    if not one_use(creature):
        creature.magic.pools_spent = {}
    take_up_usual_arms(creature)


def _call_up(
    context: CommandContext, counts: Counts, *, afresh: bool = False, besides: Sequence[Creature] = ()
) -> list[Creature]:
    """The creatures asked for, from the roster as far as it goes, with their wounds unless they come `afresh`."""
    veterans: list[Creature] = []
    fresh = {}
    for name, count in counts.items():
        able = (
            each
            for each in _sitting_out(context, name)
            if (afresh or not each.dead) and each not in (*veterans, *besides)
        )
        found = sorted(able, key=lambda each: each.dead)[:count]
        veterans, fresh[name] = veterans + found, count - len(found)
    for creature in veterans if afresh else ():
        for each in (creature, *companions_of(context.state.world, creature)):
            _make_fresh(context.game(), each)
    return veterans + _recruit(context, fresh, "party")


class NewFight(TableCommand, frozen=True):
    """Start a fight. One of the roster who is picked comes healed and rested, unless `as_they_are`."""

    party: Counts = {}
    foes: Counts = {}
    keep_party: bool = False
    distance: int = USUAL_DISTANCE
    surprised: Side | None = None
    real_dice: bool = False
    mounted: bool = False
    vary: bool = False
    hidden: bool = False
    grade: Grade = ""  # of the foes whose names give none
    as_they_are: bool = False
    ground: Literal["open", "map"] | None = None  # by default the map, if it was sketched since the last fight
    takes_part: Annotated[str, Meta(max_length=2000)] = ""  # ids, with spaces between. The rest sit this fight out

    def apply(self, context: CommandContext) -> None:
        if not self.anyway:
            _check_the_cast(context, self.party, self.foes)
        fights.start(context, *self.gather(context))

    def gather(self, context: CommandContext) -> tuple[Encounter, list[Creature]]:
        """Clear the table. Returns the fight as an encounter that is ready to start, and its party."""
        world = context.state.world
        picked = [(*context.graded_kind(name), count) for name, count in self.foes.items() if count]
        foes = tuple(
            Group(str(at), kind, count, hidden=self.hidden, grade=named or self.grade)
            for at, (named, kind, count) in enumerate(picked, 1)
        )
        _check_count(self.foes)
        encounter = Encounter(
            fights.title_against(context.sheet(each.creature).name for each in foes for _ in range(each.count)),
            foes,
            distance=self.distance,
            surprised=self.surprised,
            vary=self.vary,
            mounted=self.mounted,
            takes_part=tuple(self.takes_part.split()),
        )
        encounter = fights.with_sheets(context, encounter)
        kept = fights.clear(context, encounter, keep_party=self.keep_party, anyway=self.anyway)
        world.set_dice("party", real=self.real_dice)
        party = kept + _call_up(context, self.party, afresh=not self.as_they_are, besides=kept)
        if encounter.takes_part:
            party = fights.those_named(context, encounter, party, anyway=self.anyway)
        if self.ground == "map" or (self.ground is None and world.sketched):
            encounter = fights.on_this_ground(context, encounter, party)
        return encounter, party


class AddCombatants(TableCommand, frozen=True):
    party: Counts = {}
    foes: Counts = {}
    distance: Annotated[int, Meta(ge=0, le=10_000)] = USUAL_DISTANCE
    vary: bool = False
    hidden: bool = False
    grade: Grade = ""  # of the foes whose names give none

    def apply(self, context: CommandContext) -> None:
        if not self.anyway:
            _check_the_cast(context, self.party, self.foes)
        newcomers = _call_up(context, self.party)
        newcomers += _recruit(context, self.foes, "foes", vary=self.vary, hidden=self.hidden, grade=self.grade)
        if not newcomers:
            raise BadInput("Choose at least one combatant to add.")
        with context.logged(automatic=True) as game:
            tell_of_newcomers(game, newcomers)
            join(game, newcomers, self.distance)


class RemoveCombatant(TableCommand, frozen=True):
    creature: str

    def apply(self, context: CommandContext) -> None:
        creature = context.state.world.creature(self.creature)
        with context.logged() as game:
            # One of the roster sits out. Only from there can they be removed for good.
            present = creature.id in game.fight.members
            game.tell(
                creature,
                "is taken off the table." if present else "leaves the party.",
                to=PUBLIC if present else private(creature),
            )
            if present and creature.link:
                leave_behind(game, creature)
            elif present:
                take_off(context, creature)
            else:
                dismiss(game, creature)


class EndFight(TableCommand, frozen=True):
    """End the fight at any moment. The round's bookkeeping is left undone, so that nobody dies of being ended on."""

    winner: Side | None = None

    def apply(self, context: CommandContext) -> None:
        if context.state.fight.phase == "over":
            raise BadInput("The fight is already over.")
        with context.logged() as game:
            finish(game, self.winner)


class PlayOn(TableCommand, frozen=True):
    """Another round after the end, to tend the wounded or to meet newcomers."""

    label = "playing on"

    def apply(self, context: CommandContext) -> None:
        fight = context.state.fight
        if fight.phase != "over" or not fight.members:
            raise BadInput("There is no finished fight to carry on from.")
        fight.round += 1
        open_round(context.game())
