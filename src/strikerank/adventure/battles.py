"""An adventure's fights. They are ordinary fights at the table: this only begins them and reads how they end."""

from collections.abc import Collection

from msgspec.structs import replace

from strikerank.adventure import cast
from strikerank.adventure.context import AdventureContext
from strikerank.adventure.progress import Cue, Underway
from strikerank.dice.expression import parse
from strikerank.errors import BadInput
from strikerank.fight import encounters
from strikerank.fight.context import FightContext
from strikerank.fight.entrances import change_side
from strikerank.fight.muster import (
    MAX_COMBATANTS,
    dismiss,
    join,
    recruit,
    take_off_table,
)
from strikerank.fight.onlookers import bring_back_the_left_out, leave_out, taking_part
from strikerank.fight.opening import open_round
from strikerank.fight.preparation import master_of
from strikerank.fight.pursuit import end_flight, free_to_pursue, runners
from strikerank.fight.round import MAX_ROUNDS, finish
from strikerank.fight.state import Fight, Intent
from strikerank.fight.tending import regroup, take_up_usual_arms
from strikerank.fight.victory import beaten
from strikerank.model.adventure import Battle, Names, Outcome, Step, names
from strikerank.model.audience import PUBLIC
from strikerank.model.battlefield import Battlefield
from strikerank.model.creature import Creature, Side
from strikerank.model.effect_data import Ridden
from strikerank.model.encounter import Encounter
from strikerank.model.geometry import Point
from strikerank.model.names import counted, slug
from strikerank.model.order import Order
from strikerank.rules.body.first_aid import open_vitals
from strikerank.rules.body.health import fights_on
from strikerank.rules.combat.displacement import set_down
from strikerank.rules.combat.ground import disengage
from strikerank.rules.combat.holds import release, victim_of
from strikerank.rules.combat.mounts import unseat
from strikerank.rules.companions import bodiless, follow_owner

_BEHIND = 6  # meters between an adventurer who is singled out and the rest
_WINNERS: dict[Outcome, Side | None] = {"won": "party", "lost": "foes", "fled": None, "truce": None}

_SAID: dict[Outcome, str] = {"won": "you win", "lost": "you lose", "fled": "you get away", "truce": "the fight stops"}


def split_count(entry: str) -> tuple[str, str]:
    """'wolf:1D4' as a name and dice."""
    name, _, count = entry.partition(":")
    return name.strip(), count.strip() or "1"


