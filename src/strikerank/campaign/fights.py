"""Making way for a fight at the table, and finding those who take part in it."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from strikerank.campaign import adventuring, named_foes
from strikerank.campaign.commands.roster import take_off
from strikerank.campaign.commands.settings import note_assumptions
from strikerank.campaign.context import CommandContext
from strikerank.campaign.saved_encounters import with_sheets as with_sheets
from strikerank.campaign.state import State
from strikerank.errors import BadInput, Refused
from strikerank.fight import encounters
from strikerank.fight.muster import recruit, take_off_table
from strikerank.fight.onlookers import leave_out, left_out, taking_part
from strikerank.fight.preparation import master_of
from strikerank.fight.pursuit import end_flight
from strikerank.fight.state import Fight
from strikerank.fight.tending import regroup
from strikerank.model.audience import PUBLIC
from strikerank.model.battlefield import Battlefield
from strikerank.model.creature import Creature
from strikerank.model.encounter import Encounter, Group, sheets_in
from strikerank.model.names import find, listed
from strikerank.model.world import HOUR
from strikerank.rules.combat.ground import rider_of

NOBODY = "No adventurer is at the table. Bring some from the roster first."


def just_fought(state: State) -> bool:
    """Whether a fight has ended, and is still the latest thing: its foes are there, and no hour has passed.

    A round between fights, as for a spell, sets `began` anew. It is told from a fight's by having one side only.
    """
    fight, world = state.fight, state.world
    sides = {world.creatures[key].side for key in fight.intents if key in fight.members}
    return fight.phase == "over" and fight.decided and len(sides) > 1 and world.clock - fight.began < HOUR


def moved_on(before: State, after: State) -> bool:
    """Whether a step left a finished fight behind: an hour has passed, or another scene has begun."""
    fight = before.fight
    if not (fight.decided and fight.phase == after.fight.phase == "over" and before.fights == after.fights):
        return False
    later = after.world.clock > before.world.clock and after.world.clock - fight.began >= HOUR
    return later or after.note_scene not in (None, before.note_scene)


def title_against(kinds: Iterable[str]) -> str:
    """From the name of each foe's kind. It is counted, since a name of the user's own may have any plural."""
    return f"Against {listed(f'{name} ×{count}' if count > 1 else name for name, count in Counter(kinds).items())}"


def prepared(context: CommandContext, name: str) -> Encounter:
    for encounter in context.state.prepared:
        if encounter.name == name:
            return encounter
    raise BadInput(f"There is no encounter called '{name}'.")


def sample(context: CommandContext, name: str) -> Encounter:
    encounters = context.library.content.encounters
    return encounters[find(name, encounters, "encounter")]


def bring_back_the_beaten(context: CommandContext) -> None:
    """Those of the party who fled or surrendered in the last fight come back with their companions."""
    game = context.game()
    ours = (each for each in game.combatants if each.side == "party" and not each.dead)
    beaten = [each for each in ours if each.withdrawn in ("fled", "surrendered")]
    if beaten := [each for each in beaten if (rider_of(game, each) or master_of(game, each)).is_adventurer]:
        with context.logged(automatic=True) as game:
            for creature in beaten:
                creature.withdrawn = ""
                end_flight(game, creature)
                if creature.is_adventurer:
                    game.tell(creature, "rejoins the party.", to=PUBLIC)


def finders(context: CommandContext) -> list[Creature]:
    """Those among whom a treasure is shared."""
    game = context.game()
    ours = [each for each in game.combatants if each.side == "party" and each.id not in game.fight.staging.allies]
    living = [each for each in ours if not each.dead and each.withdrawn != "departed"]
    return [each for each in living if each.is_adventurer] or [
        each for each in living if not (each.link or each.sheet.nature.kinds)
    ]


def clear(context: CommandContext, encounter: Encounter, *, keep_party: bool, anyway: bool) -> list[Creature]:
    """Make way for a new fight, and return those who stay at the table. Its named foes wait off it."""
    fight = context.state.fight
    if fight.phase != "over" and not anyway:
        going_on = "A round is under way" if fight.interlude else f"“{fight.title}” is in round {fight.round}"
        if (run := context.state.adventure_run) and run.progress.fight:
            raise Refused(f"{going_on}. It would be set aside, and wait until the new fight is over.")
        raise Refused(f"{going_on}. A new fight would end that, and take any foes off the table.")
    if not anyway:
        named_foes.check_able(context, encounter)
    adventuring.set_the_fight_aside(context)
    for creature in named_foes.returning(context, encounter).values():
        take_off_table(context.game(), creature)
    back = left_out(context.game())
    for creature in (*context.game().combatants, *back):
        if not (keep_party and creature.side == "party" and not creature.dead and creature.withdrawn != "departed"):
            take_off(context, creature)
    with context.logged(automatic=True) as game:
        context.end_scene(game)
    # A companion that sat out comes back with its owner.
    return game.combatants + [each for each in back if not each.link] if keep_party else game.combatants


def on_this_ground(context: CommandContext, encounter: Encounter, party: Sequence[Creature]) -> Encounter:
    """On the map as it is, with those of the party who are on it where they stand."""
    field, there = context.state.world.battlefield, context.state.fight.members
    if field == Battlefield():
        return encounter
    places = tuple(Group(each.id, at=field.where(each)) for each in party if each.id in there)
    return replace(encounter, ground=field, party=encounter.party or places)


def gather(context: CommandContext, encounter: Encounter, *, anyway: bool) -> tuple[Encounter, list[Creature]]:
    """Clear the table for a saved encounter. Returns it ready to start, and its party."""
    state, encounter = context.state, with_sheets(context, encounter)
    lost = state.world.sketched and encounter.laid_out and state.world.battlefield != encounter.ground
    if lost and not anyway and state.fight.phase == "over":
        raise Refused(f"“{encounter.name}” has its own ground, which would replace the map that you have sketched.")
    party = gather_the_party(context, encounter, anyway=anyway)
    if not party:
        raise BadInput(NOBODY)
    encounter = _with_allies_at_hand(encounter, party)
    if encounter.takes_part:
        party = those_named(context, encounter, party, anyway=anyway)
    if state.world.sketched and not encounter.laid_out:
        encounter = on_this_ground(context, encounter, party)
    return encounter, party


def gather_the_party(context: CommandContext, encounter: Encounter, *, anyway: bool) -> list[Creature]:
    """Clear the table. The last encounter's allies go their way, unless they have joined the party."""
    game, allies = context.game(), context.state.fight.staging.allies
    kept = clear(context, encounter, keep_party=not encounter.brings_a_party, anyway=anyway)
    for creature in [each for each in kept if master_of(game, each).id in allies and not each.enrolled]:
        take_off(context, creature)
    kept = [each for each in kept if game.find(each.id) and (each.id in game.fight.members or each.id not in allies)]
    return _its_own_party(context, encounter) if encounter.brings_a_party else kept


