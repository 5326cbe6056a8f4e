"""The whole table as the GM sees it."""

from itertools import takewhile

from strikerank.campaign import solo_games
from strikerank.campaign.adventuring import solo
from strikerank.campaign.context import CommandContext
from strikerank.campaign.fights import just_fought
from strikerank.campaign.state import State
from strikerank.dice.bands import LEVEL
from strikerank.fight.agenda import forecast
from strikerank.fight.context import FightContext
from strikerank.fight.last_chance import in_peril
from strikerank.fight.preparation import preparation
from strikerank.fight.round import VERDICTS
from strikerank.model.audience import players_own
from strikerank.model.names import listed, slug
from strikerank.rules.body import first_aid
from strikerank.rules.body.health import fights_on
from strikerank.rules.companions import bodiless
from strikerank.web.player_state import public_view
from strikerank.web.site import Site
from strikerank.web.views.adventure import AdventurePage
from strikerank.web.views.called_roll import CalledRollView
from strikerank.web.views.campaign import SavedFileRow, last_time
from strikerank.web.views.cards import Card, short_name, table_cards
from strikerank.web.views.encounters import ArrangingView, StagingView
from strikerank.web.views.log import log_lines
from strikerank.web.views.players import knocks
from strikerank.web.views.settings import RulesSettings
from strikerank.web.views.solo import solo_turn
from strikerank.web.views.standing_orders import runners_to_pursue
from strikerank.web.views.track import FightSummary, track
from strikerank.web.views.turn import Toggle, declarations, turn

LOG_LENGTH, SOLO_LOG_LENGTH = 30, 60


class SideView:
    def __init__(self, game: FightContext, side: str, title: str, cards: dict[str, Card]) -> None:
        members, phase = [each for each in game.combatants if each.side == side], game.fight.phase
        dice = {each.settings.real_dice for each in members}
        calm = phase == "over" or (phase == "intent" and not any(each.engaged for each in game.combatants))
        self.key, self.title, self.cards = side, title, [cards[each.id] for each in members]
        fighters = [each for each in members if not each.link or each.link.role.fights]
        self.standing, self.fighters = sum(map(fights_on, fighters)), len(fighters)
        self.real, self.automatic = dice == {True}, dice == {False}
        policies = {each.settings.magic_policy for each in members if side == "party" and each.sheet.rune_points}
        self.has_rune_magic, self.all_out = bool(policies), policies == {"all-out"}
        self.other_policy = "saving" if self.all_out else "all-out"
        self.can_prepare = calm and any(
            not each.effect_called(slug(cast.spell))
            for each in filter(fights_on, members)
            for cast in preparation(game, each)
        )


class Aftermath:
    """How things stand when no fight is going on."""

    def __init__(self, game: FightContext, state: State) -> None:
        party = (each for each in game.world.creatures.values() if players_own(each) and not each.dead)
        dying = in_peril(game)
        self.dying = listed(each.name for each in dying)
        self.verdict = VERDICTS[game.fight.winner] if just_fought(state) else ""
        self.hurt = any(each.wounds for each in game.combatants if each.side == "party" and not each.dead)
        self.leftovers = any(each.side == "foes" for each in game.combatants)
        self.in_danger = [(each.id, each.name) for each in party if first_aid.open_vitals(each) and each not in dying]
        self.contested = len({each.side for each in game.combatants if fights_on(each) and not bodiless(each)}) > 1


