"""Turning intents into the round's agenda, and changing it as people change their minds."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from strikerank.errors import BadInput, Refused
from strikerank.fight.action import Action, action_of
from strikerank.fight.action_kind import ACTIONS
from strikerank.fight.context import FightContext
from strikerank.fight.movement import Heading, move
from strikerank.fight.plan import Note, Plan
from strikerank.fight.state import Act, Intent
from strikerank.fight.ties import settle
from strikerank.model.audience import private
from strikerank.model.creature import Creature
from strikerank.model.events import Moved
from strikerank.model.parts import Part
from strikerank.rules.body.first_aid import break_off
from strikerank.rules.context import who
from strikerank.rules.effects import review


def lay_out(game: FightContext, creatures: Sequence[Creature]) -> dict[str, Plan]:
    """Move these combatants, then put their acts on the agenda. Returns the plans of those who intend anything."""
    fight = game.fight
    headings: dict[str, Heading] = {}
    moves_on: dict[str, Intent] = {}
    for creature in creatures:
        intents = fight.intents.get(creature.id, ())
        if creature.nursing and [(each.action, each.target) for each in intents] != [
            ("nurse", creature.nursing.patient)
        ]:
            break_off(game, creature)
        if creature.magic.casting and creature.magic.casting.cast not in [each.cast for each in intents]:
            creature.magic.casting = None
        for intent in intents:
            action = action_of(intent.action)
            able = intent.anyway or not action.unable(game, creature, intent)
            if able and (heading := action.heading(game, creature, intent)):
                headings[creature.id], moves_on[creature.id] = heading, intent
                break
    fight.stood = fight.stood or dict(zip(fight.members, game.field.places(game.combatants), strict=True))
    moved = move(game, headings)
    plans = {}
    for creature in creatures:
        if not fight.intents.get(creature.id):
            continue
        if (meters := moved.get(creature.id, 0)) and game.events is not None:
            toward = headings[creature.id].toward
            game.report(Moved(who(creature), meters, who(toward) if toward else None))
        plans[creature.id] = plan = _plan(game, creature, meters, moves_on.get(creature.id))
        fight.agenda += plan.acts
    _tidy(game, creatures)
    return plans


def _plan(game: FightContext, creature: Creature, meters: int, moves_on: Intent | None) -> Plan:
    plan = Plan(game, creature, meters)
    if plan.earlier and (leaves := plan.earlier[-1].leaves) is not None:
        plan.parts = list(leaves)
    intents = game.fight.intents.get(creature.id, ())
    for place, intent in enumerate(intents, 1):
        action = action_of(intent.action)
        plan.last = place == len(intents)
        if moves_on is None or intent is moves_on:
            plan.travel()
        if not intent.anyway:
            unable = action.unable(game, creature, intent)
            if plan.earlier and intent.action != "wait" and plan.has("evade"):
                unable = unable or "evading, and can do nothing else this round"
            if why := f"{creature.name} is {unable}." if unable else _refusal(plan, action, intent):
                plan.refusals.append(why)
                continue
        action.schedule(plan, intent)
    return plan


def _refusal(plan: Plan, action: Action, intent: Intent) -> str:
    if why := action.refusal(plan, intent):
        return why
    if not action.follows_attack and action.proposes != "after" and plan.busy_attacking:
        return f"Attacking takes {plan.actor.name}’s whole round, with nothing after it but parries and dodges."
    return ""


def _tidy(game: FightContext, creatures: Iterable[Creature]) -> None:
    """Lowest rank first, then highest DEX (p13). A flight already under way finishes first."""
    fight = game.fight
    fight.agenda.sort(key=lambda act: (0, 0) if act.parting and not act.intent.cast else (act.rank, -act.dex))
    forfeits: dict[str, tuple[str, ...]] = {}
    for act in (*fight.done, *fight.agenda):
        if act.forfeits and not act.lapsed:
            forfeits[act.actor] = forfeits.get(act.actor, ()) + act.forfeits
    for creature in creatures:
        if (committed := forfeits.get(creature.id, ())) != creature.guard.committed:
            creature.guard = replace(creature.guard, committed=committed)


def forecast(game: FightContext) -> tuple[FightContext, dict[str, Plan]]:
    """How the round would be laid out if the intents stood as they are."""
    trial = game.rehearsal()
    plans = lay_out(trial, trial.combatants)
    return trial, {each.id: _plan_of(trial, each, plans) for each in trial.combatants}


def _plan_of(game: FightContext, creature: Creature, plans: dict[str, Plan]) -> Plan:
    return plans.get(creature.id) or _plan(game, creature, 0, None)


def declare(game: FightContext, creature: Creature, intents: Sequence[Intent]) -> None:
    """Set what a combatant does with the rest of this round. Raises `Refused` if the rules forbid it."""
    if creature.id not in game.fight.members:
        raise BadInput(f"{creature.name} is not at the table.")
    if game.fight.preparing:
        raise BadInput("Spells are being cast for the battle. New orders can be given once that is done.")
    for intent in intents:
        if intent.action not in ACTIONS:
            raise BadInput(f"There is no action called '{intent.action}'.")
        action_of(intent.action).validate(game, creature, intent)
        if not intent.anyway and (why := too_late(game, creature, intent)):
            raise Refused(why)
    intents = sorted(intents, key=lambda each: not action_of(each.action).leads(game, creature, each))
    trial = game.rehearsal()
    actor = trial.world.creatures[creature.id]
    # Nothing that the others plan can forbid a move to a place, and laying them all out is slow.
    alone = any(each.to for each in intents) and not any(each.target or each.cast for each in intents)
    plan = set_intents(trial, actor, intents) or _plan_of(
        trial, actor, lay_out(trial, [actor] if alone else trial.combatants)
    )
    if plan.refusals:
        raise Refused(" ".join(dict.fromkeys(plan.refusals)))
    stayed = not game.field.distance(plan.actor, creature)
    if game.fight.phase == "acting" and plan.notes and not plan.acts and stayed:
        raise Refused(" ".join(plan.notes))
    if laid := set_intents(game, creature, intents):
        _log_notes(game, creature, laid.noted)


def lay_out_the_round(game: FightContext) -> None:
    """Lay everyone's intents out, and log what of them will not be done."""
    plans = lay_out(game, game.combatants)
    for plan in plans.values() if game.events is not None else ():
        _log_notes(game, plan.actor, [each for each in plan.noted if not each.routine])
        # Why it cannot be done may be a secret of its target's.
        targets = (target for each in game.fight.intents[plan.actor.id] if (target := game.find(each.target)))
        secret = private(plan.actor, *targets)
        _log_notes(game, plan.actor, [Note(why, secret, routine=False) for why in plan.refusals])


