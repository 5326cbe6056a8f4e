"""Laying one combatant's chain of intents on the strike-rank track (p7-8)."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from strikerank.fight.action_kind import ACTIONS
from strikerank.fight.context import FightContext
from strikerank.fight.overruling import hindrances
from strikerank.fight.state import Act, Intent
from strikerank.model.audience import Audience, private
from strikerank.model.creature import Creature
from strikerank.model.effect_data import Riding
from strikerank.model.parts import Part, total
from strikerank.model.weapon import Weapon
from strikerank.rules.body.health import fights_on
from strikerank.rules.combat.gear import held, meters_to, quick_draw, take_in_hand, whereabouts
from strikerank.rules.combat.ground import REACH, in_melee, meters_a_round
from strikerank.rules.editions import DEFAULT, rank_in_round
from strikerank.rules.modifiers import additions, characteristic

# An item this near can be snatched up without leaving melee.
SNATCH = 3
_FETCHING = {"": "readying", "dropped": "picking up", "stuck": "pulling out"}
_EARLIEST = Part("the round’s first rank", 1)


def takes_the_round(game: FightContext, act: Act, *, engaged: bool = False) -> bool:
    """Whether it leaves its actor nothing but parries and dodges. An attack at range does so only in melee."""
    action = ACTIONS[act.intent.action]
    return action.attack and (engaged or not action.at_range) and not game.rules.actions.acts_after_attack


class Note(Struct, frozen=True):
    """A remark on a plan that is legal, but may not go as it was meant."""

    text: str
    audience: Audience
    routine: bool  # the round's own events will show it


class Plan:
    """Strike ranks add up along the chain. `actor` is a scratch copy, as the acts so far will leave it."""

    def __init__(self, game: FightContext, actor: Creature, just_moved: int) -> None:
        fight = game.fight
        self.game = game
        self.actor = actor.copy()
        self.acts: list[Act] = []
        self.refusals: list[str] = []
        self.noted: list[Note] = []
        self.nobody_in_reach = False  # so its attack is not made, as a note says
        self.last = True  # no intent follows the one being scheduled
        self.earlier = fight.done_by(actor.id) if fight.done else []
        moved = fight.moved.get(actor.id, 0)
        # In the saddle it is the mount that does the moving.
        self.mounted = bool(actor.effects and actor.effect(Riding))
        on_foot = moved > 0 and not actor.prone and not self.mounted
        self.rushed = on_foot and 2 * moved > meters_a_round(game, actor)
        self.parts = list(self.earlier[-1].parts) if self.earlier else additions(actor, "strike rank")
        self._tempo = 0 if self.earlier else len(self.parts)
        self._unpaid = 0 if self.mounted else just_moved if self.earlier else moved
        self._overlap = just_moved // game.rules.actions.meters_per_rank if self.mounted else 0

    @property
    def notes(self) -> list[str]:
        return [each.text for each in self.noted]

    def note(self, text: str, to: Audience | None = None, *, routine: bool = False) -> None:
        """Unless it is said `to` whom, it is for those who know the actor's numbers."""
        self.noted.append(Note(text, to or private(self.actor), routine))

    @property
    def engaged(self) -> bool:
        """Whether it began the round in melee, or melee has reached it by now."""
        fight = self.game.fight
        return fight.contact.get(self.actor.id, -1) < fight.rank and in_melee(self.game, self.actor)

    @property
    def so_far(self) -> list[Act]:
        """What it has done or planned this round."""
        return self.earlier + self.acts

    @property
    def attacked(self) -> bool:
        acts = self.so_far
        return bool(acts) and any(ACTIONS[act.intent.action].attack for act in acts)

    @property
    def busy_attacking(self) -> bool:
        """Whether a melee attack takes the rest of its round (p8)."""
        acts = self.so_far
        return bool(acts) and any(takes_the_round(self.game, act, engaged=self.engaged) for act in acts)

    @property
    def starts_at(self) -> int:
        """When, on the clock, the next thing in the chain is begun."""
        game = self.game
        if game.fight.rank:
            return game.world.clock + 1
        ranks = self.acts[-1].rank if self.acts else 0
        return game.fight.began + ranks * game.rules.round_seconds // game.rules.ranks

    def set_tempo_aside(self) -> list[Part]:
        """Take out what surprise and spells do to its strike ranks, for something that they do not touch."""
        tempo, self.parts, self._tempo = self.parts[: self._tempo], self.parts[self._tempo :], 0
        return tempo

    def has(self, *actions: str) -> bool:
        """Whether it has done or planned one of these this round."""
        return any(act.intent.action in actions for act in self.so_far)

    def attacks_by_magic(self, act: Act) -> bool:
        target = self.game.find(act.intent.target) if act.intent.cast else None
        return target is not None and target.side != self.actor.side

    @property
    def cast_at_a_foe(self) -> bool:
        return any(map(self.attacks_by_magic, self.so_far))

    def travel(self) -> None:
        """Pay here for the meters moved. A full move fits in the round, however fast the mover."""
        rules = self.game.rules
        if (
            self._unpaid
            and (ranks := min(self._unpaid // rules.actions.meters_per_rank, rules.ranks - total(self.parts))) > 0
        ):
            self.parts.append(Part(f"{self._unpaid} m of movement", ranks))
            self._overlap = ranks
        self._unpaid = 0

    def ready(self, weapon: Weapon, intent: Intent, *, off_hand: bool = False) -> None:
        """Get a weapon in hand if it is not. That can be done on the move."""
        actor = self.actor
        if weapon.kind == "natural" or (held(actor, weapon) and not (off_hand and actor.gear.off_hand != weapon.item)):
            return
        quick = quick_draw(actor, weapon)
        ranks = 1 if quick else self.game.rules.actions.ready_ranks
        shared = min(self._overlap, ranks)
        self._overlap -= shared
        where = whereabouts(actor, weapon.item)
        how = (" on the move" if shared else "") + (f" with {quick}" if quick else "")
        cost = [Part(f"{_FETCHING[where]} the {weapon.item}{how}", ranks - shared)]
        if where and meters_to(self.game, actor, weapon) > (REACH if where == "stuck" else 0):
            cost.append(Part("reaching it", 1))
        hand = weapon.name if off_hand else ""
        before = self.parts
        if self.add(Intent("ready", item=weapon.name, second=hand, anyway=intent.anyway), cost, light=True):
            take_in_hand(actor, weapon, off_hand=off_hand)
            if self.mounted and not total(cost):
                self.parts = before

    def fits(self, cost: Sequence[Part]) -> bool:
        return total(self.parts) + total(cost) <= self.game.rules.ranks

    def add(
        self,
        intent: Intent,
        cost: Sequence[Part] = (),
        *,
        at: Part | None = None,
        light: bool = False,
        together: bool = False,
        last: bool = False,
        limb: str = "",
        forfeits: tuple[str, ...] = (),
    ) -> bool:
        """Put an act on the plan if it fits in the round.

        `at` holds it back until a rank. A `light` act can follow more than half a move. One that comes
        `together` with the last shares its rank. A `last` one follows all others on its rank.
        """
        game = self.game
        fight, last_rank = game.fight, game.rules.ranks
        parts = [*self.parts, *cost]
        if last_rank < DEFAULT.ranks:
            at = at and replace(at, amount=rank_in_round(game.rules, at.amount))
            parts += self._shortened(intent, cost)
        rank = total(parts)
        if not intent.anyway and not together:
            if self.rushed and not light:
                return self._no_time(intent, "after more than half a move")
            if (needed := at.amount if at and at.amount > rank else rank) > last_rank:
                return self._no_time(intent, f"(strike rank {needed})")
        for floor in (at, Part("the round so far", fight.rank) if fight.rank else _EARLIEST):
            if floor and rank < floor.amount:
                parts.append(replace(floor, amount=floor.amount - rank))
                rank = floor.amount
        if rank > last_rank:
            parts.append(Part("the GM allows it", last_rank - rank))
            rank = last_rank
        self.parts = parts
        fight.acts += 1
        target = game.find(intent.target)
        finishing = target is not None and not fights_on(target)
        dex = -1 if last else characteristic(self.actor, "DEX") or 0
        act = Act(fight.acts, self.actor.id, intent, rank, tuple(parts), dex, limb, forfeits, finishing=finishing)
        self.acts.append(replace(act, excused=hindrances(self.actor)) if intent.anyway else act)
        return True

    def _shortened(self, intent: Intent, cost: Sequence[Part]) -> list[Part]:
        """What comes off a weapon's strike rank that was printed for a longer round."""
        printed = (each.amount for each in cost if each.name == intent.item or each.name in self.actor.sheet.weapon)
        cuts = (rank_in_round(self.game.rules, rank) - rank for rank in printed)
        return [Part("a shorter round", cut) for cut in cuts if cut]

    def _no_time(self, intent: Intent, why: str) -> bool:
        self.note(f"No time to {ACTIONS[intent.action].verb} this round {why}.")
        return False

    def end_of_round(self, name: str) -> Part:
        return Part(name, self.game.rules.ranks)