class Board:
    def __init__(self, site: Site, *, arranging: bool = False) -> None:
        table = site.table
        context = table.on_show()
        game, state = context.game(), context.state
        fight, content = state.fight, game.content
        self.stamp, self.campaign, self.title = site.stamp, table.seating.campaign, table.title
        self.shared, self.seats = site.hosting.shared, len(table.seating.seats)
        self.knocks = knocks(site)
        self.waiting = sum(bool(each.asks) + bool(each.paper) for each in table.drafts.values())
        self.solo, self.terms, self.settings = solo(state), site.terms, RulesSettings(state)
        resumed = table.just_opened and not solo_games.at_the_start(table)
        self.recap = last_time(table) if resumed else {}
        self.question, self.declaring, self.results = table.status.question, state.declaring, list(LEVEL)

        undo, redo = table.next_to(undo=True), table.next_to(undo=False)
        self.undo, self.undo_step = undo.label if undo else "", undo.id if undo else None
        self.redo, self.redo_step = redo.label if redo else "", redo.id if redo else None
        self.holding = bool(redo and table.seating.seats and table.holds_back())

        self.welcome = not state.fights and not fight.members and fight.phase == "over" and not state.note_scene
        saved = solo_games.latest() if self.welcome else None
        self.saved_game = SavedFileRow(saved) if saved else None
        samples = list(content.encounters.items())[::-1]
        own = [(key, each) for key, each in samples if each.rules in (game.rules.name, game.rules.family)]
        samples = own or [(key, each) for key, each in samples if not each.rules]
        self.encounters = [(key, each.name, each.description) for key, each in samples]
        self.prepared, self.adventures = [each.name for each in state.prepared], bool(content.adventures)

        self.arranging = ArrangingView(context, state.draft) if arranging and state.draft else None
        self.staging = None if self.solo or arranging else StagingView(context)
        self.fight = FightSummary(game)
        self.runners = [each for each in runners_to_pursue(game) if each.side == "foes" or not self.solo]
        self.adventure = AdventurePage(context) if state.adventure_run and not self.welcome else None
        self.turn = turn(context, table.status) if fight.phase == "acting" else None
        self.scene_roll = self.adventure.roll if self.adventure else None
        self.called_roll = CalledRollView(context, state.called_roll) if state.called_roll else None
        self.aftermath = Aftermath(game, state) if fight.phase == "over" else None
        laid_out, plans = forecast(game) if fight.phase == "intent" else (game, {})
        self.game, self.laid_out = game, laid_out
        self.intents = declarations(laid_out, plans) if plans else []
        self.track = track(laid_out, running=fight.phase == "acting") if fight.phase != "over" else []
        on = {slug(each.name): each for each in state.world.effects}
        self.scene = [Toggle(each.name, each.note, key in on) for key, each in (content.scenes | on).items()]
        self.log = log_lines(table.log(SOLO_LOG_LENGTH if self.solo else LOG_LENGTH, heard=self.solo))

        online = {seat.creature: site.connected[seat.id] > 0 for seat in table.seating.seats}
        # A player confirms one plan for the adventurer and the companions, but rolls for each.
        asked = {each: on for key, on in online.items() for each in context.played_from(key)} if self.turn else online
        self.awaited = [
            (short_name(game.name_of(key), game.combatants), asked[key])
            for key in self._awaited(context, game)
            if key in asked
        ]
        cards = self._cards(game, online)
        self.sides = [SideView(game, "party", "Adventurers", cards), SideView(game, "foes", "Foes", cards)]
        if self.solo:
            self._hide_secrets(site, context)

    def _awaited(self, context: CommandContext, game: FightContext) -> list[str]:
        """The ids of those who have yet to answer, or to confirm a plan."""
        if game.fight.phase == "intent":
            return [each.id for each in game.combatants if each.id not in context.pending.declared and fights_on(each)]
        return self.turn.awaited if self.turn else []

    def _cards(self, game: FightContext, online: dict[str, bool]) -> dict[str, Card]:
        cards = table_cards(game)
        roles = {self.turn.target: "target", self.turn.actor: "up"} if self.turn else {}
        for key, each in cards.items():
            each.role = roles.get(key, "")
            if key in online:
                each.phone = "connected" if online[key] else "away"
        return cards

    def _hide_secrets(self, site: Site, context: CommandContext) -> None:
        """Takes out what a GM would keep back from someone playing alone."""
        public, now = public_view(site), self.fight.round
        party = {each.id for each in self.sides[0].cards}
        self.last_round = list(takewhile(lambda each: each.round in (0, now - 1, now), self.log))[::-1]
        self.undo = "" if solo_games.at_the_start(site.table) else "the last step"
        self.redo = "the step undone" if self.redo else ""
        self.sides, self.strangers, self.track = self.sides[:1], public.strangers, public.track
        self.intents = [each for each in self.intents if each.creature in party]
        self.turn = solo_turn(context, self.turn, party, site.table.status.draft) if self.turn else None
