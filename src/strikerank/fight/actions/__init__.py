"""The actions open to everyone."""

from strikerank.fight.action import Action
from strikerank.fight.actions.aid import Bind, Nurse
from strikerank.fight.actions.footwork import Flee, Move, Retreat, Stand, Surrender, Wait
from strikerank.fight.actions.melee import Attack, Knockback
from strikerank.fight.actions.missiles import Shoot
from strikerank.fight.actions.readying import Ready

COMMON: tuple[Action, ...] = (
    Attack(),
    Shoot(),
    Knockback(),
    Ready(),
    Wait(),
    Move(),
    Stand(),
    Retreat(),
    Flee(),
    Surrender(),
    Bind(),
    Nurse(),
)
