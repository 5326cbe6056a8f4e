"""The checklists for the end of a season and of a year. Nothing on a sheet changes until one is finished."""

from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import replace

from strikerank.campaign.commands.care import between_fights, let_pass, time_passing
from strikerank.campaign.commands.command import Stale, TableCommand, Text
from strikerank.campaign.commands.downtime import learner
from strikerank.campaign.commands.notes import SaveNote
from strikerank.campaign.context import CommandContext
from strikerank.campaign.notes import MAX_NOTES, MAX_TEXT, version_of
from strikerank.campaign.real_dice import PromptingDice
from strikerank.campaign.year import checklist_for, due, in_short, keep_waiting, plan_of, rehearse
from strikerank.dice.asking import AskingDice
from strikerank.downtime.checklist import MOST_LUNARS, MOST_PICKS, OLDEST
from strikerank.downtime.year import Ending, Occasion, Plan, TableStep, next_ending
from strikerank.downtime.year_end import checkable, cults_of, go_through
from strikerank.errors import BadInput
from strikerank.model.audience import PUBLIC, numbers_known, private
from strikerank.model.creature import Creature
from strikerank.model.growth import Way
from strikerank.model.names import counted, find, listed, look_up, slug
from strikerank.model.world import DAY
from strikerank.rules.abilities import find_ability
from strikerank.rules.roll_tables import roll_on

_MOST_TABLES, _MOST_MAGIC_POINTS = 20, 1000


def _number(typed: str, what: str, most: int) -> int | None:
    """None for a blank."""
    text = typed.strip()
    if text and not (text.isdecimal() and int(text) <= most):
        raise BadInput(f"{what} must be a whole number from 0 to {most:,}.")
    return int(text) if text else None


def _first_due(context: CommandContext, key: str) -> Occasion:
    waiting = due(context)
    if key not in (each.key for each in waiting):
        raise Stale("That has been done already." if key in context.state.year.done else "That is not due.")
    if key != waiting[0].key:
        raise BadInput(f"{waiting[0].title} comes first. Finish it, or skip it.")
    return waiting[0]


def _set_plan(context: CommandContext, creature_id: str, plan: Plan) -> None:
    year = context.state.year
    if plan != plan_of(context, creature_id):
        context.state.year = replace(year, plans=year.plans | {creature_id: plan})


def _move_on(context: CommandContext, waiting: list[Occasion]) -> None:
    """Dice and sitting out were for the checklist that has gone."""
    keep_waiting(context, waiting)
    year, here = context.state.year, context.state.world.creatures
    plans = {key: replace(each, sits_out=False) for key, each in year.plans.items() if key in here}
    context.state.year = replace(year, rolled={}, plans=plans)


class PlanChecklist(TableCommand, frozen=True):
    """Choose for one adventurer. What is not given stays, and a blank figure is the checklist's usual one."""

    creature: str
    picks: Annotated[tuple[Text, ...], Meta(max_length=MOST_PICKS)] | None = None
    magic_points: dict[str, Text] = {}  # by the cult's index on the sheet
    lunars: dict[str, Text] = {}
    gains: Literal["rolled", "fixed"] | None = None
    course: Text | None = None
    way: Way | None = None
    sits_out: bool | None = None
    trade: Text | None = None
    income: Text | None = None
    cost: Text | None = None
    age: Text | None = None

    label = "a choice on the checklist"

    def apply(self, context: CommandContext) -> None:
        creature = learner(context, self.creature)
        plan = plan_of(context, creature.id)
        changes: dict[str, Any] = {name: getattr(self, name) for name in ("way", "sits_out")}
        changes = {name: value for name, value in changes.items() if value is not None}
        if self.gains:
            changes["fixed_gains"] = self.gains == "fixed"
        if self.picks is not None:
            changes["picks"] = self._picks(context, creature)
        for name in ("course", "trade"):
            if (typed := getattr(self, name)) is not None:
                changes[name] = typed.strip() and find_ability(context.content, creature, typed)
        if self.cost is not None:
            changes["cost"] = _number(self.cost, "The cost", MOST_LUNARS)
        for name, most in (("income", MOST_LUNARS), ("age", OLDEST)):
            if (typed := getattr(self, name)) is not None:
                creature.sheet = creature.sheet.but(**{name: _number(typed, f"The {name}", most)})
        for name, most in (("magic_points", _MOST_MAGIC_POINTS), ("lunars", MOST_LUNARS)):
            given = {index: getattr(self, name).get(str(index)) for index in cults_of(creature)}
            new = {index: _number(text, "A sacrifice", most) for index, text in given.items() if text is not None}
            changes[name] = {index: amount for index, amount in (getattr(plan, name) | new).items() if amount}
        _set_plan(context, creature.id, replace(plan, **changes))

    def _picks(self, context: CommandContext, creature: Creature) -> tuple[str, ...]:
        """Blanks stay, so that no pick moves to another box."""
        names = [each.strip() and find_ability(context.content, creature, each) for each in self.picks or ()]
        if barred := [name for name in names if name and not checkable(context.game(), creature, [name])]:
            raise BadInput(f"{listed(barred)} cannot have an occupation or cult check.")
        return tuple(names)


