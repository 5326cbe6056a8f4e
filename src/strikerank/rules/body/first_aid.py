"""First Aid (p18): one round to stop bleeding and revive, five to heal a wound."""

from msgspec.structs import replace

from strikerank.dice.bands import SUCCESSES, Result
from strikerank.model.audience import private, public
from strikerank.model.body import LIMBS, Wound
from strikerank.model.creature import Creature, Nursing
from strikerank.model.parts import Part
from strikerank.rules.abilities import skill_chance
from strikerank.rules.body.damage import wound
from strikerank.rules.body.healing import heal_wound, staunch, wounds_in
from strikerank.rules.body.health import awake, can_act, health, incapacity
from strikerank.rules.checks import check
from strikerank.rules.combat.gear import free_a_hand, working_hands
from strikerank.rules.context import RulesContext
from strikerank.rules.hooks import features_of
from strikerank.rules.upkeep import pass_time

SKILL = "First Aid"
ROUNDS_TO_HEAL = 5
_BROKEN_OFF = Part("First Aid broken off", 2)


def refusal(medic: Creature, patient: Creature) -> str:
    """Someone in shock may still tend their own wounds (p17)."""
    if patient.dead or not patient.sheet.living:
        return f"{patient.name} is past First Aid."
    if not can_act(medic) or (medic.id != patient.id and incapacity(medic)):
        return f"{medic.name} is {incapacity(medic)}."
    if not any(medic.sheet.arms) or not any(working_hands(medic)):
        return f"{medic.name} has no hand to give First Aid with."
    return ""


def open_vitals(patient: Creature) -> list[str]:
    """Locations that will kill unless they are tended, bleeding ones first."""
    state = health(patient)
    if state.dies_at is None:
        return []
    untended = {each.location for each in patient.wounds if not each.tended or each.unclotted}
    places = dict.fromkeys((*state.useless, *state.bleeding))
    found = [name for name in places if name in untended and patient.sheet.location[name].kind not in LIMBS]
    return sorted(found, key=lambda name: name not in state.bleeding)


def needs_binding(patient: Creature) -> bool:
    state = health(patient)
    return bool(open_vitals(patient)) or (state.unconscious and not state.dying)


def bind(game: RulesContext, medic: Creature, patient: Creature) -> None:
    """One round's work on the worst location. It can be tried again freely."""
    free_a_hand(game, medic)
    place = next(iter(open_vitals(patient)), "")
    result = check(game, medic, SKILL, skill_chance(game, medic, SKILL), about=_for(patient, place)).result
    if result not in SUCCESSES:
        _fail(game, medic, patient, place, result)
        return
    if result == "success" and any(each.unclotted and each.location == place for each in patient.wounds):
        cause = "".join(f" ({effect.name})" for feature, effect in features_of(patient) if feature.unclots)
        game.tell(
            medic,
            f"needs a special to stop {patient.name}’s bleeding{cause}.",
            "First Aid",
            to=private(medic, patient),
        )
        return
    was_awake = awake(patient)
    tend(patient, place)
    if place:
        game.tell(medic, f"stops the bleeding from {patient.name}’s {place.lower()}.", "First Aid", to=public(patient))
    if awake(patient) and not was_awake:
        game.tell(medic, f"brings {patient.name} round.", "First Aid", to=public(patient))


def _for(patient: Creature, location: str) -> str:
    return f"for {patient.name}’s {location.lower()}" if location else f"for {patient.name}"


def tend(patient: Creature, place: str) -> None:
    patient.wounds = tuple(replace(each, tended=True) if each.location == place else each for each in patient.wounds)
    staunch(patient, place)
    patient.revived = True


def treatable(patient: Creature, location: str | None = None) -> Wound | None:
    """The worst wound that First Aid has not yet helped. Lost blood is beyond it."""
    return next((each for each in wounds_in(patient, location) if each.location and not each.aided), None)


def nurse(game: RulesContext, medic: Creature, patient: Creature, location: str | None = None) -> None:
    """One of the five rounds. The roll comes with the last."""
    free_a_hand(game, medic)
    work = medic.nursing
    if work is None or work.patient != patient.id:
        break_off(game, medic)
        injury = treatable(patient, location)
        if injury is None:
            game.tell(
                medic,
                f"finds no wound on {patient.name} that First Aid can help.",
                "First Aid",
                to=private(medic, naming=[patient]),
            )
            return
        work = Nursing(patient.id, injury.number)
    medic.nursing = work = replace(work, rounds=work.rounds + 1)
    injury = next((each for each in patient.wounds if each.number == work.wound and each.damage), None)
    if injury is None or work.rounds == ROUNDS_TO_HEAL:
        medic.nursing = None
    if injury and work.rounds == ROUNDS_TO_HEAL:
        treat(game, medic, patient, injury)
    elif injury:
        where = f"{patient.name}’s {injury.location.lower()}"
        game.tell(
            medic,
            f"tends {where} (round {work.rounds} of {ROUNDS_TO_HEAL}).",
            "First Aid",
            to=private(medic, naming=[patient], otherwise=f"tends {where}."),
        )


def dress(game: RulesContext, medic: Creature, patient: Creature, location: str | None = None) -> None:
    """All five rounds at once, when there is no fight. They pass for everyone."""
    pass_time(game, (ROUNDS_TO_HEAL - 1) * game.rules.round_seconds)
    if not patient.dead and (injury := treatable(patient, location)):
        treat(game, medic, patient, injury)
    pass_time(game, game.rules.round_seconds)


def treat(game: RulesContext, medic: Creature, patient: Creature, injury: Wound) -> None:
    about = _for(patient, injury.location)
    result = check(game, medic, SKILL, skill_chance(game, medic, SKILL), about=about).result
    if result not in SUCCESSES:
        _fail(game, medic, patient, injury.location, result)
        return
    points = game.roll(medic, "healing", game.rules.healing.first_aid[result], about=about)
    aided = replace(injury, aided=True, tended=True, unclotted=injury.unclotted and result == "success")
    patient.wounds = tuple(aided if each == injury else each for each in patient.wounds)
    game.tell(medic, f"dresses {patient.name}’s {injury.location.lower()}.", "First Aid", to=public(patient))
    heal_wound(game, patient, aided, points)


def break_off(game: RulesContext, medic: Creature) -> None:
    """Doing anything else during the five rounds costs the patient 2 hit points."""
    work, medic.nursing = medic.nursing, None
    patient = game.world.creatures.get(work.patient) if work else None
    if patient and not patient.dead:
        game.tell(medic, f"breaks off tending {patient.name}.", "First Aid", to=public(patient))
        wound(game, patient, None, [_BROKEN_OFF], cause=_BROKEN_OFF.name)


def _fail(game: RulesContext, medic: Creature, patient: Creature, location: str, result: Result) -> None:
    if result == "failure":
        game.tell(medic, f"fails to help {patient.name}.", "First Aid", to=public(patient))
        return
    game.tell(medic, f"fumbles First Aid on {patient.name}.", "First Aid", to=public(patient))
    harm = Part("fumbled First Aid", game.roll(medic, "harm", game.rules.healing.first_aid["fumble"]))
    wound(game, patient, patient.sheet.location.get(location), [harm], cause=harm.name, severs=False)
