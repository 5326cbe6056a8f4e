"""Looking after the wounded."""

from strikerank.fight.context import FightContext
from strikerank.fight.situation import Intents, Situation, Team
from strikerank.fight.state import Intent
from strikerank.fight.tactics.policy import spends_rune_points
from strikerank.model.creature import Creature
from strikerank.rules.body import first_aid
from strikerank.rules.body.healing import worst_place
from strikerank.rules.body.health import fights_on, health
from strikerank.rules.combat.ground import REACH, meters_a_round
from strikerank.rules.magic import casting, cures, mending
from strikerank.rules.magic.delivery import stopped_by
from strikerank.rules.magic.magic import Magic
from strikerank.rules.magic.points import spendable

_WORTH_A_RUNE_POINT = 3  # hit points
_AS_NEAR = 6  # meters within which one helper is as well placed as another


def nearest_helpers_first(game: FightContext, team: Team, side: list[Creature]) -> list[Creature]:
    """The order in which to plan. The first who can help takes a patient, so those nearest to the fallen go first."""
    fallen = [each for each in team.wounded if (state := health(each)).out or state.bleeding]
    return sorted(side, key=lambda each: min(game.field.distances(each, fallen)) // _AS_NEAR) if fallen else side


def carry_on(seen: Situation) -> Intents:
    """With five rounds of First Aid, or a long spell."""
    me = seen.me
    if me.magic.casting:
        return (Intent("cast", me.magic.casting.target, cast=me.magic.casting.cast),)
    return (Intent("nurse", me.nursing.patient),) if me.nursing and not seen.engaged else ()


def heal_self(seen: Situation) -> Intents:
    """When a wound has put it out of the fight, or has cost it a limb and it has a moment."""
    me = seen.me
    return cure(seen, me) if me.wounds and health(me).useless else ()


def help_a_friend(seen: Situation) -> Intents:
    """A friend who is bleeding or dying comes before a new foe. So does one whom a cure would bring back to fight."""
    me, team = seen.me, seen.team
    for friend in team.wounded:
        state = health(friend)
        if friend is me or friend.id in team.tended or not (state.out or state.bleeding or not seen.foes):
            continue
        binds = state.bleeding or (not seen.foes and first_aid.needs_binding(friend))
        intents: Intents = ()
        if binds and not state.dying and not first_aid.refusal(me, friend):
            intents = (Intent("bind", friend.id),)
        elif state.bleeding or state.dying or (state.out and not seen.foes):
            intents = cure(seen, friend)
        elif state.out and not _needed_in_the_line(seen):
            intents = cure(seen, friend, to_fight_on=True)
        if intents:
            team.tended.add(friend.id)
            return intents
    bleeding = not seen.foes and first_aid.open_vitals(me) and not first_aid.refusal(me, me)
    return (Intent("bind", me.id),) if bleeding else ()


def _needed_in_the_line(seen: Situation) -> bool:
    """Whether its side is outnumbered, and a foe could be upon it this round."""
    if len(seen.foes) <= len(seen.team.fighters) or seen.threat is None or seen.me.sheet.tactics.peaceful:
        return False
    meters, foe = seen.threat
    return meters <= meters_a_round(seen.game, foe) // 2 + REACH


def patch_up(seen: Situation) -> Intents:
    """For one with nothing better to do: a cure for any friend who is down, or has lost the use of a limb."""
    team = seen.team
    for friend in team.wounded:
        if friend.id not in team.tended and (intents := cure(seen, friend)):
            team.tended.add(friend.id)
            return intents
    return ()


def cure(seen: Situation, patient: Creature, *, to_fight_on: bool = False) -> Intents:
    """Spirit magic, else a potion, else Rune magic. Rune magic comes first if only it would be enough.

    With `to_fight_on`, a spell is cast only if it is enough to bring the patient back into the fight.
    """
    game, me = seen.game, seen.me
    spells = cures.cures(game, me) if me.magic_points else []
    drinks = cures.healing_potions(me) if me.sheet.items else []
    if not (spells or drinks) or not (wanted := mending.needed(game, patient, worst_place(patient))):
        return ()
    at_stake = health(patient).dies_at is not None or health(patient).dying
    invokes = me.sheet.tactics.rune_magic and (at_stake or (spends_rune_points(me) and not fights_on(patient)))
    weak = None
    for known in spells:
        rune = known.spell.magic == "rune"
        if rune and (not invokes or (drinks and not weak)):
            break
        magic = casting.prepare(game, me, patient, known, cures.dose(game, me, known, wanted))
        if casting.refusal(game, magic, known) or stopped_by(magic) or magic.magic_points >= spendable(game, me):
            continue
        if rune and 0 < magic.cast.boost < _WORTH_A_RUNE_POINT and not health(patient).dying:
            continue
        intent = Intent("cast", patient.id, cast=magic.cast)
        enough = not (to_fight_on or invokes) or fights_on(patient) or _revives(seen, magic)
        if enough and (not weak or not rune or spends_rune_points(me) or health(patient).dying):
            return (intent,)
        weak = weak or intent
    if drinks and (to_fight_on or not weak):
        return (Intent("potion", patient.id, drinks[0].name),)
    return (weak,) if weak and not to_fight_on else ()


def _revives(seen: Situation, magic: Magic) -> bool:
    trial = seen.game.aside(magic.target)
    patient = trial.world.creatures[magic.target.id]
    cures.cure(trial, Magic(magic.caster, patient, magic.spell, magic.cast, magic.points))
    return fights_on(patient)
