"""What a seat and the shared screen see. Nothing here is given the real state: see `web/player_state.py`."""

from typing import NamedTuple

from strikerank.campaign.players.player_view import PlayerView
from strikerank.campaign.rollers import why_unable
from strikerank.fight.action import action_of
from strikerank.fight.actions.missiles import Shoot
from strikerank.fight.agenda import lay_out
from strikerank.fight.context import FightContext
from strikerank.fight.plan import Plan
from strikerank.fight.round import VERDICTS
from strikerank.model.audience import numbers_known
from strikerank.model.creature import Creature
from strikerank.model.names import slug
from strikerank.rules.body.health import fights_on
from strikerank.rules.combat.ground import REACH
from strikerank.web.views.avatar import avatar_of
from strikerank.web.views.cards import card, short_name
from strikerank.web.views.companions import known_companions
from strikerank.web.views.creature_tabs import KitTab, RunesTab, defenses
from strikerank.web.views.downtime import OwnDowntime
from strikerank.web.views.given_handout import GivenHandout
from strikerank.web.views.log import LogLine
from strikerank.web.views.map import map_key
from strikerank.web.views.moment import Moment
from strikerank.web.views.orders import ActionTab, OwnMagicTab
from strikerank.web.views.seat import SeatTasks
from strikerank.web.views.sheet import SheetTab
from strikerank.web.views.track import FightSummary, track


class PlayerState(NamedTuple):
    """All that the players know in common."""

    view: PlayerView
    game: FightContext  # over the players' state
    log: list[LogLine]
    adventure: str  # its title
    passages: list[tuple[str, str]]
    moments: dict[str, Moment]  # each adventurer's latest roll, newest first
    handout: GivenHandout | None  # on show to everyone
    just_fought: bool


class StrangerRow:
    """Someone whose numbers the players do not know."""

    def __init__(self, known: PlayerState, creature: Creature) -> None:
        self.id, self.name = creature.id, short_name(creature.name, known.game.combatants)
        self.side, self.looks, self.fighting = creature.side, known.view.looks[creature.id], fights_on(creature)
        self.avatar = avatar_of(creature)


class PublicView:
    """The shared screen, and the part of a phone's page that is the same for everyone."""

    def __init__(self, known: PlayerState) -> None:
        game, fight = known.game, known.game.fight
        self.fight, self.log, self.adventure, self.passages = (
            FightSummary(game),
            known.log,
            known.adventure,
            known.passages,
        )
        self.moment = next(iter(known.moments.values()), None)
        self.handout, self.map_key = known.handout, map_key(game)
        self.verdict = VERDICTS[fight.winner] if known.just_fought else ""
        self.track = track(game, running=True, for_players=True) if game.fighting and fight.phase == "acting" else []
        self.up = game.name_of(fight.agenda[0].actor) if self.track and fight.agenda else ""
        self.scene = [(each.name, _scene_note(game, each.name)) for each in game.world.effects]
        self.cards = [card(game, each) for each in game.combatants if numbers_known(each)]
        self.revealed = [each.id for each in game.combatants if numbers_known(each) and each.side == "foes"]
        self.strangers = [StrangerRow(known, each) for each in game.combatants if not numbers_known(each)]


def _scene_note(game: FightContext, name: str) -> str:
    """The pack's note on a condition of the scene, never one that the GM wrote."""
    known = game.content.scenes.get(slug(name))
    return known.note if known else ""


