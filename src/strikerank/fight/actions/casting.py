"""Spells on the strike-rank track (p7, p18-21), and the things that hold magic."""

from collections.abc import Iterator

from msgspec.structs import replace

from strikerank.errors import BadInput
from strikerank.fight.action import Action, Needs, Offer
from strikerank.fight.actions.melee import still_a_target
from strikerank.fight.context import FightContext
from strikerank.fight.movement import Heading
from strikerank.fight.plan import Plan
from strikerank.fight.state import Act, Intent
from strikerank.model.audience import Audience, private
from strikerank.model.creature import Creature
from strikerank.model.names import counted, listed
from strikerank.model.parts import Part, total
from strikerank.model.spell import Cast, Casting
from strikerank.rules.abilities import characteristic_roll
from strikerank.rules.body.health import awake
from strikerank.rules.combat.ground import in_reach
from strikerank.rules.hooks import spell_feature
from strikerank.rules.magic import casting
from strikerank.rules.magic.areas import radius_of
from strikerank.rules.magic.cures import can_only_heal
from strikerank.rules.magic.delivery import deliver, stopped_by
from strikerank.rules.magic.known import Known, known_spells, knows, read
from strikerank.rules.magic.magic import Magic
from strikerank.rules.upkeep import pass_time

_TARGETS: dict[str, tuple[Needs, ...]] = {
    "friend": ("friend",),
    "foe": ("foe",),
    "spirit": ("foe",),
    "any": ("friend", "foe"),
}
_STEADY = 3  # the INT multiplier for meditating through a wound


def spell_of(game: FightContext, actor: Creature, intent: Intent) -> tuple[Known, Magic]:
    """A spell that it no longer knows, such as a traded one since used, is still described and refused."""
    cast = intent.cast or Cast("?")
    known = knows(game, actor, cast.spell) or read(game.content, cast.spell, source="unknown")
    target = actor if intent.target == actor.id else game.find(intent.target)
    if target is None and known.spell.target in ("foe", "spirit"):
        target = game.nearest_foe(actor)
    return known, casting.prepare(game, actor, target, known, cast)


