"""Playing an adventure, and the GM's ways of taking it off its path."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from strikerank.adventure import battles, cast, jumps, reloading, runner, set_aside, step_effects
from strikerank.adventure.context import AdventureContext
from strikerank.adventure.destinations import prepared_fights
from strikerank.adventure.progress import AdventureRun, Cue, Progress
from strikerank.adventure.rebalancing import rebalance_again
from strikerank.adventure.start import begin_adventure, playable
from strikerank.campaign.adventuring import adventure_context, sources_of
from strikerank.campaign.commands.command import Amount, TableCommand, Text
from strikerank.campaign.commands.roster import take_off
from strikerank.campaign.context import CommandContext
from strikerank.errors import BadInput, Refused
from strikerank.fight.muster import MAX_COMBATANTS, dismiss, join, take_off_table
from strikerank.fight.pursuit import let_runners_go
from strikerank.fight.state import Fight
from strikerank.model.adventure import Battle, Step, names
from strikerank.model.audience import PUBLIC
from strikerank.model.creature import Creature
from strikerank.model.names import find, slug
from strikerank.packs.reading import inside
from strikerank.rules.effects import end_scene

_SPEAKING_DISTANCE = 3
_REST_MINUTES = 6 * 60  # in which a quarter of one's magic points come back


class BeginAdventure(TableCommand, frozen=True):
    """Start an adventure. Each of the party is one of the roster, by id or name, or else fresh from the packs."""

    name: Text
    party: Annotated[tuple[Text, ...], Meta(max_length=MAX_COMBATANTS)] = ()
    solo: bool = False
    companions: tuple[Text, ...] = ()
    real_dice: bool = False
    open_book: bool = False  # a solo game always is

    label = "beginning an adventure"
    closes_question = True

    def apply(self, context: CommandContext) -> None:
        library, state = context.library, context.state
        name = library.adventure_key(self.name)
        on_disk = library.adventure_files[name].is_file()
        adventure = library.adventure_as_edited(name) if on_disk else library.content.adventures[name]
        playable(sources_of(context), adventure)
        if not self.anyway and (
            context.game().fighting or (state.adventure_run and not state.adventure_run.progress.ending)
        ):
            raise Refused("That would break off what is being played.")
        party = {key: self._member(context, key) for key in dict.fromkeys(self.party)}
        game = context.game()
        kept = state.adventure_run.progress.kept if state.adventure_run else set()
        state.adventure_run = None
        for creature in list(game.world.creatures.values()):
            if creature not in party.values() and (creature.id in game.fight.members or creature.id in kept):
                take_off(context, creature)
        end_scene(game)
        game.world.set_dice("party", real=self.real_dice)
        for creature in party.values():
            take_off_table(game, creature)
            creature.prone = False
        companions = tuple(each.id for key, each in party.items() if self.solo and key in self.companions)
        if party and len(companions) == len(party):
            raise BadInput("Keep at least one adventurer to play yourself.")
        for key in companions:
            game.world.creature(key).settings.real_dice = False
        state.open_fight(Fight((), game.world.clock, phase="over"))
        state.declaring = True
        state.adventure_run = AdventureRun(
            adventure,
            Progress("solo" if self.solo else "gm", companions=companions, open_book=self.open_book, key=name),
        )
        begin_adventure(adventure_context(context), list({each.id: each for each in party.values()}.values()))

    @staticmethod
    def _member(context: CommandContext, key: str) -> Creature:
        living = [each for each in context.roster if not each.dead]
        own = next((each for each in living if key == each.id or slug(key) == slug(each.name)), None)
        return own or context.state.world.add(context.sheet(key), "party")


class LeaveAdventure(TableCommand, frozen=True):
    """Give the adventure up. The party keeps what it has gained and suffered."""

    label = "leaving the adventure"

    def apply(self, context: CommandContext) -> None:
        scenario = _as_gm(context)
        battles.conclude(scenario, "truce")
        battles.clear_the_field(scenario, staying=scenario.game.fight.set_out)
        scenario.turn_page(len(scenario.progress.page))
        for creature in filter(None, map(scenario.game.find, scenario.progress.kept)):
            if creature.id not in scenario.game.fight.members and not (creature.enrolled or creature.link):
                dismiss(scenario.game, creature)
        context.state.adventure_run = None
        end_scene(scenario.game)
        if not scenario.game.fighting:
            # Its last fight may be days behind.
            context.state.fight = Fight(scenario.game.fight.members, scenario.game.world.clock, phase="over")


class TakeChoice(TableCommand, frozen=True):
    number: int

    closes_question = True

    def apply(self, context: CommandContext) -> None:
        scenario = adventure_context(context)
        option = next((each for each in runner.options(scenario) if each.number == self.number), None)
        if option is None or (not option.open and scenario.progress.mode == "solo"):
            raise BadInput("That is not one of the choices just now.")
        if not option.open and not self.anyway:
            raise Refused("That has been done already, or its time has not come.")
        runner.choose(scenario, option)


class OrderTheParty(TableCommand, frozen=True):
    """Give orders for the rest of an adventure's fight. Told to fight, they do until one of them falls.

    Orders can be taken back in mid-round.
    """

    orders: Literal["", "flee", "surrender", "fight"] = ""

    label = "orders for the party"
    closes_question = True

    def apply(self, context: CommandContext) -> None:
        scenario = adventure_context(context)
        if scenario.progress.fight is None or (self.orders and scenario.game.fight.phase != "intent"):
            raise BadInput("The party can be given orders only before a round of one of the adventure's fights.")
        scenario.progress.fight = replace(scenario.progress.fight, orders=self.orders, standing=len(scenario.able))
        if self.orders != "fight" and scenario.game.fight.phase == "intent":
            context.state.pending = replace(context.pending, declared=())


class LetThemGo(TableCommand, frozen=True):
    """Chase none of those who ran from an adventure's fight, so that the story goes on."""

    label = "letting them go"
    closes_question = True

    def apply(self, context: CommandContext) -> None:
        scenario = adventure_context(context)
        if not battles.waits_for_pursuit(scenario):
            raise BadInput("Nobody is left to pursue.")
        let_runners_go(scenario.game)