def _log_notes(game: FightContext, creature: Creature, notes: Iterable[Note]) -> None:
    for note in dict.fromkeys(notes):
        game.tell(None, f"{creature.name}: {note.text}", "strike rank", to=note.audience)


def too_late(game: FightContext, creature: Creature, intent: Intent) -> str:
    """Until something has been resolved, a round that skipped its statement of intent is still at its start."""
    fight, action = game.fight, action_of(intent.action)
    if not fight.done or not action.stated_first(game, creature, intent):
        return ""
    if any(act.actor == creature.id and _as_stated(act.intent, intent, creature) for act in fight.agenda):
        return ""
    doing = f"cast {intent.cast.spell}" if intent.cast else action.verb
    return f"To {doing}, {creature.name} had to say so at the start of the round."


def _as_stated(stated: Intent, intent: Intent, actor: Creature) -> bool:
    """A spell is stated by name and target (p20)."""
    if stated.cast and intent.cast:
        return stated.cast.spell == intent.cast.spell and (intent.target or actor.id) in (stated.target, actor.id)
    return stated.action == intent.action


def set_intents(game: FightContext, creature: Creature, intents: Sequence[Intent]) -> Plan | None:
    """Without checking them. In the middle of a round they are laid out at once, and the plan is returned."""
    fight = game.fight
    fight.intents[creature.id] = tuple(intents)
    if fight.phase != "acting":
        return None
    if fight.agenda:
        reach_rank(game, fight.agenda[0].rank)
    withdraw_acts(game, creature)
    plan = _plan_of(game, creature, lay_out(game, [creature]))
    settle(game)
    return plan


