"""Damage and healing dealt directly, First Aid between fights, and the passing of time."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

from msgspec import Meta

from strikerank.campaign.commands.command import TableCommand, Text
from strikerank.campaign.commands.rolls import typed_d100, typed_dice
from strikerank.campaign.context import CommandContext
from strikerank.campaign.real_dice import Boxes
from strikerank.campaign.year import due
from strikerank.dice.expression import parse
from strikerank.downtime import cult, study
from strikerank.downtime.calendar import calendar_of, today, year
from strikerank.downtime.hooks import DowntimeHooks
from strikerank.errors import BadInput, Refused
from strikerank.fight.context import FightContext
from strikerank.fight.last_chance import call_last_chance, in_peril
from strikerank.fight.state import Act, Intent
from strikerank.fight.tending import regroup, tend
from strikerank.model.audience import PUBLIC, private
from strikerank.model.events import Checked, Rolled
from strikerank.model.names import counted, find
from strikerank.model.parts import Part
from strikerank.model.world import DAY, HOUR, MINUTE
from strikerank.rules.body import diseases, fatigue, first_aid
from strikerank.rules.body.damage import against_heat, armor, less, roll_location, wound
from strikerank.rules.body.healing import heal, potency
from strikerank.rules.body.health import health
from strikerank.rules.body.recovery import WEEK, convalescent, rest
from strikerank.rules.combat.ground import travel_seconds
from strikerank.rules.companions import bodiless
from strikerank.rules.hooks import traits_with
from strikerank.rules.upkeep import TimeStops, pass_time

ROLLED = "rolled"
_LONGEST_REST = 52  # weeks


def between_fights(context: CommandContext, instead: str) -> None:
    if context.state.fight.phase != "over":
        raise BadInput(f"A fight is going on. {instead}")


@contextmanager
def time_passing(context: CommandContext, typed: Boxes | None = None, *, anyway: bool) -> Iterator[FightContext]:
    """A fight context in which time passes, as far as any round that could kill an adventurer. That gets a Last chance.

    If someone would first be left to bleed, or typed dice would go unused, it is refused unless done `anyway`.
    Nobody is asked for real dice for what time does to foes.
    """
    world = context.state.world
    clock, began, waiting = world.clock, year(world), set(due(context))
    with context.logged(typed, asks_foes=False) as game:
        try:
            yield game
        except TimeStops as stop:
            events = game.events or []
            if not any(isinstance(each, Checked | Rolled) for each in events):
                if not anyway and (world.clock > clock or any((typed or {}).values())):
                    raise Refused(str(stop)) from None
                if world.clock == clock:
                    events.clear()
            if world.clock > clock:
                _tell_of_stopping_early(game)
            call_last_chance(game, stop.dying)
        else:
            regroup(world.creatures.values())
            if world.clock - clock >= DAY:
                context.end_scene(game)
        for creature in context.roster:
            years = 0 if creature.dead else year(world) - began
            cult.add_years(game, creature, years)
            for trait in traits_with(creature.sheet, DowntimeHooks):
                trait.years_pass(game, creature, years)
        if come := [each.title for each in due(context) if each not in waiting]:
            which = come[0] if len(come) == 1 else f"{len(come)} checklists, from {come[0]}"
            game.tell(None, f"Now due under Campaign, The year: {which}.")


class CallLastChance(TableCommand, frozen=True):
    """Between fights, offer a last chance to those who have only this round left."""

    def apply(self, context: CommandContext) -> None:
        between_fights(context, "Its round will end with a last chance.")
        with context.logged() as game:
            if not (dying := in_peril(game)):
                raise BadInput("Nobody is about to die.")
            call_last_chance(game, dying)


class Damage(TableCommand, frozen=True):
    """Deal damage. `location` is a name, "rolled", or empty for the total alone. `points` may be dice."""

    creature: str
    points: Text
    location: Text = ROLLED
    ignore_armor: bool = False
    heat: bool = False  # or cold

    def apply(self, context: CommandContext) -> None:
        creature = context.creature(self.creature)
        sheet = creature.sheet
        dice = parse(self.points)
        if not dice.maximum:
            raise BadInput(f"'{self.points}' comes to no damage at all.")
        with context.logged(automatic=True) as game:
            location = roll_location(game, None, creature) if self.location == ROLLED else None
            if self.location not in (ROLLED, ""):
                location = sheet.location[find(self.location, sheet.location, "location")]
            if location is None and sheet.hit_points is None and not sheet.spirit:
                raise BadInput(f"{creature.name} has no total hit points. Choose a location.")
            parts = [Part("from the GM", game.roll(None, "damage", dice))]
            layers = [] if self.ignore_armor or location is None else armor(creature, location)
            parts = less(parts, layers)
            wound(game, creature, location, against_heat(creature, parts) if self.heat else parts)


class Heal(TableCommand, frozen=True):
    """Heal as magic would. With no location, the worst wounds come first."""

    creature: str
    points: Text
    location: Text = ""

    def apply(self, context: CommandContext) -> None:
        creature = context.creature(self.creature)
        if creature.dead and not self.anyway:
            raise Refused(f"{creature.name} is dead, and healing will not change that.")
        anywhere = self.location in (ROLLED, "")
        location = None if anywhere else find(self.location, creature.sheet.location, "location")
        with context.logged(automatic=True) as game:
            heal(game, creature, location, potency(game, creature, game.roll(None, "healing", parse(self.points))))


class GiveFirstAid(TableCommand, frozen=True):
    """Give First Aid between fights. The one or five rounds pass for everyone."""

    medic: str
    creature: str
    work: Literal["bind", "heal"] = "heal"
    location: Text = ""
    healing: Text = ""  # the dice for it, if real
    roll: Text = ""

    def apply(self, context: CommandContext) -> None:
        between_fights(context, "Make First Aid someone's intent instead.")
        medic, patient = context.creature(self.medic), context.creature(self.creature)
        if not self.anyway and (why := first_aid.refusal(medic, patient)):
            raise Refused(why)
        if self.work == "heal" and not first_aid.treatable(patient, self.location or None):
            raise BadInput(f"{patient.name} has no wound left that First Aid can help.")
        if self.work == "bind" and not first_aid.needs_binding(patient):
            raise BadInput(f"{patient.name} is neither bleeding nor to be revived.")
        typed = typed_d100(medic.id, first_aid.SKILL, self.roll)
        if self.healing.strip() or not self.roll.strip():
            typed |= typed_dice(medic.id, "healing", self.healing)
        with time_passing(context, typed, anyway=self.anyway) as game:
            if self.work == "bind":
                first_aid.bind(game, medic, patient)
                pass_time(game, game.rules.round_seconds)
            else:
                first_aid.dress(game, medic, patient, self.location or None)
        if self.work == "bind" and (fight := game.fight).interlude:
            # The medic has had this round's try.
            fight.done.append(Act(0, medic.id, Intent("bind", patient.id), game.rules.ranks, (), 0))


class TendAll(TableCommand, frozen=True):
    """First Aid and spirit magic for the whole party. Anyone with only this round left comes first."""

    label = "tending the wounded"

    def apply(self, context: CommandContext) -> None:
        between_fights(context, "Make First Aid someone's intent instead.")
        with time_passing(context, anyway=True) as game:
            # A round of First Aid can stop bleeding, but cannot save someone who has no hit points left.
            if dying := [each for each in in_peril(game) if health(each).dying]:
                raise TimeStops(dying)
            tend(game, [each for each in game.combatants if each.side == "party"], spells=True)
            if not game.events:
                raise BadInput("First Aid and spare magic points can do no more for anyone.")


class PassTime(TableCommand, frozen=True):
    amount: Annotated[int, Meta(ge=1, le=10_000)]
    unit: Literal["round", "full turn", "minute", "hour", "day", "week"]
    resting: bool = False  # only rest heals, or leaves time to study

    def apply(self, context: CommandContext) -> None:
        between_fights(context, "End it first.")
        with time_passing(context, anyway=self.anyway) as game:
            rules = game.rules
            lengths = {"round": rules.round_seconds, "full turn": rules.round_seconds * rules.turn_rounds}
            lengths |= {"minute": MINUTE, "hour": HOUR, "day": DAY, "week": WEEK}
            game.tell(None, f"Time passes: {counted(self.amount, self.unit)}.", "full turn", to=PUBLIC)
            let_pass(game, self.amount * lengths[self.unit], resting=self.resting)


class RestUntilHealed(TableCommand, frozen=True):
    """Rest week by week until the roster is healed, for a year at most."""

    label = "resting until healed"

    def apply(self, context: CommandContext) -> None:
        between_fights(context, "End it first.")
        if not any(map(convalescent, context.roster_and_companions)):
            raise BadInput("Nobody on the roster has a wound that rest will heal.")
        with time_passing(context, anyway=self.anyway) as game:
            weeks = 0
            while weeks < _LONGEST_REST and any(map(convalescent, context.roster_and_companions)):
                if not let_pass(game, WEEK, resting=True):
                    return
                weeks += 1
            game.tell(None, f"That took {counted(weeks, 'week')} of rest.", "natural healing", to=PUBLIC)


def let_pass(game: FightContext, seconds: int, *, resting: bool) -> bool:
    """Returns whether all of it passed. It stops short once an adventurer's next roll against a disease could kill."""
    world = game.world
    until = world.clock + seconds
    while world.clock < until:
        began, warned = world.clock, _gravely_ill(game)
        fevered = {key for key, each in world.creatures.items() if diseases.bars_healing(game.content, each)}
        try:
            pass_time(game, max(1, min([until, *diseases.rolls_due(game.content, world)]) - began), at_ease=resting)
        finally:
            # The days before a last chance count too.
            for creature in world.creatures.values() if resting and world.clock > began else ():
                if creature.id not in fevered:
                    rest(game, creature, world.clock - began)
                if not creature.dead:
                    study.attend(game, creature, world.clock - began)
        if news := [key for key in _gravely_ill(game) if key not in warned]:
            for key, name in news:
                creature = world.creatures[key]
                game.tell(
                    creature,
                    f"could die of {name} at the next roll, so time stops here.",
                    "disease",
                    to=private(creature),
                )
            if world.clock < until:
                _tell_of_stopping_early(game)
            return False
    return True