class CastSpell(Action):
    id = "cast"
    needs_a_body = False
    term = "casting"
    verb = "cast"
    despite = frozenset(("immobilized", "buried"))

    def offers(self, game: FightContext, actor: Creature) -> Iterator[Offer]:
        for known in known_spells(game, actor):
            spell = known.spell
            if not spell_feature(spell).extends:
                group = "Spirit magic" if spell.magic == "spirit" else "Rune magic"
                number = f" {known.usual_points}" if spell.variable and known.most and spell.magic == "spirit" else ""
                stacks: tuple[Needs, ...] = ("points",) if spell.variable else ()
                needs = (*_TARGETS.get(spell.target, ()), *spell.needs, *stacks)
                yield Offer(group, f"{known.name}{number}", Intent(self.id, cast=Cast(known.name)), needs)

    def validate(self, game: FightContext, actor: Creature, intent: Intent) -> None:
        super().validate(game, actor, intent)
        if intent.cast is None or not knows(game, actor, intent.cast.spell):
            raise BadInput(f"{actor.name} does not know that spell.")
        known, magic = spell_of(game, actor, intent)
        subject = intent.cast.subject
        if "location" in known.spell.needs and subject and subject not in magic.target.sheet.location:
            raise BadInput(f"{magic.target.name} has no {subject.lower()}.")

    def describe(self, game: FightContext, intent: Intent) -> str:
        cast = intent.cast or Cast("?")
        on = " on the chosen place" if cast.at else f" on {game.name_of(intent.target)}" if intent.target else ""
        return f"cast {cast.spell}{f' {cast.points}' if cast.points else ''}{on}"

    def unable(self, game: FightContext, actor: Creature, intent: Intent) -> str:
        """Someone in shock may still try to heal themselves (p17)."""
        if can_only_heal(actor):
            known, magic = spell_of(game, actor, intent)
            if spell_feature(known.spell).heals and magic.target is actor:
                return ""
        return super().unable(game, actor, intent)

    def stated_first(self, game: FightContext, actor: Creature, intent: Intent) -> bool:
        """Rune magic is named in the statement of intent (p20)."""
        return (
            game.fighting
            and not game.rules.actions.late_rune_magic
            and _invoked(game, spell_of(game, actor, intent)[0])
        )

    def leads(self, game: FightContext, actor: Creature, intent: Intent) -> bool:
        """Rune magic takes effect on strike rank 1 (p20), unless there is a lead-up or someone to get to first."""
        known, magic = spell_of(game, actor, intent)
        at_hand = not known.spell.touch or in_reach(game.field, actor, magic.target)
        return _invoked(game, known) and at_hand and not casting.lead_rounds(game, magic)

    def refusal(self, plan: Plan, intent: Intent) -> str:
        actor = plan.actor
        known, magic = spell_of(plan.game, actor, intent)
        earlier = [spell_of(plan.game, actor, act.intent)[1] for act in plan.so_far if act.intent.cast]
        if any(act.owed for act in plan.so_far):
            return f"{actor.name} will still be casting another spell when the round ends."
        if earlier and any(each.spell.magic == "rune" or each.cast.extension for each in (*earlier, magic)):
            return "Rune magic allows no other spell in the same round."
        if len(earlier) > bool(actor.state("multispell")) and plan.engaged:
            return f"{actor.name} is in melee, with time for no more spells."
        if plan.attacked and magic.hostile and plan.engaged:
            return f"In melee {actor.name} can attack with a weapon or with magic, but not both."
        why = _miscast(actor, known) or _forbidden(plan.game, known, magic) or _too_long(plan.game, magic)
        return why or ("" if known.spell.touch else casting.out_of_range(plan.game, magic))

    def heading(self, game: FightContext, actor: Creature, intent: Intent) -> Heading | None:
        known, magic = spell_of(game, actor, intent)
        return Heading(magic.target) if known.spell.touch and magic.target is not actor else None

    def schedule(self, plan: Plan, intent: Intent) -> None:
        game, actor = plan.game, plan.actor
        known, magic = spell_of(game, actor, intent)
        if not intent.anyway and (why := casting.out_of_range(game, magic)):
            plan.note(why, private(actor, naming=[magic.target]))
            return
        if barrier := stopped_by(magic):
            casters = (each.secret_of for each in magic.target.effects if each.secret_of)
            known_to = Audience(owners=(actor.id, magic.target.id, *casters))
            plan.note(f"{magic.target.name}’s {barrier} will stop it unless it is boosted.", known_to)
        shown = replace(magic.cast, points=magic.points if known.spell.variable else 0)
        aimed = replace(intent, cast=shown, target=magic.named_target)
        under_way = actor.magic.casting if actor.magic.casting and actor.magic.casting.cast == intent.cast else None
        # A wound that it already has when it begins, such as one the GM has just entered, breaks nothing.
        begun = plan.starts_at if actor.hurt_at is None else max(plan.starts_at, actor.hurt_at + 1)
        since = under_way.since if under_way else begun
        if not under_way and self._join(plan, magic, aimed):
            return
        rune, before = _invoked(game, known), plan.parts
        tempo = plan.set_tempo_aside() if rune or under_way else []
        cost = [Part("still casting", under_way.ranks)] if under_way else self._cost(plan, magic)
        hurried = game.fight.interlude or (intent.anyway and bool(plan.earlier or game.fight.rank))
        owed = 0 if hurried else total(plan.parts) + total(cost) - game.rules.ranks
        if owed > 0:
            cost.append(Part("carried into the next round", -owed))
        if not plan.add(replace(aimed, anyway=True) if game.fight.interlude else aimed, cost):
            plan.parts = before
            return
        # An invocation holds up what follows only by its magic points.
        takes_time = [each for each in cost if each is not casting.INVOCATION]
        plan.parts = [*before, *takes_time] if rune and owed <= 0 else [*plan.parts, *tempo]
        plan.acts[-1] = replace(plan.acts[-1], intent=aimed, since=since, owed=max(0, owed), leaves=tuple(plan.parts))

    @staticmethod
    def _join(plan: Plan, magic: Magic, intent: Intent) -> bool:
        """Under Multispell the round's second spell goes off with the first, as one spell of all their points."""
        spells = [act for act in plan.so_far if act.intent.cast]
        if not plan.actor.state("multispell") or len(spells) != 1 or plan.acts[-1:] != spells:
            return False
        cost = [Part("a second spell at once", magic.magic_points)]
        if casting.lead_rounds(plan.game, magic) or not plan.fits(cost) or not plan.add(intent, cost):
            return False
        first, second = plan.acts[-2:]
        plan.acts[-2:] = replace(first, rank=second.rank, parts=second.parts), replace(second, since=first.since)
        return True

    @staticmethod
    def _cost(plan: Plan, magic: Magic) -> list[Part]:
        game, actor = plan.game, plan.actor
        lead = [Part(each.name, each.amount * game.rules.ranks) for each in casting.lead_rounds(game, magic)]
        own = casting.own_ranks(game, magic)
        if magic.spell.magic == "rune":
            return [*lead, *own]
        before = plan.has("cast")
        on_weapon = (
            magic.target is actor and magic.cast.item in (actor.gear.main_hand, actor.gear.off_hand) and magic.cast.item
        )
        main = actor.sheet.weapon.get(actor.gear.main_hand)
        hands_full = main is not None and (actor.gear.off_hand or main.hands == 2)
        if before or (hands_full and not on_weapon and not lead):
            lead.append(Part("a further spell" if before else "freeing a hand", game.rules.actions.ready_ranks))
        return [*lead, *own]

    def adjust(self, game: FightContext, actor: Creature, act: Act) -> Act | str:
        if act.intent.target and not game.find(act.intent.target):
            return "The target is gone."
        if act.intent.anyway:
            return act
        known, magic = spell_of(game, actor, act.intent)
        # Of two spells cast at once, neither is a second try at the other.
        at_once = any(each.intent.cast and each.rank == act.rank for each in game.fight.done_by(actor.id))
        why = "" if at_once else _miscast(actor, known)
        return why or _forbidden(game, known, magic) or _fallen(act, magic) or casting.out_of_range(game, magic) or act

    def perform(self, game: FightContext, actor: Creature, act: Act) -> None:
        known, magic = spell_of(game, actor, act.intent)
        actor.magic.casting = None
        if self._broken(game, magic, act):
            game.tell(
                actor,
                f"is hurt, and loses {magic.name} before it is cast.",
                "concentration",
                to=private(actor, otherwise="is hurt, and loses the spell."),
            )
        elif act.owed and act.intent.cast:
            actor.magic.casting = Casting(act.intent.cast, act.intent.target, act.owed, game.world.clock + 1)
            game.tell(
                actor,
                f"is still casting {magic.name}, with {counted(act.owed, 'strike rank')} to go.",
                "casting",
                to=private(actor, otherwise="is still casting."),
            )
        else:
            if game.fight.interlude and (rounds := total(casting.lead_rounds(game, magic))):
                pass_time(game, rounds * game.rules.round_seconds)
                game.fight.began += rounds * game.rules.round_seconds
            if awake(actor) and not casting.cast_spell(game, magic, known):
                actor.guard = replace(actor.guard, miscast=(*actor.guard.miscast, known.name))

    @staticmethod
    def _broken(game: FightContext, magic: Magic, act: Act) -> bool:
        """A wound breaks spirit magic (p18) and any lead-up, though one who meditates may hold on (p21)."""
        actor = magic.caster
        if actor.hurt_at is None or actor.hurt_at < act.since:
            return False
        if magic.cast.meditation or magic.cast.augment:
            return not characteristic_roll(game, actor, "INT", _STEADY)
        return magic.spell.magic == "spirit"


