"""What one seat is asked to do. It takes the real state to work out, so each value is chosen as safe to show."""

from collections.abc import Sequence

from msgspec.structs import replace

from strikerank.campaign.commands.downtime import lessons
from strikerank.campaign.commands.group_rolls import token_for
from strikerank.campaign.commands.scene_rolls import phones_asked
from strikerank.campaign.context import CommandContext
from strikerank.campaign.players.player_view import PlayerView
from strikerank.campaign.players.prompts import Prompt, at_first_visible_step, is_a_blow, slot_for_players, what_is_seen
from strikerank.campaign.question import Slot
from strikerank.campaign.year import asked_of, plan_of
from strikerank.fight.action import action_of
from strikerank.fight.last_chance import in_peril
from strikerank.fight.rescue import rescues
from strikerank.model.audience import numbers_known
from strikerank.web.views.adventure import ScenePrompt
from strikerank.web.views.called_roll import CalledRollPrompt
from strikerank.web.views.downtime import own_learner
from strikerank.web.views.turn import Die, RescueView, die


def own_die(context: CommandContext, slot: Slot) -> Die:
    """A roll as a player is asked for it. A D100 has no verdict until the table has played it."""
    known = slot_for_players(context, slot)
    shown = die(known)
    if slot.call.bands and not known.call.bands:
        shown.headline, shown.hint = "D100", "The GM knows the chance."
    elif slot.call.purpose == "attack" and context.game().rules.combat.defense:
        shown.why = shown.why or "Less the foe’s Defense, if it has any."
    if slot.call.bands and slot.answer:
        # A foe's skill or magic, or the GM's word, may yet change the chance.
        shown.reading, shown.hint = "", "Send it for the result."
    return shown


class RollPrompt:
    """The dice and choices that a step of a fight wants from one adventurer."""

    def __init__(
        self, context: CommandContext, creature: str, prompt: Prompt, slots: Sequence[Slot], problem: str = ""
    ) -> None:
        act, game, step = prompt.act, context.game(), at_first_visible_step(context)
        self.token, self.title = prompt.token, "The round ends"
        if game.world.creature(creature).link:
            own = act and act.actor == creature and action_of(act.intent.action).describe(game, act.intent)
            self.title = f"{game.name_of(creature)}: {own}" if own else f"Roll for {game.name_of(creature)}"
        elif act and act.actor == creature:
            self.title = f"You {action_of(act.intent.action).describe(game, act.intent)}"
        elif act and game.world.creature(act.actor).side == game.world.creature(creature).side and not is_a_blow(act):
            self.title = f"{game.name_of(act.actor)}’s action calls for your roll"
        elif act:
            self.title = f"{game.name_of(act.actor)} {what_is_seen(game, act, creature)}"
        self.problem = problem or (
            "As it turns out, other dice are needed. Roll these." if step.pending.problem else ""
        )
        offered = step.offered()
        self.dice = [(own_die(context, slot), offered[slot.key].total if slot.key in offered else "") for slot in slots]
        self.choices = [
            (each.purpose, [(one.key, one.label, one.key == each.chosen) for one in each.options if not one.refusal])
            for each in prompt.choices
        ]


class SeatTasks:
    """Everything that is waiting for one adventurer's player."""

    def __init__(
        self, context: CommandContext, view: PlayerView, creature: str, roller: str, prompt: Prompt | None
    ) -> None:
        asked, learner = phones_asked(context).get(creature), own_learner(context, creature)
        self.confirmed = creature in context.pending.declared
        self.prompt = RollPrompt(context, roller, prompt, prompt.slots) if prompt else None
        self.rescues = _rescues(context, view, creature)
        self.scene_roll = ScenePrompt(context, *asked) if asked else None
        call, me = context.state.called_roll, context.creature(creature)
        token = token_for(context, me)
        self.called_roll = CalledRollPrompt(context, call, me, token) if call and token else None
        self.headline = self._headline()
        # None while a phone has no downtime to offer.
        self.rolls_due = sum(not each.due for each in lessons(context.game(), learner).values()) if learner else None
        self.checklist = asked_of(context, creature) if learner else None
        self.checklist_rolled = bool(self.checklist) and creature in context.state.year.rolled
        self.checklist_plan = self.checklist and plan_of(context, creature)  # a change to it refreshes the phone

    def _headline(self) -> str:
        """What the table is waiting for from this player, if anything."""
        if self.prompt:
            return self.prompt.title
        if self.rescues and not self.scene_roll:
            return "Last chance"
        roll = self.scene_roll or self.called_roll
        return f"The GM asks you to roll {roll.ability}" if roll else ""


def _rescues(context: CommandContext, view: PlayerView, creature: str) -> list[tuple[str, RescueView]]:
    """What an adventurer can do for each friend, by name, whom the end of the round will kill."""
    game = context.game()
    if game.fight.phase != "acting" or game.fight.agenda:
        return []
    return [
        (patient.name, RescueView(each, replace(each.intent, target=view.alias(patient.id))))
        for patient in filter(numbers_known, in_peril(game))
        for each in rescues(game, patient)
        if each.rescuer.id == creature and not each.refusal
    ]