class SendChecklist(PlanChecklist, frozen=True):
    """A player's choices and dice. They stand when the GM finishes, and cannot be sent twice."""

    occasion: Text = ""
    real: bool = False  # each roll is asked for

    label = "a player’s part of the checklist"
    own_chances = True

    def apply(self, context: CommandContext) -> None:
        if not context.state.downtime_open:
            raise BadInput("The GM has not opened downtime.")
        occasion, creature = _first_due(context, self.occasion), learner(context, self.creature)
        if creature.id in context.state.year.rolled:
            raise BadInput("You have rolled for this already.")
        if plan_of(context, creature.id).sits_out:
            raise BadInput(f"The GM has {creature.name} sitting this one out.")
        super().apply(context)
        dice = AskingDice({}, PromptingDice(context.prompter, context.dice, {creature.id} if self.real else (), {}))
        rehearse(context, creature.id, occasion.ending, dice)
        # As if automatic, so that one which no longer fits is rolled again and holds nobody up.
        rolls = {key: replace(each, typed=False) for key, each in dice.used.items()}
        context.state.year = replace(context.state.year, rolled=context.state.year.rolled | {creature.id: rolls})
        context.note(f"{creature.name} has rolled for {occasion.title}.", secret=creature.settings.hidden)


class ReturnChecklist(TableCommand, frozen=True):
    """Drop a player's dice, so that they can choose and roll again."""

    creature: str

    def apply(self, context: CommandContext) -> None:
        creature, year = learner(context, self.creature), context.state.year
        if creature.id not in year.rolled:
            raise BadInput(f"{creature.name} has not rolled.")
        context.state.year = replace(
            year, rolled={key: each for key, each in year.rolled.items() if key != creature.id}
        )
        context.note(f"{creature.name} may choose and roll again.", secret=creature.settings.hidden)


class FinishChecklist(TableCommand, frozen=True):
    """Every step for everyone. Players' dice stand, and the rest are rolled or asked for as any others are."""

    occasion: Text

    label = "the whole checklist"

    def apply(self, context: CommandContext) -> None:
        between_fights(context, "End it first.")
        occasion, state = _first_due(context, self.occasion), context.state
        checklist, later = checklist_for(context, occasion.ending), due(context)[1:]
        party = [each for each in context.roster if not each.dead and not plan_of(context, each.id).sits_out]
        with context.logged(heading=occasion.title) as game:
            game.tell(None, f"{occasion.title}: {listed(each.name for each in party) or 'nobody'} took part.")
        summary = [_roll_table(context, step, None) for step in checklist.tables if not step.each]
        for creature in party:
            with context.logged() as game:
                game.dice = AskingDice(state.year.rolled.get(creature.id, {}), game.dice)
                _set_plan(context, creature.id, go_through(game, creature, checklist, plan_of(context, creature.id)))
            said = [in_short(game.events or [])]
            said += [_roll_table(context, step, creature) for step in checklist.tables if step.each]
            summary.append(" ".join(filter(None, said)))
        _move_on(context, later)
        state.year = replace(state.year, done=(*state.year.done, occasion.key), done_at=state.world.clock)
        if len(state.notes) < MAX_NOTES:  # the log has it all in any case
            text = "\n\n".join(filter(None, summary))[:MAX_TEXT] or "Nothing changed."
            known = all(numbers_known(each) and not each.settings.hidden for each in party)
            note = SaveNote(occasion.title, text, shared=known, note=version_of(occasion.key))
            note.apply(context)
            state.year = replace(state.year, summary=note.note)