def reveal(scenario: AdventureContext, place: int | None = None) -> None:
    page = list(scenario.progress.page)
    for number, passage in enumerate(page):
        if not passage.shown and (number == place or (place is None and passage.kind != "secret")):
            page[number] = replace(passage, shown=True)
            scenario.record(f"{passage.text}." if passage.kind == "heading" else passage.text)
    scenario.progress.page = tuple(page)


def _as_gm(context: CommandContext) -> AdventureContext:
    scenario = adventure_context(context)
    if scenario.progress.mode != "gm":
        raise BadInput("Only a GM can do that, and this game has none.")
    return scenario


class Reveal(TableCommand, frozen=True):
    """Show the players one passage on the page, or all but the secrets."""

    passage: int | None = None

    label = "showing the players a passage"

    def apply(self, context: CommandContext) -> None:
        reveal(_as_gm(context), self.passage)


class SetOpenBook(TableCommand, frozen=True):
    on: bool = False

    label = "whether players see the text as it comes"

    def apply(self, context: CommandContext) -> None:
        scenario = _as_gm(context)
        scenario.progress.open_book = self.on
        if self.on:
            reveal(scenario)


def _off_the_path(context: CommandContext) -> AdventureContext:
    scenario = _as_gm(context)
    if scenario.game.fight.phase == "acting" or (scenario.game.fighting and not scenario.progress.fight):
        raise BadInput("Finish the round, or end the fight, first.")
    battles.check_no_pursuit(scenario)
    runner.clear_for_next_step(scenario)
    return scenario


class Jump(TableCommand, frozen=True):
    scene: Text = ""
    ending: Text = ""
    facts: dict[str, Amount] = {}  # flags, in place of what it would assume

    label = "a jump to another scene"
    closes_question = True

    def apply(self, context: CommandContext) -> None:
        scenario = _off_the_path(context)
        adventure = scenario.adventure
        facts = {find(flag, adventure.flags, "flag"): value for flag, value in self.facts.items()}
        if self.ending:
            jumps.jump(scenario, adventure.ending[find(self.ending, adventure.ending, "ending")], facts)
        else:
            jumps.jump(scenario, adventure.scene[find(self.scene, adventure.scene, "scene")], facts)


class CueFight(TableCommand, frozen=True):
    """Start one of the scene's prepared fights, whatever should have led to it."""

    number: int

    closes_question = True

    def apply(self, context: CommandContext) -> None:
        scenario = _off_the_path(context)
        fights = prepared_fights(scenario.adventure, scenario.progress)
        if scenario.progress.fight or scenario.progress.aside or not 0 <= self.number < len(fights):
            raise BadInput("That fight cannot be started just now.")
        runner.forget_the_roll(scenario)
        scenario.put_first([Cue(Step(fight=fights[self.number]))])


def _in_the_cast(scenario: AdventureContext, typed: str) -> str:
    """The key of the one who is meant."""
    return find(slug(typed), dict.fromkeys(map(slug, scenario.adventure.cast)), "member of the cast")


