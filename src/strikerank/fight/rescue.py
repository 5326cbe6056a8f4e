"""The last chance: who can still save someone whom the end of the round will kill."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cache, partial

from msgspec import Struct
from msgspec.structs import replace

from strikerank.dice.distribution import total_odds
from strikerank.dice.expression import parse
from strikerank.fight.actions.casting import spell_of
from strikerank.fight.agenda import set_intents, too_late
from strikerank.fight.context import FightContext
from strikerank.fight.plan import takes_the_round
from strikerank.fight.state import Intent
from strikerank.model.creature import Creature
from strikerank.model.names import counted
from strikerank.model.parts import percent
from strikerank.model.spell import Cast
from strikerank.rules.abilities import skill_chance
from strikerank.rules.body import first_aid
from strikerank.rules.body.healing import worst_place
from strikerank.rules.body.health import awake
from strikerank.rules.combat.ground import REACH, meters_a_round, pinned_down
from strikerank.rules.magic import casting, mending
from strikerank.rules.magic.cures import cure, cures, dose, healing_potions, spread
from strikerank.rules.magic.delivery import stopped_by, ward
from strikerank.rules.magic.known import Known
from strikerank.rules.magic.points import spendable
from strikerank.rules.upkeep import doomed

_MOST_POINTS = 40


class RescueOption(Struct):
    rescuer: Creature
    intent: Intent
    means: str
    chance: int
    refusal: str  # why it cannot be done in what is left of the round


def will_die(game: FightContext, creature: Creature) -> bool:
    return doomed(game, creature, game.fight.began + game.rules.round_seconds)


def about_to_die(game: FightContext) -> list[Creature]:
    return [each for each in game.combatants if each.is_adventurer and each.wounds and will_die(game, each)]


def rescues(game: FightContext, patient: Creature) -> list[RescueOption]:
    """Everything that would be enough if it worked, the likeliest that is allowed first."""
    if patient.id not in game.fight.members:
        return []
    return sorted(
        _ways(game, patient, game.friends_of(patient), lambda friend: True), key=lambda each: bool(each.refusal)
    )


def _ways(
    game: FightContext, patient: Creature, friends: list[Creature], can_touch: Callable[[Creature], bool]
) -> Iterator[RescueOption]:
    """The likeliest first. Each is tried out only when it is asked for, since that is the costly part."""
    potion_chances: dict[str, int] = {}
    binding = _binding_would_do(game, patient)
    ideas: list[tuple[int, Creature, Known | Intent]] = []
    for friend in filter(awake, friends):
        near = can_touch(friend)
        for known in cures(game, friend):
            if near or not known.spell.touch:
                chance = percent(casting.chance(game, friend, known, Cast(known.name)))
                ideas.append((chance, friend, known))
        for potion in healing_potions(friend) if near else ():
            if potion.heals not in potion_chances:
                potion_chances[potion.heals] = _potion_chance(game, patient, potion.heals)
            if chance := potion_chances[potion.heals]:
                ideas.append((chance, friend, Intent("potion", patient.id, potion.name)))
        if near and binding and not first_aid.refusal(friend, patient):
            chance = percent(skill_chance(game, friend, first_aid.SKILL))
            ideas.append((chance, friend, Intent("bind", patient.id)))

    def odds(chance: int, idea: Known | Intent) -> int:
        """A roll can always fail, and a potion needs none."""
        return chance if isinstance(idea, Intent) and idea.action == "potion" else game.rules.bands(chance).success

    for chance, friend, idea in sorted(ideas, key=lambda each: -odds(each[0], each[2])):
        if isinstance(idea, Intent):
            yield RescueOption(friend, idea, idea.item or first_aid.SKILL, chance, _obstacle(game, friend, idea))
        elif least := _least_cure(game, friend, patient, idea):
            obstacle = cache(partial(_obstacle, game, friend))
            intent = _fullest(game, friend, patient, idea, least, obstacle)
            magic = spell_of(game, friend, intent)[1]
            boost = f" with {counted(magic.cast.boost, 'magic point')}" if magic.cast.boost else ""
            yield RescueOption(friend, intent, f"{magic.name}{boost}", chance, obstacle(intent))


def _binding_would_do(game: FightContext, patient: Creature) -> bool:
    if not first_aid.open_vitals(patient):
        return False
    trial = game.aside(patient)
    bound = trial.world.creatures[patient.id]
    first_aid.tend(bound, first_aid.open_vitals(bound)[0])
    return not will_die(trial, bound)


def _least_cure(game: FightContext, friend: Creature, patient: Creature, known: Known) -> Intent | None:
    """The smallest casting that saves the patient and gets through the patient's wards."""

    tried: dict[Cast, bool] = {}

    def saves(cast: Cast) -> bool:
        if cast not in tried:
            trial = game.aside(friend, patient)
            caster, saved = trial.world.creatures[friend.id], trial.world.creatures[patient.id]
            magic = casting.prepare(trial, caster, saved, known, cast)
            cure(trial, magic)
            tried[cast] = not will_die(trial, magic.target)
        return tried[cast]

    doses = range(1, min(_MOST_POINTS, max(2, spendable(game, friend))))
    if not saves(dose(game, friend, known, doses[-1])):
        return None
    cast = dose(
        game,
        friend,
        known,
        doses[bisect_left(doses, True, key=lambda points: saves(dose(game, friend, known, points)))],
    )
    intent, magic = Intent("cast", patient.id, cast=cast), casting.prepare(game, friend, patient, known, cast)
    barrier = max(ward(patient, "countermagic"), ward(patient, "absorption"))
    return intent.boosted(barrier + 1 - magic.strength) if stopped_by(magic) else intent