def _roll_table(context: CommandContext, step: TableStep, creature: Creature | None) -> str:
    """Returns what players may know of it. It has an entry of its own in the log, since even its dice may be secret."""
    with context.logged(secret=step.secret) as game:
        if table := look_up(game.content.tables, step.table):
            roll_on(game, table, creature, to=None if step.secret else private(creature) if creature else PUBLIC)
        else:
            game.tell(None, f"The table {step.table} is not in the library, so it was not rolled.")
    return in_short(game.events or [])


class SkipChecklist(TableCommand, frozen=True):
    """Leave out the first that is due, or with `every` all of them. Checks and courses are kept."""

    occasion: Text
    every: bool = False

    def apply(self, context: CommandContext) -> None:
        occasion, waiting = _first_due(context, self.occasion), due(context)
        _move_on(context, [] if self.every else waiting[1:])
        context.note(f"Skipped {counted(len(waiting), 'checklist') if self.every else occasion.title}.", secret=True)


class RestToChecklist(TableCommand, frozen=True):
    """Rest until the season or year that is running has ended."""

    occasion: Text

    def apply(self, context: CommandContext) -> None:
        between_fights(context, "End it first.")
        days, occasion = next_ending(context.state.world)
        if occasion.key != self.occasion:
            raise Stale("That time has passed already.")
        with time_passing(context, anyway=self.anyway) as game:
            game.tell(None, f"Time passes: {counted(days, 'day')}.", "full turn", to=PUBLIC)
            let_pass(game, days * DAY, resting=True)


class SetChecklist(TableCommand, frozen=True):
    """Say which steps are on, and change their figures. A blank figure goes back to the usual one."""

    ending: Ending
    steps: tuple[Text, ...] = ()
    figures: dict[str, Text] = {}

    label = "a change to the checklist"
    keeps_blanks = True

    def apply(self, context: CommandContext) -> None:
        checklist = checklist_for(context, self.ending)
        known = {each.key: each for step in checklist.offered for each in step.figures}
        if set(self.steps) - {each.key for each in checklist.offered} or self.figures.keys() - known.keys():
            raise BadInput("This checklist has no such step or figure.")
        figures = {
            key: _number(text, f"“{known[key].label.rstrip('†‡')}”", known[key].most)
            for key, text in self.figures.items()
        }
        context.state.year = checklist.changed(set(self.steps), figures)


class SetTableStep(TableCommand, frozen=True):
    """Add a step that rolls on a table, in place of any on that table, or take it away."""

    ending: Ending
    table: Text
    each: bool = False
    secret: bool = False
    on: bool = True

    label = "a change to the checklist"

    def apply(self, context: CommandContext) -> None:
        year, tables = context.state.year, context.content.tables
        name = tables[find(self.table, tables, "table")].name if self.on else self.table
        steps = [each for each in year.tables if (each.ending, slug(each.table)) != (self.ending, slug(name))]
        if self.on:
            steps.append(TableStep(self.ending, name, self.each, self.secret))
        if sum(each.ending == self.ending for each in steps) > _MOST_TABLES:
            raise BadInput(f"A checklist can roll on at most {_MOST_TABLES} tables.")
        context.state.year = replace(year, tables=tuple(steps))
