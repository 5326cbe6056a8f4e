"""The GM's page of handouts."""

from strikerank.campaign.commands.handouts import possible_recipients
from strikerank.campaign.context import CommandContext
from strikerank.campaign.handouts import EVERYONE, Handout
from strikerank.campaign.notes import MAX_TITLE, version_of
from strikerank.campaign.pictures import MAX_BYTES
from strikerank.web.site import Site
from strikerank.web.views.given_handout import HandoutContent


class Recipients:
    """Whom a handout or a note can be shown to."""

    def __init__(self, context: CommandContext) -> None:
        self.everyone = EVERYONE
        self.adventurers = [(each.id, each.name) for each in possible_recipients(context)]


class HandoutRow:
    def __init__(self, handout: Handout, names: dict[str, str], fights: int) -> None:
        self.id, self.content = handout.id, HandoutContent(handout)
        self.secret_title = handout.secret_title
        self.version = version_of(handout.title, handout.text, str(handout.picture))
        self.holders = [(key, names[key]) for key in handout.given if key in names]
        self.on_show = any(key in names for key in handout.on_show_to(fights))


class HandoutsTab:
    def __init__(self, site: Site) -> None:
        context = site.table.context()
        state, self.recipients = context.state, Recipients(context)
        names = {EVERYONE: "Everyone"} | dict(self.recipients.adventurers)
        newest = sorted(state.handouts.values(), key=lambda each: -each.number)
        self.handouts = [HandoutRow(each, names, state.fights) for each in newest]
        self.megabytes, self.longest_title = MAX_BYTES // 1_000_000, MAX_TITLE
        self.unshared = not context.seating.seats and not site.hosting.shared
