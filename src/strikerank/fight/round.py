"""The melee round (p13), one step at a time: movement, each act in turn, then bookkeeping."""

from msgspec.structs import replace

from strikerank.fight import compulsion, preparation, victory, waves
from strikerank.fight.action import action_of
from strikerank.fight.agenda import lay_out_the_round, reach_rank
from strikerank.fight.context import FightContext
from strikerank.fight.opening import clear_track, open_round
from strikerank.fight.overruling import as_it_stands
from strikerank.fight.pursuit import let_runners_go
from strikerank.fight.state import Act, Preparing
from strikerank.fight.ties import settle, tell_of_a_tie, tied
from strikerank.model.audience import PUBLIC, private
from strikerank.model.creature import Creature, Side
from strikerank.model.effect_data import Riding
from strikerank.model.events import Reckoned
from strikerank.rules.body import fatigue
from strikerank.rules.body.health import fights_on
from strikerank.rules.body.stamina import tires
from strikerank.rules.combat.footing import finds_footing
from strikerank.rules.combat.ground import engaged_foes, leave_melee, meters_a_round
from strikerank.rules.combat.impaling import work_loose
from strikerank.rules.combat.room import make_room
from strikerank.rules.context import who
from strikerank.rules.effects import end_situation
from strikerank.rules.upkeep import end_round

MAX_ROUNDS = 100
_STRENUOUS = ("grappling", "held", "knockback")
VERDICTS: dict[Side | None, str] = {
    "party": "The adventurers win.",
    "foes": "The foes win.",
    None: "The fight ends with no winner.",
}


def step(game: FightContext) -> None:
    fight = game.fight
    if fight.phase == "intent":
        fight.phase = "acting"
        let_runners_go(game)
        compulsion.round_begins(game)
        if game.world.effects and game.scene("rubble"):
            _pick_a_way(game)
        lay_out_the_round(game)
    elif fight.agenda:
        _resolve(game, fight.agenda.pop(0))
    elif fight.preparing:
        _close_preparing(game, fight.preparing)
    else:
        _close_round(game)


def open_interlude(game: FightContext) -> None:
    """Between fights, a round in which nobody does anything unless told to, and everyone is within reach."""
    fight = game.fight
    clear_track(game)
    fight.phase, fight.interlude, fight.intents = "acting", True, {}
    for creature in game.combatants:
        leave_melee(game, creature)
    let_runners_go(game)


def _pick_a_way(game: FightContext) -> None:
    """Getting off needs no roll."""
    intents = game.fight.intents
    for rider in game.combatants:
        riding, meant = rider.effect(Riding), [each.action for each in intents.get(rider.id, ())]
        busy = meant[:1] not in ([], ["wait"], ["dismount"], ["cast"], ["surrender"])
        if riding and "carried" not in riding.states and busy and not finds_footing(game, rider):
            intents[rider.id] = intents[riding.other] = ()


def _resolve(game: FightContext, act: Act) -> None:
    fight = game.fight
    reach_rank(game, act.rank)
    actor = game.world.creatures[act.actor]
    act = as_it_stands(actor, act)
    action = action_of(act.intent.action)
    unable = "" if act.intent.anyway else action.unable(game, actor, act.intent)
    adjusted = f"{actor.name} is {unable}." if unable else action.adjust(game, actor, act)
    if isinstance(adjusted, str):
        _lapse(game, actor, act, adjusted, whole_round=bool(unable))
    else:
        fight.done.append(adjusted)
        if game.events is not None:
            game.report(Reckoned(who(actor), "strike rank", act.parts, act.rank, "strike rank"))
            tell_of_a_tie(game, adjusted)
        told = len(game.events) if game.events else 0
        game.simultaneous = tied(game, act)
        action.perform(game, actor, adjusted)
        game.simultaneous = False
        if not action.attack and act.intent.action != "shoot":
            # Someone may have come round, got down from a mount, or been summoned.
            make_room(game.field, game.combatants)
        if game.events and len(game.events) == told:
            doing = action.describe(game, adjusted.intent)
            targets = [target] if (target := game.find(adjusted.intent.target)) else []
            game.tell(actor, f"goes to {doing}, and nothing changes.", to=private(actor, naming=targets))
    settle(game)


def _lapse(game: FightContext, actor: Creature, act: Act, why: str, *, whole_round: bool) -> None:
    fight = game.fight
    lost = [act]
    if whole_round:
        lost += [each for each in fight.agenda if each.actor == actor.id]
        fight.agenda = [each for each in fight.agenda if each.actor != actor.id]
    fight.done += [replace(each, lapsed=True) for each in lost]
    if game.events is not None and not actor.dead and not actor.withdrawn and game.foes_of(actor):
        action = action_of(act.intent.action)
        game.tell(
            actor, f"does not get to {action.verb}.", "lost action", to=private(actor, otherwise="does not get to act.")
        )
        # Why it cannot be done may be a secret of its target's.
        target = None if whole_round else game.find(act.intent.target)
        game.tell(None, why, to=private(actor, target or actor))


def _take_breath(game: FightContext) -> None:
    """A round of fighting or moving costs 1 fatigue, and running or wrestling 2. To do neither is to rest."""
    fight = game.fight
    for creature in filter(tires, game.combatants):
        done = {act.intent.action for act in fight.done_by(creature.id)} - {"wait"}
        meters = 0 if creature.effect(Riding) else fight.moved.get(creature.id, 0)
        if creature.dead or creature.withdrawn:
            continue
        if done or meters or (fights_on(creature) and engaged_foes(game, creature)):
            vigorous = 2 * meters > meters_a_round(game, creature) > 0 or any(
                action_of(each).term in _STRENUOUS for each in done
            )
            fatigue.exert(game, creature, 1 + vigorous)
        else:
            fatigue.catch_breath(game, creature, game.rules.round_seconds)


def _close_preparing(game: FightContext, preparing: Preparing) -> None:
    """When the last spell is cast, play goes back to where it was, with any intents as they were stated."""
    fight = game.fight
    if not preparation.go_on(game, preparing):
        clear_track(game)
        fight.phase, fight.interlude, fight.preparing = "intent" if preparing.resumes else "over", False, None


def _close_round(game: FightContext) -> None:
    fight = game.fight
    if game.world.body_rules and not fight.interlude:
        _take_breath(game)
    if not fight.interlude:
        compulsion.round_ends(game)
    end_round(game, fight.began, fight.began + game.rules.round_seconds)
    if fight.interlude:
        fight.phase, fight.interlude = "over", False
        return
    standing = victory.sides_left(game)
    if len(standing) < 2 and not compulsion.keeps_the_fight_going(game):
        finish(game, standing.pop() if standing else None)
    else:
        fight.round += 1
        open_round(game)
        waves.round_opens(game)


def finish(game: FightContext, winner: Side | None) -> None:
    fight = game.fight
    news = not fight.decided or winner != fight.winner
    fight.phase, fight.winner, fight.decided, fight.interlude, fight.agenda = "over", winner, True, False, []
    fight.preparing = None
    settle(game)
    for creature in game.combatants:
        if creature.effects:
            end_situation(game, creature)
        work_loose(creature)
    game.world.effects = tuple(each for each in game.world.effects if "situational" not in each.states)
    if news:
        game.tell(None, VERDICTS[winner], to=PUBLIC)