def _muster(scenario: AdventureContext, entries: Names) -> list[Creature]:
    adventure, game, found = scenario.adventure, scenario.game, []
    for name, dice in map(split_count, names(entries)):
        if slug(name) in map(slug, adventure.cast):
            creature = scenario.one_of_the_cast(name)
            if not creature.dead:
                change_side(scenario.game, creature, "foes")
                found.append(creature)
            continue
        count = min(game.roll(None, "number", parse(dice)), MAX_COMBATANTS)
        if count and (party := len(scenario.progress.party)) < adventure.meant_for:
            count = max(1, count * party // adventure.meant_for)
        found += recruit(game.world, [scenario.sources.sheet(name)] * count, "foes")
    return found


def _mounts(scenario: AdventureContext) -> list[Creature]:
    """The party's own mounts that are at the table."""
    mounts = (each for each in scenario.game.combatants if each.link and each.link.kind == "mount")
    return [each for each in mounts if each.side == "party"]


def clear_the_field(scenario: AdventureContext, staying: Collection[str] = ()) -> None:
    """Remove the last fight's ground and foes, the dead and whatever was summoned. The cast and the roster are kept.

    Mounts are led away, but not while they need First Aid.
    """
    game, kept = scenario.game, scenario.progress.kept
    regroup(game.combatants)
    if not game.world.sketched:
        game.world.battlefield = Battlefield()
    for mount in _mounts(scenario):
        if not open_vitals(mount):
            take_off_table(game, mount)
    for creature in [each for each in game.combatants if each.id not in staying or each.dead]:
        # An adventurer who has been turned stays, to be met in the next fight.
        if creature.side == "foes" and creature.enrolled and creature.id in kept:
            change_side(scenario.game, creature, "party")
        elif (creature.side == "foes" and not creature.enrolled) or creature.dead or creature.withdrawn == "departed":
            (take_off_table if creature.enrolled or creature.link or creature.id in kept else dismiss)(game, creature)


def start(scenario: AdventureContext, cue: Cue, battle: Battle) -> None:
    """Any foes whom the GM has set out since the last fight are in it too."""
    game, progress = scenario.game, scenario.progress
    set_out = game.fight.set_out
    clear_the_field(scenario, staying=set_out)
    for mount in _mounts(scenario):
        take_off_table(game, mount)
    foes = _muster(scenario, battle.foes)
    encounter, known = _with_the_cast(scenario, _as_an_encounter(scenario, battle), foes)
    party = [each for each in game.combatants if master_of(game, each).id not in set_out or each.side == "party"]
    if not (foes or encounter.foes) or not party:
        scenario.queue_next(battle.won if party else battle.lost, cue)
        return
    foes += [each for each in game.combatants if each not in party]
    onlookers = _onlookers(scenario, encounter, party)
    party = [each for each in party if each not in onlookers]
    progress.fight, progress.todo = Underway(battle, progress.todo, cue.who), ()
    game.fight = Fight((), game.world.clock, battle.title)
    scenario.on_new_fight(game.fight)
    with scenario.logged(heading=battle.title):
        encounters.start(game, encounter, party, foes, known)
        leave_out(game, onlookers)
        if battle.mounted is True or (battle.mounted and scenario.true(battle.mounted)):
            encounters.mount_up(game)
        if battle.singles_out and encounter.surprised:
            for victim in (each for each in scenario.people("who", cue.who) if each not in onlookers):
                _single_out(game, victim.id, game.field.where(party[0]))
                if encounter.surprised == "party":
                    game.fight.orders |= {each.id: Order("attack", victim.id) for each in game.foes_of(victim)}
        open_round(game)


def _onlookers(scenario: AdventureContext, encounter: Encounter, party: list[Creature]) -> list[Creature]:
    """Those whom the encounter is not for. If none of its own are there, everyone fights it."""
    named = taking_part(scenario.game, encounter, party)
    if encounter.takes_part and not named:
        scenario.tell_gm("Those whom this encounter is meant for cannot be there, so everyone fights it.")
    return [each for each in party if named and each not in named and each.side == "party"]


def _with_the_cast(
    scenario: AdventureContext, encounter: Encounter, besides: list[Creature]
) -> tuple[Encounter, dict[str, Creature]]:
    """The encounter without those of the cast who are dead or there `besides`, and the rest of them by group."""
    cast.make_ready(scenario, encounter)
    known = cast.among_the_foes(scenario, encounter)
    absent = {key for key, each in known.items() if each.dead or each in besides}
    for key in known.keys() - absent:
        change_side(scenario.game, known[key], "foes")
    return replace(encounter, foes=tuple(each for each in encounter.foes if each.id not in absent)), known


def _single_out(game: FightContext, victim: str, front: Point) -> None:
    """One of the party stands at the front, and the rest are well behind."""
    party = [each for each in game.combatants if each.side == "party" and not each.effect(Ridden)]
    for each in sorted(party, key=lambda each: each.id == victim):
        set_down(game, each, front if each.id == victim else game.field.away(each, None, _BEHIND))


def _as_an_encounter(scenario: AdventureContext, battle: Battle) -> Encounter:
    """With no ground of its own, it is fought on whatever the GM has just sketched."""
    world, leader = scenario.game.world, scenario.met(battle.until)
    surprised = battle.surprised if not battle.surprised_when or scenario.true(battle.surprised_when) else None
    until = (leader.id,) if leader else ()
    if battle.encounter:
        saved = scenario.sources.encounter(battle.encounter)
        scenario.tell_gm(saved.notes.replace("{", "(").replace("}", ")"))
        return replace(saved, surprised=surprised or saved.surprised, until=saved.until + until)
    ground = world.battlefield
    if battle.ground:
        ground = scenario.adventure.ground[battle.ground].battlefield()
        if world.sketched:
            scenario.tell_gm("This fight has its own ground, which replaces your sketch. Undo brings that back.")
    return Encounter(
        battle.title,
        ground=ground,
        party_at=battle.party_at,
        foes_at=battle.foes_at,
        distance=battle.distance,
        surprised=surprised,
        until=until,
    )


def reinforce(scenario: AdventureContext, entries: Names) -> None:
    if scenario.progress.fight and (newcomers := _muster(scenario, entries)):
        with scenario.logged() as game:
            join(game, newcomers, scenario.progress.fight.battle.distance // 2 + _BEHIND)
            for each in newcomers:
                game.tell(each, "joins the fight.", to=PUBLIC)


def standing_orders(scenario: AdventureContext) -> dict[str, tuple[Intent, ...]]:
    """Each one's intents once the party has decided to run or to yield, which they do as soon as they can."""
    underway = scenario.progress.fight
    if underway is None or underway.orders not in ("flee", "surrender"):
        return {}
    party = (each for each in scenario.game.combatants if each.side == "party" and fights_on(each))
    order = Intent(underway.orders)
    return {
        each.id: (Intent("stand"), order) if each.prone and underway.orders == "flee" else (order,)
        for each in party
        if not (each.effect(Ridden) or bodiless(each)) and (underway.orders == "surrender" or not each.state("held"))
    }


def outcome(scenario: AdventureContext, underway: Underway) -> Outcome | None:
    """How it has come out, if it has. Allies cannot keep a fight going once every adventurer has fled."""
    fight, adventurers = scenario.game.fight, scenario.adventurers
    if fight.phase == "acting":
        return None
    got_away = any(each.withdrawn == "fled" for each in adventurers)
    leader = scenario.met(underway.battle.until)
    if leader and beaten([leader]) and not (got_away and not scenario.able):
        return "won"
    if fight.phase == "over":
        if fight.winner == "party":
            return "won"
        return "fled" if got_away else "truce" if fight.winner is None and scenario.able else "lost"
    return "fled" if (got_away and not scenario.able) or fight.round > MAX_ROUNDS else None


def waits_for_pursuit(scenario: AdventureContext) -> bool:
    """Whether the adventure's fight is won, but a foe who has just run could still be chased. A playtest never does."""
    game, underway = scenario.game, scenario.progress.fight
    if (
        underway is None
        or scenario.progress.mode == "auto"
        or game.fight.phase != "over"
        or game.fight.winner != "party"
    ):
        return False
    return any(each.side == "foes" and free_to_pursue(game, each) for each in runners(game))


def check_no_pursuit(scenario: AdventureContext) -> None:
    if waits_for_pursuit(scenario):
        raise BadInput("Pursue those who ran, or let them go, first.")


def conclude(scenario: AdventureContext, how: Outcome) -> None:
    """End the adventure's fight. Those who fled regroup, and after a flight whoever could not run is lost."""
    game, progress, underway = scenario.game, scenario.progress, scenario.progress.fight
    if underway is None:
        return
    scenario.on_outcome(how)
    mounts = _mounts(scenario)
    with scenario.logged():
        if game.fight.phase != "over":
            finish(game, _WINNERS[how])
    with scenario.logged(on_page=True):
        game.tell(
            None,
            f"{underway.battle.title}: {_SAID[how]} after {counted(game.fight.round, 'round')}.",
            "note",
            to=PUBLIC,
        )
        regroup(game.combatants)
        for each in game.combatants:
            disengage(game, each)
            unseat(game, each)
            end_flight(game, each)
            if how == "truce" and (victim := victim_of(game, each)):
                release(game, victim, each)
            if each.dead and each.side == "party":
                game.tell(each, "lies dead.", to=PUBLIC)
            if each.side != "party" or each.dead or each.withdrawn in ("departed", "away") or bodiless(each):
                continue
            left = how == "fled" and each.withdrawn != "fled" and not fights_on(each)
            each.withdrawn = ""
            if left and each.enrolled:
                game.tell(each, "is left behind.", to=PUBLIC)
                progress.left += (each.id,)
            # A hurt mount stays for a while, to be tended.
            if each.id in game.fight.staging.allies and not (each.enrolled or each.link):
                (take_off_table if each.id in progress.kept else dismiss)(game, each)
            elif left or (each in mounts and not each.wounds):
                take_off_table(game, each)
            elif each.enrolled:
                # Or a lance couched for one charge would be carried on foot into the next fight.
                take_up_usual_arms(each)
        for each in game.combatants:
            follow_owner(game, each)
    with scenario.logged():
        bring_back_the_left_out(game)
    if saved := scenario.sources.encounters.get(slug(underway.battle.encounter)):
        game.world.effects = tuple(each for each in game.world.effects if slug(each.name) not in saved.scene)
    progress.fight, progress.todo = None, (*progress.todo, *underway.afterwards)
    scenario.queue_next(getattr(underway.battle, how), Cue(Step(), underway.who))


def open_the_round(scenario: AdventureContext, underway: Underway) -> None:
    """Queue the steps set for this round, and for any that was played without a stop."""
    now = scenario.game.fight.round
    scenario.progress.fight = replace(underway, round=now)
    if underway.round:
        scenario.progress.read = len(scenario.progress.page)
    due = tuple(each for each in underway.battle.rounds if underway.round < each.round <= now)
    scenario.queue_next(due, Cue(Step(), underway.who))