class FightCastMember(TableCommand, frozen=True):
    """The party attacks one of the cast. If the scene has one fight prepared with them, it is that one."""

    name: Text

    closes_question = True

    def apply(self, context: CommandContext) -> None:
        scenario = _off_the_path(context)
        progress, key = scenario.progress, _in_the_cast(scenario, self.name)
        cast.check_alive(creature := scenario.one_of_the_cast(key))
        if progress.aside:
            raise BadInput(f"“{progress.aside.fight.battle.title}” is waiting. Go back to it, or call it off, first.")
        if progress.fight and creature.side == "foes" and creature.id in scenario.game.fight.members:
            raise BadInput(f"{creature.name} is in the fight already.")
        theirs = [each for each in prepared_fights(scenario.adventure, progress) if key in map(slug, names(each.foes))]
        if len(theirs) != 1 or progress.ending or progress.fight:
            theirs = [Battle(title=f"Against {creature.name}", foes=key, distance=_SPEAKING_DISTANCE, lost=())]
        runner.forget_the_roll(scenario)
        scenario.put_first([Cue(Step(fight=theirs[0]))])


class SetHostile(TableCommand, frozen=True):
    name: Text
    on: bool = False

    label = "who is hostile"

    def apply(self, context: CommandContext) -> None:
        scenario = _as_gm(context)
        scenario.one_of_the_cast(key := _in_the_cast(scenario, self.name))
        others = tuple(each for each in scenario.progress.hostile if each != key)
        scenario.progress.hostile = (*others, key) if self.on else others


class ResumeFight(TableCommand, frozen=True):
    """Go back to the adventure's fight that was set aside, or call it off, with none of its outcomes."""

    call_off: bool = False

    label = "the fight that was set aside"
    closes_question = True

    def apply(self, context: CommandContext) -> None:
        scenario = adventure_context(context)
        if (aside := scenario.progress.aside) is None:
            raise BadInput("No fight has been set aside.")
        if scenario.game.fighting:
            raise BadInput("End this fight first.")
        runner.clear_for_next_step(scenario)
        if self.call_off:
            set_aside.forget(scenario, aside)
            scenario.progress.todo = aside.fight.afterwards
        else:
            set_aside.resume(scenario, aside)


class RestInScene(TableCommand, frozen=True):
    """Rest long enough for some magic points to come back. The adventure's clocks run meanwhile."""

    label = "a rest"
    closes_question = True

    def apply(self, context: CommandContext) -> None:
        scenario = adventure_context(context)
        if scenario.game.fighting or scenario.progress.todo or scenario.progress.aside:
            raise BadInput("Finish what is going on first.")
        battles.check_no_pursuit(scenario)
        runner.clear_for_next_step(scenario)
        scenario.put_first([Cue(Step(say="You rest for six hours.", minutes=_REST_MINUTES))])


class ReloadAdventure(TableCommand, frozen=True):
    """Read the adventure's file again, and go on from the same point."""

    label = "reading the adventure’s file again"
    closes_question = True

    def apply(self, context: CommandContext) -> None:
        scenario, library = adventure_context(context), context.library
        if scenario.game.fight.phase == "acting":
            raise BadInput("Finish the round first.")
        key, progress = reloading.key_of(scenario, library), scenario.progress
        if key not in library.adventure_files:
            raise BadInput("The pack that this adventure came from is not loaded. Play goes on as it was.")
        edited, rebalanced = rebalance_again(library.adventure_as_edited(key), progress.rebalanced)
        if edited == scenario.adventure:
            raise BadInput(f"{library.adventure_files[key].name} has not changed. Save it first.")
        with inside(library.adventure_files[key].name):
            reloading.take_up(scenario, edited)
        progress.key, progress.rebalanced = key, rebalanced
        context.state.adventure_run = AdventureRun(edited, scenario.progress)


class BringOn(TableCommand, frozen=True):
    """One of the cast comes to the table, with no fight: to use a power, or have its wounds seen to."""

    name: Text

    def apply(self, context: CommandContext) -> None:
        scenario = _as_gm(context)
        creature = scenario.one_of_the_cast(_in_the_cast(scenario, self.name))
        if creature.id in scenario.game.fight.members:
            raise BadInput(f"{creature.name} is at the table already.")
        with scenario.logged() as game:
            join(game, [creature], _SPEAKING_DISTANCE)
            game.tell(creature, "is here.", to=PUBLIC)


class SetFlag(TableCommand, frozen=True):
    flag: Text
    value: Amount = 0

    label = "a flag"

    def apply(self, context: CommandContext) -> None:
        scenario = _as_gm(context)
        flag = find(self.flag, scenario.adventure.flags, "flag")
        step_effects.change_flags(scenario, Step(clear=flag, add={flag: self.value}))