class PhoneView:
    """The part of a phone's page that is its own. A seat with no adventurer has neither `me` nor `tasks`."""

    def __init__(
        self,
        known: PlayerState,
        public: PublicView,
        me: Creature | None,
        tasks: SeatTasks | None,
        handouts: list[GivenHandout],
    ) -> None:
        game, others = known.game, known.game.world.creatures
        self.me, self.tasks = card(game, me) if me else None, tasks
        self.on_show = [each for each in handouts if each.on_show]
        self.put_away = [each for each in handouts if not each.on_show]
        rows = known_companions(game, me) if me else []
        self.companions = [(each, _plan(game, each.id) if game.fighting and not each.state else "") for each in rows]
        own = {me.id, *(each.id for each in rows)} if me else set()
        self.friends = [each for each in public.cards if each.id not in own]
        strangers = sorted(public.strangers, key=lambda each: game.field.distance(me, others[each.id]) if me else 0)
        self.nearby = [
            (each, _how_far(game, me, others[each.id]) if me and game.fighting else "") for each in strangers
        ]
        self.hindrance = why_unable(known.view.state.fight, me) if me else ""
        self.dead = bool(me and me.dead)
        self.own_moment = known.moments.get(me.id) if me else None
        self.plan = _plan(game, me.id) if me else ""
        self.plan_notes = _plan_notes(game, me) if me else []


def _plan(game: FightContext, creature: str) -> str:
    return ", then ".join(action_of(each.action).describe(game, each) for each in game.fight.intents.get(creature, ()))


def _plan_notes(game: FightContext, me: Creature) -> list[str]:
    """What may not fit in the round. Foes stand still in this, since their plans are secret."""
    intents = game.fight.intents.get(me.id, ())
    if game.fight.phase != "intent" or not (intents[1:] or any(each.action == Shoot.id for each in intents)):
        return []
    trial = game.rehearsal()
    plan = lay_out(trial, [trial.world.creature(me.id)])[me.id]
    return ([] if plan.nobody_in_reach else plan.notes) + _shot_at_risk(trial, plan)


def _shot_at_risk(game: FightContext, plan: Plan) -> list[str]:
    """A warning if the nearest foe could be in melee before the first shot, whatever its plan and its Move."""
    shot = next((each for each in plan.acts if each.intent.action == Shoot.id), None)
    if shot is None:
        return []
    ways = [(way, foe.name) for foe in game.foes_of(plan.actor) if (way := game.field.way(foe, plan.actor)) is not None]
    if not ways:
        return []
    meters, name = min(ways)
    if max(0, meters - REACH) // game.rules.actions.meters_per_rank >= shot.rank:
        return []
    return [f"If {name} comes at you, melee may arrive before your shot on strike rank {shot.rank}."]


def _how_far(game: FightContext, me: Creature, other: Creature) -> str:
    meters = game.field.distance(me, other)
    return "engaged" if other.id in me.engaged else f"{meters} m" if meters else "close by"


class OwnActionTab(ActionTab):
    def __init__(self, game: FightContext, me: Creature) -> None:
        super().__init__(game, me)
        self.acts = []  # only the GM delays or drops one


class OwnSheetTab(SheetTab):
    def __init__(self, game: FightContext, me: Creature) -> None:
        super().__init__(game, me)
        self.defenses, self.source = defenses(game, me), ""


TABS = {
    "intents": ("Action", "dialogs/creature-intents.html", OwnActionTab),
    "magic": ("Magic", "dialogs/creature-magic.html", OwnMagicTab),
    "roll": ("Roll", "phone/roll.html", RunesTab),
    "sheet": ("Sheet", "phone/sheet.html", OwnSheetTab),
    "kit": ("Kit", "dialogs/creature-kit.html", KitTab),
}


class PhoneDialog:
    def __init__(self, game: FightContext, me: Creature, tab: str | OwnDowntime) -> None:
        self.body: object
        if isinstance(tab, OwnDowntime):
            title, self.template, self.body = "Downtime", "dialogs/downtime-own.html", tab
        else:
            title, self.template, build = TABS[tab]
            self.body = build(game, me)
        self.title, self.card = f"{short_name(me.name, game.combatants)}: {title}", card(game, me)


class SeatOffer:
    """An adventurer for a newcomer to pick."""

    def __init__(self, creature: Creature, *, taken: bool) -> None:
        self.id, self.name, self.about, self.taken = creature.id, creature.name, creature.sheet.about.description, taken
        self.avatar = avatar_of(creature)