def _tell_of_stopping_early(game: FightContext) -> None:
    """The log has already said how long it was meant to be."""
    date = calendar_of(game.world).written(today(game.world))
    game.tell(None, f"That is cut short, on {date}.", to=PUBLIC)


def _gravely_ill(game: FightContext) -> list[tuple[str, str]]:
    """Each adventurer's id, with the disease whose next roll could kill them."""
    adventurers = (each for each in game.world.creatures.values() if each.is_adventurer)
    ill = ((each, one) for each in adventurers for one in diseases.illnesses(game.content, each))
    return [(each.id, one.effect.name) for each, one in ill if diseases.could_kill(each, one)]


class Travel(TableCommand, frozen=True):
    kilometers: Annotated[float, Meta(ge=0.1, le=10_000)]
    mounted: bool = False

    def apply(self, context: CommandContext) -> None:
        between_fights(context, "End it first.")
        seconds = travel_seconds(self.kilometers, all_mounted=self.mounted)
        with time_passing(context, anyway=self.anyway) as game:
            how = "mounted" if self.mounted else "on foot"
            game.tell(
                None, f"The party travels {self.kilometers:g} km {how}, in {seconds / HOUR:g} h.", "travel", to=PUBLIC
            )
            pass_time(game, seconds, at_ease=False)
            for creature in game.combatants:
                if creature.side == "party" and not creature.dead and not bodiless(creature):
                    fatigue.journey(game, creature, self.kilometers, seconds, mounted=self.mounted)
            context.end_scene(game)