def withdraw_acts(game: FightContext, creature: Creature) -> None:
    """Take its own acts off the agenda. A parting blow that it is owed stays."""
    fight = game.fight
    fight.agenda = [
        act for act in fight.agenda if act.actor != creature.id or (act.parting and act.intent.action != "flee")
    ]
    _tidy(game, [creature])


def give_up_attack(game: FightContext, creature: Creature) -> None:
    """Take off the agenda whatever attack it had still to make, by weapon or by magic."""
    plan = Plan(game, creature, 0)
    game.fight.agenda = [
        act
        for act in game.fight.agenda
        if act.actor != creature.id or not (action_of(act.intent.action).attack or plan.attacks_by_magic(act))
    ]
    _tidy(game, [creature])


def pending_act(game: FightContext, number: int) -> Act:
    for act in game.fight.agenda:
        if act.number == number:
            return act
    raise BadInput("That action has already been resolved or dropped.")


def drop(game: FightContext, number: int) -> Act:
    act = pending_act(game, number)
    game.fight.agenda.remove(act)
    _tidy(game, [game.world.creatures[act.actor]])
    settle(game)
    return act


def delay(game: FightContext, number: int, rank: int) -> Act:
    """Hold an act until after the others on a later rank. Whatever its actor does next waits as long."""
    fight = game.fight
    act = pending_act(game, number)
    if not act.rank <= rank <= game.rules.ranks:
        raise BadInput(f"It can be delayed to a strike rank from {act.rank} to {game.rules.ranks}.")
    wait = Part("delayed", rank - act.rank)
    later = [each for each in fight.agenda[fight.agenda.index(act) :] if each.actor == act.actor]
    fight.agenda = [each for each in fight.agenda if each not in later]
    for each in later:
        if each.rank + wait.amount <= game.rules.ranks:
            # A DEX below any other puts it last on its rank, and in no tie.
            lowest = min([other.dex for other in (*fight.agenda, *fight.done)], default=0)
            dex = min(0, lowest) - 1
            fight.agenda.append(
                replace(each, rank=each.rank + wait.amount, parts=(*each.parts, wait), dex=dex, parting=False)
            )
    _tidy(game, [game.world.creatures[act.actor]])
    settle(game)
    return act


def still_intended(game: FightContext, creature: Creature) -> tuple[Intent, ...]:
    """The part of its chain that has not been carried out, for a person to add to."""
    fight = game.fight
    chain = fight.intents.get(creature.id, ())
    if fight.phase == "intent":
        return chain
    waiting = {act.intent.action for act in fight.agenda if act.actor == creature.id}
    begun = {act.intent.action for act in fight.done_by(creature.id)}
    return tuple(intent for intent in chain if intent.action in waiting - begun)


def reach_rank(game: FightContext, rank: int) -> None:
    """The clock follows the track, so that effects end on the very strike rank."""
    fight, rules = game.fight, game.rules
    if rank > fight.rank:
        fight.rank = rank
        game.world.clock = fight.began + (rank - 1) * rules.round_seconds // rules.ranks
        review(game, game.combatants)


def restate(game: FightContext, number: int, intent: Intent) -> None:
    """Change the circumstances of an act that is already on the track."""
    act = pending_act(game, number)
    action_of(act.intent.action).validate(game, game.world.creatures[act.actor], intent)
    put_back(game, act, replace(act, intent=intent))


def put_back(game: FightContext, act: Act, changed: Act) -> None:
    """Put an act in the place of one on the agenda, or if its rank differs, where it now belongs."""
    game.fight.agenda[game.fight.agenda.index(act)] = changed
    if changed.rank != act.rank:
        _tidy(game, [game.world.creatures[act.actor]])
        settle(game)
