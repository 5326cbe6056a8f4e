"""Looking after the wounded when there is no fight, as a sensible party would. Every try takes its rounds."""

from collections.abc import Iterable, Sequence

from strikerank.fight.context import FightContext
from strikerank.model.audience import PUBLIC, private
from strikerank.model.creature import Creature
from strikerank.model.events import Checked, Rolled
from strikerank.model.parts import percent, total
from strikerank.rules.abilities import skill_chance
from strikerank.rules.body import first_aid
from strikerank.rules.body.healing import worst_place
from strikerank.rules.body.health import awake, fights_on, health
from strikerank.rules.combat.gear import held, take_in_hand, unusable, working_hands
from strikerank.rules.magic import casting
from strikerank.rules.magic.cures import cures, dose
from strikerank.rules.magic.delivery import stopped_by
from strikerank.rules.magic.points import spendable
from strikerank.rules.upkeep import pass_time

_TRIES = 12  # at each kind of help, for one patient
_RESERVE = 4  # magic points that a healer keeps for the next fight
_SAFE_ODDS = 10  # successes for each fumble, for a medic to dress someone whom a fumble could kill


def _party(game: FightContext) -> list[Creature]:
    return [each for each in game.combatants if each.side == "party" and not each.dead and not each.withdrawn]


def take_up_usual_arms(creature: Creature) -> None:
    """With only the off hand to use, that keeps the first of them."""
    ready = creature.sheet.ready
    for name in ready:
        if (weapon := creature.sheet.weapon.get(name)) and not unusable(creature, weapon):
            take_in_hand(creature, weapon, off_hand=name != ready[0])
            if name == ready[0] and not working_hands(creature)[0]:
                break


def _change_hands(creature: Creature) -> None:
    """A weapon that was taken in the off hand goes back to the main one, once that is fit to hold it."""
    gear, usual = creature.gear, creature.sheet.ready
    weapon = creature.sheet.weapon.get(gear.off_hand)
    if weapon is None or weapon.kind == "shield" or weapon.name in usual[1:]:
        return
    if not gear.main_hand and working_hands(creature)[0]:
        take_in_hand(creature, weapon)
        if weapon.name in usual:
            take_up_usual_arms(creature)


def _lacks_usual_arms(creature: Creature) -> bool:
    """Whether any is not in hand. While the first is of no use, it keeps what it has taken up in its place."""
    usual = [weapon for name in creature.sheet.ready if (weapon := creature.sheet.weapon.get(name))]
    return not all(held(creature, each) for each in usual) and not unusable(creature, usual[0])


def regroup(creatures: Iterable[Creature]) -> None:
    """With no fight on, those of the party who can get up do, and gather what they dropped."""
    for creature in creatures:
        if creature.side == "party":
            get_ready(creature)


def get_ready(creature: Creature) -> None:
    """If it can, it gets up, gathers what it dropped, and takes up its usual arms unless others were chosen."""
    if not awake(creature):
        return
    creature.prone = creature.prone and health(creature).lame
    if creature.gear.chosen:
        creature.gear.dropped = {}
        return
    _change_hands(creature)
    if creature.gear.dropped or _lacks_usual_arms(creature):
        take_up_usual_arms(creature)
        # What a bad arm cannot hold yet is taken up once it has healed.
        creature.gear.dropped = {item: at for item, at in creature.gear.dropped.items() if item in creature.sheet.ready}


def _medic(game: FightContext, patient: Creature) -> Creature | None:
    able = (
        each for each in _party(game) if "INT" in each.sheet.characteristics and not first_aid.refusal(each, patient)
    )
    return max(able, key=lambda each: total(skill_chance(game, each, first_aid.SKILL)), default=None)


def _too_risky(game: FightContext, patient: Creature) -> bool:
    """Whether a fumble could kill the patient, and the best medic is likely to make one before succeeding."""
    medic = _medic(game, patient) if first_aid.treatable(patient) else None
    if medic is None or (patient.hit_points or 0) > game.rules.healing.first_aid["fumble"].maximum:
        return False
    bands = game.rules.bands(percent(skill_chance(game, medic, first_aid.SKILL)))
    return bands.success < _SAFE_ODDS * (101 - bands.fumble)


def _bind(game: FightContext, patients: Sequence[Creature], *, spells: bool = False) -> None:
    for _ in range(_TRIES * len(patients)):
        bleeding = sorted(filter(first_aid.open_vitals, patients), key=lambda each: not health(each).bleeding)
        work = next(((medic, each) for each in bleeding if (medic := _medic(game, each))), None)
        if work is None:
            return
        medic, patient = work
        # Each failure costs the patient a hit point, so a likelier spell comes first.
        skill = percent(skill_chance(game, medic, first_aid.SKILL))
        if spells and health(patient).bleeding and _cast_a_cure(game, patient, likelier_than=skill):
            continue
        first_aid.bind(game, medic, patient)
        pass_time(game, game.rules.round_seconds)


def stop_the_bleeding(game: FightContext) -> None:
    _bind(game, [each for each in _party(game) if each.wounds])


def tend(game: FightContext, patients: Sequence[Creature], *, spells: bool) -> None:
    """Bind what would kill, dress each wound, then cast spirit magic on what is left. Rune points are not spent."""
    hurt = [each for each in patients if each.wounds and not each.dead]
    before, told = [each.hit_points for each in hurt], len(game.events or ())
    _tend(game, hurt, spells=spells)
    regroup(patients)
    if game.events and game.events[told:]:
        # One sentence says how it came out, and the rolls unfold beneath it.
        game.events[told:] = [each for each in game.events[told:] if isinstance(each, Checked | Rolled)]
        game.tell(None, "Wounds are tended.", "First Aid", to=PUBLIC)
        for creature, had in zip(hurt, before, strict=True):
            if creature.dead:
                game.tell(creature, "is dead.", to=PUBLIC)
            elif creature.hit_points != had:
                game.tell(creature, f"goes from {had} to {creature.hit_points} hit points.", to=private(creature))
    for creature in hurt:
        if _too_risky(game, creature):
            game.tell(creature, "gets no more First Aid, since a fumble could kill.", to=private(creature))


def _tend(game: FightContext, hurt: Sequence[Creature], *, spells: bool) -> None:
    _bind(game, hurt, spells=spells)
    for patient in hurt:
        for _ in range(_TRIES):
            medic = _medic(game, patient) if first_aid.treatable(patient) else None
            if medic is None or _too_risky(game, patient):
                break
            first_aid.dress(game, medic, patient)
            if health(patient).bleeding:  # from a fumble
                _bind(game, [patient], spells=spells)
    for patient in sorted(hurt, key=fights_on) if spells else ():
        for _ in range(_TRIES):
            if patient.dead or not _cast_a_cure(game, patient):
                break


def _cast_a_cure(game: FightContext, patient: Creature, likelier_than: int = 0) -> bool:
    wanted = patient.damage_in(worst_place(patient))
    for healer in (
        sorted(filter(awake, _party(game)), key=lambda each: spendable(game, each), reverse=True) if wanted else ()
    ):
        for known in cures(game, healer):
            magic = casting.prepare(game, healer, patient, known, dose(game, healer, known, wanted))
            spare = magic.magic_points <= spendable(game, healer) - _RESERVE
            if (
                known.spell.magic == "spirit"
                and spare
                and percent(casting.chance(game, healer, known, magic.cast)) > likelier_than
                and not casting.refusal(game, magic, known)
                and not stopped_by(magic)
            ):
                casting.cast_spell(game, magic, known)
                pass_time(game, game.rules.round_seconds)
                return True
    return False
