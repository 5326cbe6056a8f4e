"""What each combatant does unless a person says otherwise."""

from collections.abc import Callable

from strikerank.fight.context import FightContext
from strikerank.fight.pursuit import FLEEING
from strikerank.fight.situation import Intents, Situation, Team
from strikerank.fight.state import Intent
from strikerank.fight.tactics import arms, care, companions, magic, nerve, offense, orders, spells
from strikerank.model.creature import Creature
from strikerank.rules.body.health import can_act, fights_on
from strikerank.rules.combat.ground import engaged_foes, pinned_down

Tactic = Callable[[Situation], Intents]


def suggest(game: FightContext, creatures: list[Creature]) -> dict[str, Intents]:
    plans: dict[str, Intents] = dict.fromkeys([each.id for each in creatures], ())
    everyone = game.combatants
    engaged = {each.id: engaged_foes(game, each) for each in everyone if each.engaged}
    for side in ("party", "foes"):
        present = [each for each in creatures if each.side == side and not each.dead and not each.withdrawn]
        if not present:
            continue
        team, foes = Team(game, present[0]), _worth_going_for(game, present[0])
        team.claims = {key: len(attackers) for key, attackers in engaged.items()}
        for me in care.nearest_helpers_first(game, team, present):
            plans[me.id] = _decide(Situation(game, me, team, foes, engaged.get(me.id, [])))
        for key in team.freed & plans.keys():
            # One who ran now would be gone, though the spell that it ran from had ended.
            if any(each.action == "flee" for each in plans[key]) and game.order_of(game.world.creature(key)) is None:
                plans[key] = (Intent("wait"),)
    return plans


def _worth_going_for(game: FightContext, creature: Creature) -> list[Creature]:
    """Its foes, but for runners. Nobody gives chase unless told to."""

    def getting_away(foe: Creature) -> bool:
        return game.order_of(foe) == FLEEING and not pinned_down(game, foe) and nerve.can_get_away(game, foe)

    foes = game.foes_of(creature)
    return [foe for foe in foes if not getting_away(foe)] if game.fight.orders else foes


def _priorities(seen: Situation) -> list[Tactic]:
    """The tactics that could apply, in order. The first that has something to say decides."""
    me, sheet, free = seen.me, seen.me.sheet, not seen.engaged
    powers = sheet.abilities or me.effects
    table: tuple[tuple[object, Tactic], ...] = (
        (me.effects or me.sheet.states, nerve.under_compulsion),
        (me.link, companions.attend),
        (me.effects, companions.come_back),
        (me.wounds or sheet.spirit, nerve.lose_heart),
        (me.magic.casting or me.nursing, care.carry_on),
        (free and me.wounds, care.heal_self),
        (seen.game.fight.orders, orders.follow),
        (free and "INT" in sheet.characteristics, care.help_a_friend),
        (free and (sheet.spirit_magic or sheet.cults), spells.dispel),
        (sheet.tactics.opening and (free or sheet.tactics.persists), magic.cast_before_contact),
        (sheet.tactics.peaceful, nerve.stay_out),
        (powers, magic.use_a_power),
        (sheet.spirit or me.effects, magic.haunt),
        (me.effects, arms.dismount_to_fight),
        (True, offense.attack),
    )
    return [tactic for applies, tactic in table if applies]


def _decide(seen: Situation) -> Intents:
    me = seen.me
    if not fights_on(me):
        able = can_act(me) and not me.state("mindless")
        return (care.carry_on(seen) or care.heal_self(seen)) if able else ()
    for tactic in _priorities(seen):
        if chosen := tactic(seen):
            break
    return magic.with_other_powers(seen, chosen) if me.sheet.abilities else chosen