def _invoked(game: FightContext, known: Known) -> bool:
    """Whether it is Rune magic that takes no time."""
    return known.spell.magic == "rune" and not game.rules.magic.every_point_counts


def _miscast(caster: Creature, known: Known) -> str:
    failed = known.name in caster.guard.miscast
    return f"{caster.name} has failed at {known.name}, and can try again next round." if failed else ""


def _too_long(game: FightContext, magic: Magic) -> str:
    """Between fights a lead-up passes all at once, with no last chance for a friend who is bleeding."""
    rounds = total(casting.lead_rounds(game, magic)) if game.fight.interlude else 0
    if not rounds:
        return ""
    trial = game.rehearsal()
    party = [each for each in trial.world.creatures.values() if each.side == "party" and not each.dead]
    pass_time(trial, rounds * game.rules.round_seconds)
    lost = [each.name for each in party if each.dead]
    return f"{listed(lost)} would die in that time. Stop the bleeding first." if lost else ""


def _fallen(act: Act, magic: Magic) -> str:
    """A spell against one foe is held back, and costs nothing, if that foe has dropped out since it was declared."""
    against_one = magic.hostile and not radius_of(magic.spell) and not spell_feature(magic.spell).heals
    wasted = against_one and magic.target is not magic.caster and not still_a_target(act, magic.target)
    return f"{magic.target.name} is out of the fight." if wasted else ""


def _forbidden(game: FightContext, known: Known, magic: Magic) -> str:
    if known.source == "unknown":
        return f"{magic.caster.name} no longer has {known.name}."
    if magic.target.dead or magic.target.withdrawn in ("fled", "departed"):
        return f"{magic.target.name} is {'dead' if magic.target.dead else 'gone'}."
    return casting.refusal(game, magic, known)


class Rebound(Action):
    """A reflected spell strikes its own caster, at the caster's own POW (p23). Nobody declares this."""

    id = "rebound"
    needs_a_body = False
    term = "reflection"
    verb = "face a reflected spell"

    def validate(self, game: FightContext, actor: Creature, intent: Intent) -> None:
        raise BadInput("A spell rebounds only when it is reflected.")

    def unable(self, game: FightContext, actor: Creature, intent: Intent) -> str:
        return "dead" if actor.dead else ""

    def perform(self, game: FightContext, actor: Creature, act: Act) -> None:
        magic = spell_of(game, actor, act.intent)[1]
        magic.target, magic.reflected = actor, True
        game.tell(
            actor,
            f"is struck by the reflected {magic.name}.",
            self.term,
            to=private(actor, otherwise="is struck by the reflected spell."),
        )
        deliver(game, magic)