def _with_allies_at_hand(encounter: Encounter, party: list[Creature]) -> Encounter:
    """A follower who is with the party already takes the part of a single ally of its kind, and is not made twice."""
    followers = [each for each in party if not (each.enrolled or each.link) and any(one.enrolled for one in party)]
    for ally in encounter.allies:
        alike = (each for each in followers if ally.sheet and each.sheet.name == ally.sheet.name)
        if ally.count == 1 and not ally.hidden and (follower := next(alike, None)):
            followers.remove(follower)
            encounter = replace(
                encounter,
                allies=tuple(each for each in encounter.allies if each is not ally),
                party=(*encounter.party, ally),
                takes_part=encounter.takes_part and (*encounter.takes_part, follower.id),
            )
    return encounter


def _its_own_party(context: CommandContext, encounter: Encounter) -> list[Creature]:
    """From the roster if they are on it, wounds and all."""
    party: list[Creature] = []
    fresh = []
    for sheet in sheets_in(encounter.party):
        own = (each for each in context.roster if each.sheet.name == sheet.name and not each.dead)
        if veteran := next((each for each in own if each not in party), None):
            party.append(veteran)
        else:
            fresh.append(sheet)
    return party + recruit(context.state.world, fresh, "party")


def those_named(
    context: CommandContext, encounter: Encounter, party: list[Creature], *, anyway: bool
) -> list[Creature]:
    """Those who are to take part, with their companions and the mounts that they ride. The rest sit it out."""
    game = context.game()
    named = taking_part(game, encounter, party)
    if not named and not anyway:
        raise Refused(f"{meant_for_others(context, encounter)} Those at the table would fight it instead.")
    leave_out(game, [each for each in party if named and each not in named])
    return named or party


def meant_for_others(context: CommandContext, encounter: Encounter) -> str:
    names = listed(each.name for each in filter(None, map(context.game().find, encounter.takes_part)))
    meant = f"{names}, who cannot be there" if names else "adventurers who have left the campaign"
    return f"“{encounter.name}” is meant for {meant}."


def take_sides(
    context: CommandContext, encounter: Encounter, party: Sequence[Creature]
) -> tuple[Sequence[Creature], dict[str, Creature]]:
    """The party, ready to fight, and those of the foes who exist already, by group."""
    known = named_foes.bring_back(context, encounter) | adventuring.cast_among_the_foes(context, encounter)
    party = [each for each in party if each.side == "party"] if known else party
    regroup(party)
    return party, known


def start(context: CommandContext, encounter: Encounter, party: Sequence[Creature]) -> None:
    """Every group of the encounter must have its sheet."""
    state = context.state
    waiting = left_out(context.game()) if encounter.takes_part else []
    party, known = take_sides(context, encounter, party)
    state.open_fight(Fight((), state.world.clock, encounter.name))
    with context.logged(heading=encounter.name, automatic=True) as game:
        encounters.start(game, encounter, party, known=known)
    if waiting:
        state.fight.staging = replace(state.fight.staging, left_out=tuple(each.id for each in waiting))
    note_assumptions(context)
    if encounter.notes:
        context.note(encounter.notes, secret=True)
