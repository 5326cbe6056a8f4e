"""A creature's side panel: its heading, its tabs, and which of them is open."""

from strikerank.campaign.adventuring import solo
from strikerank.campaign.context import CommandContext
from strikerank.model.audience import numbers_known
from strikerank.model.creature import Creature
from strikerank.rules.editions import has_runes
from strikerank.web.views.cards import card
from strikerank.web.views.companions import CompanionsTab
from strikerank.web.views.creature_tabs import TABS
from strikerank.web.views.orders import OrderForm, OwnMagicTab
from strikerank.web.views.solo import hide_foes_spells

# Pages that have no tab of their own, and the tab that leads to each.
_UNDER = {"conditions": "state", "dangers": "state"}
# All the tabs fit one line of the panel.
_SHORT_TITLES = {"heart": "Runes"}
# These take the rest of the panel's name: words to search for, a location, or a danger.
_DETAILED = ("intents", "magic", "state", "dangers")


class CreatureDialog:
    def __init__(self, context: CommandContext, creature: Creature, tab: str, detail: str = "") -> None:
        game, sheet = context.game(), creature.sheet
        self.title, self.card = creature.name, card(game, creature)
        has = {"magic": sheet.magic_points is not None, "heart": bool(sheet.runes or sheet.passions or sheet.skills)}
        keys = [key for key in TABS if has.get(key, True)]
        titles = {key: (TABS[key][0], _SHORT_TITLES.get(key, "")) for key in keys if key not in _UNDER}
        if "heart" in titles and not (sheet.runes or has_runes(game.rules)):
            titles["heart"] = ("Passions", "")
        self.tabs = [(key, *each) for key, each in titles.items()]
        if tab == "companions":
            self.tab, self.current, self.template = tab, "kit", "dialogs/creature-companions.html"
            self.body: object = CompanionsTab(context, creature)
            return
        self.tab = tab if tab in keys else "intents" if game.fighting else "state"
        self.current, self.template = _UNDER.get(self.tab, self.tab), f"dialogs/creature-{self.tab}.html"
        build = OwnMagicTab if self.tab == "magic" and solo(context.state) else TABS[self.tab][1]
        self.body = build(game, creature, detail) if self.tab == tab and tab in _DETAILED else build(game, creature)
        if solo(context.state) and isinstance(self.body, OrderForm):
            hide_foes_spells(game, self.body)


def creature_dialog(context: CommandContext, creature_id: str = "", tab: str = "", *rest: str) -> CreatureDialog | None:
    """From the parts of `creature:ID:TAB:DETAIL`. The detail may have colons of its own."""
    creature = context.game().find(creature_id)
    if creature is None or (solo(context.state) and not numbers_known(creature)):
        return None
    return CreatureDialog(context, creature, tab, ":".join(rest))