def _fullest(
    game: FightContext,
    friend: Creature,
    patient: Creature,
    known: Known,
    least: Intent,
    obstacle: Callable[[Intent], str],
) -> Intent:
    """As many magic points as the worst wound needs, and the round has time for, where they are worth spending.

    They are for a Rune spell that heals by them, and for spirit magic once the fight is over.
    """
    by_magic_points = known.spell.magic == "rune" and "magic points" in known.spell.needs
    unhurried = known.spell.magic == "spirit" and game.fight.interlude and not game.fight.preparing
    if least.cast is None or not (by_magic_points or unhurried):
        return least
    cast, most = least.cast, dose(game, friend, known, mending.needed(game, patient, worst_place(patient)))
    if by_magic_points:
        fuller = [least.boosted(more) for more in range(1, most.boost - cast.boost + 1)]
    else:
        fuller = [replace(least, cast=replace(cast, points=each + 1)) for each in range(cast.points, most.points)]
    if not fuller or not obstacle(fuller[-1]):
        return (least, *fuller)[-1]
    if obstacle(least):
        return least
    return (least, *fuller)[bisect_left(fuller, True, key=lambda each: bool(obstacle(each)))]


def _potion_chance(game: FightContext, patient: Creature, heals: str) -> int:
    dice = parse(heals)
    for points in range(dice.minimum, min(dice.maximum, _MOST_POINTS) + 1):
        trial = game.aside(patient)
        spread(trial, trial.world.creatures[patient.id], "", points)
        if not will_die(trial, trial.world.creatures[patient.id]):
            return int(100 * sum(odds for rolled, odds in total_odds(dice).distribution.items() if rolled >= points))
    return 0


def _obstacle(game: FightContext, friend: Creature, intent: Intent) -> str:
    trial = game.rehearsal()
    plan = set_intents(trial, trial.world.creatures[friend.id], [intent])
    if plan is None or not plan.acts:
        return " ".join(plan.refusals + plan.notes) if plan else "The round has not begun."
    return "It would not be finished before the round ends." if plan.acts[-1].owed else too_late(game, friend, intent)


def attempt_rescue(game: FightContext) -> bool:
    """With nobody at the table, the likeliest rescue is tried. Returns whether there was one."""
    for patient in about_to_die(game):
        # Any rescue would be refused to those whose round has gone on a blow.
        busy = {act.actor for act in game.fight.done if act.counts and takes_the_round(game, act)}
        free = [each for each in game.friends_of(patient) if each.id not in busy]
        for way in _ways(game, patient, free, partial(_could_reach, game, patient=patient)):
            done = (act.intent for act in game.fight.done if act.actor == way.rescuer.id)
            if not way.refusal and not any(_same(each, way.intent) for each in done):
                set_intents(game, way.rescuer, [way.intent])
                return True
    return False


def _could_reach(game: FightContext, friend: Creature, patient: Creature) -> bool:
    stride = 0 if pinned_down(game, friend) else meters_a_round(game, friend)
    return game.field.distance(friend, patient) <= stride + REACH


def _same(one: Intent, other: Intent) -> bool:
    """Whatever the points put into it."""
    return (one.action, one.target, one.cast and one.cast.spell) == (
        other.action,
        other.target,
        other.cast and other.cast.spell,
    )
