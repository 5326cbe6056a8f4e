"""Moving a fight on at the table, where any step may have to stop and wait for a person."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from strikerank.campaign.adventuring import (
    advance_adventure,
    companions_to_the_rescue,
    explain_new_rules,
    give_standing_orders,
    plays_itself,
    solo,
)
from strikerank.campaign.choices import AskingDecider, ChoiceWanted
from strikerank.campaign.context import CommandContext
from strikerank.campaign.dice_line import TypedLine
from strikerank.campaign.hiding import follow_unrevealed_areas
from strikerank.campaign.players.player_view import visible
from strikerank.campaign.question import ask, rehearse
from strikerank.campaign.state import Inputs, Pending
from strikerank.campaign.undone_inputs import chosen_for, restore_choices
from strikerank.dice.asking import AskingDice, RollWanted, roller_of
from strikerank.fight.onlookers import bring_back_the_left_out
from strikerank.fight.round import MAX_ROUNDS
from strikerank.fight.run import logged_step
from strikerank.fight.tactics import suggest
from strikerank.fight.ties import settle
from strikerank.rules.body.health import fights_on


def take_step(
    context: CommandContext, line: TypedLine | None = None, *, everyone: bool = False, passed_over: Collection[str] = ()
) -> bool:
    """Run the next step from its starting state. If it has to wait, only the dice rolled so far are kept.

    It waits for any roll that the `line` did not show, by someone who typed dice. So nothing is rolled in silence.
    It waits too for those with real dice or a phone, unless they left a roll of this step to the table or are
    `passed_over`.
    """
    name, pending = context.step, context.pending
    blank = {*pending.blank, *(line.blank if line else ())}
    # A solo player has not seen the table's own rolls, and may hope for better.
    offered = {key: each for key, each in context.offered().items() if each.typed or not solo(context.state)}
    given = {key: each for key, each in offered.items() if key not in blank} | pending.rolls
    given |= line.answers if line else {}
    asked = {roller_of(key) for key, answer in given.items() if answer.typed}
    rest = line is not None and line.ask_for_the_rest
    real = {key for key, each in context.state.world.creatures.items() if each.settings.real_dice}
    asked |= real if rest else real.union(_able_to_answer(context)).difference(map(roller_of, blank), passed_over)

    def waits_for(key: str) -> bool:
        return key not in blank and (roller_of(key) in asked or (rest and everyone))

    state, chosen = context.state.copy(), chosen_for(context)
    between_fights, opening = state.fight.interlude, state.fight.phase == "intent"
    # The start of a round has no line, so its real dice are asked for one by one.
    dice = AskingDice(given, context.real_dice()) if opening else AskingDice(given, context.dice, waits_for)
    game = context.game(state, dice)
    game.decider, game.stops_for_the_dying = AskingDecider(pending, waits=True), True
    try:
        entry = logged_step(game)
    except (RollWanted, ChoiceWanted) as wanted:
        kept = {key: answer for key, answer in given.items() if key not in dice.calls}
        rolls = kept | dice.used
        context.state.pending = replace(pending, rolls=rolls, ready=(), blank=(), begun=True, problem=str(wanted))
        finished = False
    else:
        state.pending = Pending()
        later = state.fight.phase == "acting" or (between_fights and state.fight.phase == "intent")
        state.ahead = {step: answers for step, answers in state.ahead.items() if later and step != name}
        context.state = state
        context.log(replace(entry, round=0, rank=0) if entry and between_fights else entry)
        follow_unrevealed_areas(context)
        finished = True
    typed = {key: answer for key, answer in given.items() if answer.typed}
    context.note_inputs(name, replace(chosen, rolls={} if opening else typed | dice.used))
    context.taken.add(name)
    context.offers = {step: offer for step, offer in context.offers.items() if step != name}
    restore_choices(context)
    return finished


def _able_to_answer(context: CommandContext) -> Collection[str]:
    """Those on phones, unless the step is one that they do not know of."""
    agenda = context.state.fight.agenda
    return context.on_phones if agenda and visible(agenda[0], context.state.world) else ()


def answered(context: CommandContext, pending: Pending, line: TypedLine, rollers: Sequence[str]) -> Pending:
    """What is known of a step once these rollers have given their part of it."""
    context.note_inputs(pending.step, Inputs(line.answers))
    ready, blank = (*pending.ready, *rollers), (*pending.blank, *line.blank)
    return replace(pending, rolls=pending.rolls | line.answers, ready=ready, blank=blank)


def advance(context: CommandContext) -> None:
    """Go through whatever needs neither dice nor a person, and any step that everyone awaited has answered."""
    with context.logged() as game:
        settle(game)
    opened = False
    restore_choices(context)
    while _advance_the_story(context) and (phase := context.state.fight.phase) != "over":
        follow_unrevealed_areas(context)
        if phase == "intent":
            _refresh_intents(context)
            # A whole round without dice would otherwise repeat for ever.
            if (context.state.declaring or opened) and not plays_itself(context):
                break
            if _opens_on_anothers_dice(context):
                break
            opened = True
        elif _waits(context):
            break
        if not take_step(context):
            break
    follow_unrevealed_areas(context)
    explain_new_rules(context)


def _opens_on_anothers_dice(context: CommandContext) -> bool:
    """Whether the round starts with a real roll that the player who sent this command cannot be asked for."""
    creatures = context.state.world.creatures
    others = {key for key, each in creatures.items() if each.settings.real_dice and context.prompter.excludes(key)}
    return bool(others) and any(slot.call.roller in others for slot in rehearse(context, {}).slots)


def _advance_the_story(context: CommandContext) -> bool:
    """Onlookers are back first, or an adventure would take a dead duelist for the whole party.

    Its own fight brings them back once it has read the outcome.
    """
    fight, run = context.state.fight, context.state.adventure_run
    if fight.phase == "over" and fight.staging.left_out and not (run and run.progress.fight):
        with context.logged(automatic=True) as game:
            bring_back_the_left_out(game)
    return advance_adventure(context)


def _waits(context: CommandContext) -> bool:
    """Whether to stop at this step. A GM sees each before it is rolled, a solo player only those that need them."""
    if context.typing and context.step == context.first_step:
        return True
    question = ask(context)
    if not solo(context.state):
        return question.needs_a_person or (bool(question.slots) and not context.pending.ready)
    if question.doomed:
        return not companions_to_the_rescue(context)
    return question.needs_a_person


def _refresh_intents(context: CommandContext) -> None:
    """Suggest intents afresh, as an edit may have changed what is sensible. What a person declared stands."""
    game, declared = context.game(), context.pending.declared
    game.fight.intents |= suggest(game, [each for each in game.combatants if each.id not in declared])
    give_standing_orders(context)


def run_through_preparing(context: CommandContext) -> None:
    """As `run_on`, but never on into the fight."""
    while context.state.fight.preparing and not ask(context).needs_a_person:
        if not take_step(context):
            return


def run_on(context: CommandContext) -> None:
    """Take this step and those after it, up to the next choice or real roll that belongs to a person."""
    last_round = context.state.fight.round + MAX_ROUNDS
    if context.state.fight.phase == "intent":
        take_step(context)
    while (fight := context.state.fight).phase != "over" and fight.round < last_round:
        if fight.phase == "intent":
            present = (each for each in context.game().combatants if each.sheet.adventurer and fights_on(each))
            # An adventure may have something to say before any round.
            if context.state.adventure_run or (context.state.declaring and any(present)):
                return
        elif ask(context).needs_a_person:
            return
        if not take_step(context):
            return
