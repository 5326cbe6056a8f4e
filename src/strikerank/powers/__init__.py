"""What abilities and effects do beyond changing numbers. Packs name these by key."""

from strikerank.dice.source import Dice
from strikerank.fight.action import Action
from strikerank.fight.actions import COMMON
from strikerank.fight.arena import Arena
from strikerank.fight.state import Fight
from strikerank.model.content import Content
from strikerank.model.world import World
from strikerank.powers import (
    earthen,
    elementals,
    frailties,
    harming,
    healing,
    mastery,
    minds,
    motion,
    natural_weapons,
    spellcraft,
    traits,
    uncanny,
    upkeep,
)
from strikerank.rules.power import Power
from strikerank.rules.ruleset import Ruleset

# Those that are also something to do go by their action's name.
_ACTIVE = (
    elementals.Toss(),
    elementals.Deflect(),
    elementals.Swallow(),
    elementals.Engulf(),
    earthen.GrabAndCrush(),
    earthen.Stomp(),
    earthen.Burrow(),
    earthen.LeaveBody(),
    uncanny.InnateSpell(),
    uncanny.Conjure(),
    uncanny.Feed(),
    uncanny.TalkDown(),
    traits.Pulse(),
    traits.InnerForce(),
    traits.CallCompanion(),
)
_ACTIVE_SPELLS = (mastery.Enthrall(), motion.Leap())
SPELL_POWERS: dict[str, Power] = {
    **{power.name: power for power in _ACTIVE_SPELLS},
    "heal": healing.Heal(),
    "regrow": healing.Regrow(),
    "refill": healing.Refill(),
    "blast": harming.Blast(),
    "barrier": harming.Barrier(),
    "until-attacked": minds.UntilAttacked(),
    "distract": minds.Distract(),
    "arouse": minds.Arouse(),
    "calm-all": minds.Calm(),
    "madden": minds.Madden(),
    "blast-mind": minds.BlastMind(),
    "terrify": minds.Terrify(),
    "command": mastery.Command(),
    "summon": mastery.Summon(),
    "dismiss": mastery.Dismiss(),
    "dispel": spellcraft.Dispel(),
    "trade": spellcraft.Trade(),
    "fly": motion.Fly(),
    "teleport": motion.Teleport(),
    "mist": motion.Mist(),
}
ABILITIES: dict[str, Power] = {
    **{power.name: power for power in _ACTIVE},
    "claw-and-bite": natural_weapons.ClawAndBite(),
    "all-at-once": natural_weapons.AllAtOnce(),
    "carry": elementals.Carry(),
    "untrained": upkeep.Untrained(),
    "re-form": earthen.Reform(),
    "revered": uncanny.Revered(),
    "slow-clotting": frailties.SlowClotting(),
    "armor-taboo": uncanny.ArmorTaboo(),
}
POWERS: dict[str, Power] = {
    **SPELL_POWERS,
    **ABILITIES,
    # What those leave behind. No pack can name these.
    "summoned": mastery.Summoned(),
    "burning": upkeep.Burning(),
    "suffocating": upkeep.Suffocating(),
    "riding": upkeep.Riding(),
    "ridden": upkeep.Ridden(),
    "tossed": elementals.Tossed(),
    "engulfed": elementals.Engulfed(),
    "gripped": earthen.Gripped(),
    "burrowed": earthen.Burrowed(),
    "transfixed": frailties.Transfixed(),
    "coming": uncanny.Coming(),
}
ACTIONS: dict[str, Action] = {action.name: action for action in (*COMMON, *_ACTIVE, *_ACTIVE_SPELLS)}


def stage(
    content: Content, rules: Ruleset, dice: Dice, world: World | None = None, fight: Fight | None = None
) -> Arena:
    """Everything that the rules need, with every power and action plugged in. By default, an empty world."""
    world = world or World()
    fight = fight or Fight((), world.clock)
    world.come_under(rules.toll)
    content = content.under(rules.name)
    return Arena(world=world, rules=rules, content=content, powers=POWERS, dice=dice, fight=fight, actions=ACTIONS)
