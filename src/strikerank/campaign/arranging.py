"""A second table, on which the GM arranges an encounter. It has copies of the party, and players never see it."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from strikerank.campaign import fights
from strikerank.campaign.commands.command import Stale, TableCommand
from strikerank.campaign.context import CommandContext
from strikerank.campaign.emblems import give_emblems
from strikerank.campaign.hiding import follow_unrevealed_areas
from strikerank.campaign.saved_encounters import from_the_table
from strikerank.campaign.state import Draft, Pending, State
from strikerank.errors import BadInput
from strikerank.fight import encounters
from strikerank.fight.muster import begin, join
from strikerank.fight.preparation import master_of
from strikerank.fight.state import Fight
from strikerank.fight.tactics import suggest
from strikerank.fight.tending import regroup
from strikerank.model.battlefield import Battlefield
from strikerank.model.encounter import Encounter, Wave
from strikerank.model.geometry import Point
from strikerank.rules.combat.ground import rider_of
from strikerank.rules.combat.room import make_room

GONE = "That encounter is no longer being arranged, so nothing was done."
_NOT_HERE = "That cannot be done while you are only arranging. Do it at the Table, or save the encounter and start it."


def draft_of(state: State) -> Draft:
    if state.draft is None:
        raise Stale(GONE)
    return state.draft


def _bare(state: State) -> State:
    """A copy with nothing going on. It counts one fight more, whose log is empty."""
    return replace(
        state.copy(),
        fights=state.fights + 1,
        declaring=True,
        pending=Pending(),
        ahead={},
        retry=None,
        called_roll=None,
        adventure_run=None,
        downtime_after=None,
    )


def as_arranged(state: State) -> State:
    """A copy of the campaign, with the draft's table in the place of the real one."""
    draft, shown = draft_of(state), _bare(state)
    shown.world, shown.fight = draft.world.copy(), draft.fight.copy()
    shown.fight.title = draft.encounter.name or "A new encounter"
    shown.play_by(state.rules, state.options)
    return shown


@contextmanager
def working_on(context: CommandContext, state: State) -> Iterator[None]:
    """Within this the context has that state, and nothing is logged."""
    real, told = context.state, len(context.entries)
    context.state = state
    yield
    context.state = real
    del context.entries[told:]


def _ready_to_store(state: State) -> None:
    give_emblems(state)
    state.world.set_body_rules(None)


def lay_out(context: CommandContext, encounter: Encounter, *, as_a_copy: bool) -> Draft:
    """Everyone is set out at once, waves too, so that each can be given a place."""
    at_once = replace(fights.with_sheets(context, encounter), takes_part=(), surprised=None, vary=False)
    allies = (*at_once.allies, *(group for wave in at_once.waves for group in wave.allies))
    at_once = replace(at_once, foes=at_once.every_foe, allies=allies, waves=())
    if fights.finders(context):
        # The GM's own party takes the places of any that the encounter would bring.
        at_once = replace(at_once, party=tuple(replace(each, creature="", sheet=None) for each in at_once.party))
    with working_on(context, state := _bare(context.state)):
        # Its foes are arranged as copies, even those who are on the table.
        party = fights.gather_the_party(context, replace(at_once, foes=()), anyway=True)
        adventurers = tuple(each.id for each in (*party, *context.roster))
        # Those whom it is meant for are arranged even while they are away.
        everyone = {each.id: each for each in (*party, *context.roster) if not each.dead}
        named = [each for key, each in everyone.items() if key in encounter.takes_part]
        for creature in party if named else ():
            creature.withdrawn = "" if creature in named else "away"
        party = named or party
        regroup(party)
        state.fight, state.world.effects = Fight((), state.world.clock), ()
        game = context.game()
        creatures, places = encounters.set_out(game, at_once, party)
        if len({each.side for each in creatures}) > 1:
            begin(game, creatures, encounter.distance, None, places)
        else:
            lined_up = (
                game.field.starting_point(each.side, encounter.distance, at, 1) for at, each in enumerate(creatures)
            )
            join(game, creatures, 0, dict(zip((each.id for each in creatures), lined_up, strict=True)) | places)
        if encounter.mounted:
            encounters.mount_up(game)
        # A mount or companion comes with its owner, so an encounter that does not list it has not left it out.
        laid_out = tuple(each.id for each in party if (rider_of(game, each) or master_of(game, each)) is each)
    _ready_to_store(state)
    members = state.fight.staging.members
    arrivals = {
        key: Wave(wave.id, wave.name, wave.round)
        for wave in encounter.waves
        for group in (*wave.foes, *wave.allies)
        for key in members[group.id]
    }
    details = replace(encounter, foes=(), allies=(), waves=(), party=(), ground=Battlefield())
    details = replace(details, name="") if as_a_copy else details
    return Draft(state.world, state.fight, details, adventurers, laid_out, arrivals)


def arranged(context: CommandContext) -> Encounter:
    """The encounter that the draft would be saved as. Its details are the saved one's, which may have been edited."""
    draft = draft_of(context.state)
    base = next((each for each in context.state.prepared if each.name == draft.encounter.name), draft.encounter)
    with working_on(context, as_arranged(context.state)):
        # With no real party to copy, any adventurers who were added stand in for it.
        adventurers = {*draft.adventurers, *(each.id for each in context.roster if not draft.laid_out)}
        encounter = from_the_table(context, base, adventurers, draft.arrivals)
    there = tuple(each.id for each in encounter.party)
    companions = {key for key, each in draft.world.creatures.items() if each.link}
    # Someone who is away this week keeps their place.
    away = (each for each in base.party if each.id not in (*there, *draft.laid_out) and not _taken(each.at, encounter))
    left_out = any(key not in there for key in draft.laid_out)
    absent = (key for key in base.takes_part if key not in (*there, *draft.laid_out))
    named = (*there, *absent) if left_out or base.takes_part else ()
    takes_part = tuple(key for key in named if key in context.state.world.creatures and key not in companions)
    return replace(encounter, party=(*encounter.party, *away), takes_part=takes_part)


def _taken(point: Point | None, encounter: Encounter) -> bool:
    return any(each.at == point for each in encounter.party)


class DraftCommand(TableCommand, frozen=True):
    """One that sees to the draft itself."""


class WhileArranging(TableCommand, frozen=True):
    """Any other command, done to the draft's table. What it does to the bestiary and the notes is real."""

    command: TableCommand

    label = "arranging an encounter"

    def apply(self, context: CommandContext) -> None:
        real, before = context.state, as_arranged(context.state)
        with working_on(context, before.copy()):
            self.command.apply(context)
            after, game = context.state, context.game()
            if _standing(after) != _standing(before):
                raise BadInput(_NOT_HERE)
            follow_unrevealed_areas(context)
            make_room(game.field, game.combatants)
            game.fight.intents = suggest(game, game.combatants)
        real.bestiary, real.library = after.bestiary, after.library
        real.prepared, real.notes = after.prepared, after.notes
        _ready_to_store(after)
        real.draft = replace(draft_of(after), world=after.world, fight=after.fight, changed=True)


def _standing(state: State) -> tuple[object, ...]:
    """What arranging leaves alone."""
    fight = state.fight
    playing = (state.fights, fight.round, fight.phase, state.world.clock, state.called_roll, state.adventure_run)
    return (*playing, state.rules, state.options, state.handouts, state.declaring, state.note_scene)
