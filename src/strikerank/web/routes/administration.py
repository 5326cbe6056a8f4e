"""The GM's actions that are not commands, so that undo does not touch them: history, solo games, sharing, seats."""

from collections.abc import Callable
from io import BytesIO

import segno
from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_GET
from msgspec.structs import replace

from strikerank.api.creatures import open_library
from strikerank.campaign import solo_games
from strikerank.campaign.adventuring import solo
from strikerank.campaign.commands.adventure import BeginAdventure
from strikerank.campaign.journal import markdown
from strikerank.campaign.note_text import for_players
from strikerank.campaign.notes import shared_notes
from strikerank.campaign.own_names import library_of
from strikerank.campaign.players.approval import approve, discard, send_back
from strikerank.campaign.players.lost_builds import give_back
from strikerank.campaign.players.private_notes import given_back
from strikerank.campaign.saving import saved_campaigns
from strikerank.campaign.saving.home import packs_folder
from strikerank.errors import BadInput, Refused
from strikerank.model.names import listed
from strikerank.web.downloads import download
from strikerank.web.forms import changes_in, read_command
from strikerank.web.public_address import read_public_address
from strikerank.web.responses import plain_text
from strikerank.web.roll_requests import CANCEL
from strikerank.web.routes import campaign_files, joining
from strikerank.web.sharing import CannotShare
from strikerank.web.site import Site, site_of
from strikerank.web.views.players import links


def _text(form: QueryDict, key: str) -> str:
    return str(form.get(key, ""))


def _step(form: QueryDict) -> int | None:
    """The id of the step that the page's Undo or Redo names."""
    return int(step) if (step := _text(form, "step")).isdecimal() and len(step) < 20 else None


def _reassign(site: Site, form: QueryDict) -> None:
    creature = site.table.state.world.creature(_text(form, "creature"))
    if creature.side != "party" or creature.settings.hidden or creature.settings.revealed is False:
        raise BadInput(f"{creature.name} is not one of the party that players can see.")
    if creature.link:
        raise BadInput(f"{creature.name} is a companion, and is on its owner’s phone.")
    site.table.reseat(site.table.seating.reassign(_text(form, "seat"), creature.id))


def _share(site: Site, form: QueryDict) -> str | None:
    """With no local network the Players dialog still opens, since friends far away need none."""
    try:
        site.hosting.share()
    except CannotShare as error:
        return f"{error} Friends far away can still be invited."
    return None


def _give_back_notes(site: Site, form: QueryDict) -> str:
    table = site.table
    table.save_private_notes(given_back(table.private_notes, table.seating, _text(form, "seat"), _text(form, "lost")))
    return "They are under Notes on that phone."


def _give_back_build(site: Site, form: QueryDict) -> str:
    seat = next((each for each in site.table.seating.seats if each.id == _text(form, "seat")), None)
    give_back(site.table, seat, _text(form, "build"))
    return "It is in the builder on that phone, once the page is loaded again."


def _open_guest_port(site: Site, form: QueryDict) -> None:
    site.hosting.open_guest_port()


def _play_alone(site: Site, form: QueryDict) -> None:
    """Begins a solo game in a campaign of its own, with fresh adventurers, so that the roster comes to no harm."""
    command, table = read_command("begin-adventure", form), site.table
    assert isinstance(command, BeginAdventure)
    context = table.context()
    names = {each.id: each.name for each in context.roster}
    party, companions = (tuple(names.get(key, key) for key in keys) for keys in (command.party, command.companions))
    _refuse_if_shared(site, form)
    command = replace(command, party=party, companions=companions)
    site.open(solo_games.begin(library_of(context), command, site.seed, context.game().rules), new=True)


def _read_packs(site: Site, form: QueryDict) -> str:
    """Takes up new and edited files in the packs folder, and in the packs that the table was started with."""
    old = site.table.packs
    packs = open_library([each for each in old.user_packs if each != packs_folder()])
    site.table.use_packs(packs)
    new = [each.adventure for key, each in packs.content.adventures.items() if key not in old.content.adventures]
    return f"Found {listed(new)}." if new else "The packs have been read again. There is no new adventure in them."


def _carry_on_alone(site: Site, form: QueryDict) -> None:
    _refuse_if_shared(site, form)
    campaign_files.open_campaign(site, form)


def _refuse_if_shared(site: Site, form: QueryDict) -> None:
    if site.hosting.shared and not form.get("anyway"):
        raise Refused(f"Your players’ phones would be cut off until you came back to {site.table.title}.")


def _put_solo_away(site: Site, form: QueryDict) -> None:
    site.open(*saved_campaigns.locate(None))


# Each may return a notice for the GM.
ACTIONS: dict[str, Callable[[Site, QueryDict], str | None]] = {
    **campaign_files.ACTIONS,
    "undo": lambda site, form: solo_games.undo(site.table, _step(form)),
    "redo": lambda site, form: site.table.redo(_step(form)),
    "play-on-from-here": lambda site, form: site.table.play_on_from_here(),
    "afresh": lambda site, form: site.table.decline_offer(),
    CANCEL: lambda site, form: None,
    "read-packs": _read_packs,
    "play-alone": _play_alone,
    "carry-on-alone": _carry_on_alone,
    "put-solo-away": _put_solo_away,
    "share": _share,
    "stop-sharing": lambda site, form: site.hosting.stop_sharing(),
    "new-links": lambda site, form: site.hosting.make_new_links(),
    "open-guest-port": _open_guest_port,
    "share-afar": lambda site, form: site.hosting.share_afar(read_public_address(_text(form, "address"))),
    "close-guest-port": lambda site, form: site.hosting.close_guest_port(),
    "let-in": joining.let_in,
    "turn-away": joining.turn_away,
    "revoke": lambda site, form: site.table.reseat(site.table.seating.revoke(_text(form, "seat"))),
    "reassign": _reassign,
    "give-back-notes": _give_back_notes,
    "give-back-build": _give_back_build,
    "approve-character": lambda site, form: approve(
        site.table, _text(form, "owner"), _text(form, "seen"), changes_in(form)
    ),
    "return-character": lambda site, form: send_back(site.table, _text(form, "owner"), _text(form, "seen")),
    "discard-character": lambda site, form: discard(site.table, _text(form, "owner")),
}


@require_GET
def journal(request: HttpRequest) -> HttpResponse:
    """Downloads the journal. With `?for=players`, only what they heard and the notes shared with them."""
    site = site_of(request)
    with site.lock:
        table = site.table
        heard, notes = request.GET.get("for") == "players" or solo(table.state), table.state.notes.values()
        shared = shared_notes(notes) if solo(table.state) else map(for_players, shared_notes(notes))
        text = "".join(markdown(table.title, table.journal(heard=heard), shared if heard else notes))
    return download(text.encode(), table.title, ".md", "text/markdown; charset=utf-8")


@require_GET
def code(request: HttpRequest, number: int) -> HttpResponse:
    """The invitation as a QR code, for one of the addresses where the table is shared."""
    invitations = links(site_of(request), "invitation")
    if number >= len(invitations):
        return plain_text("The table is not shared there now. Invite players again for a new code.", 404)
    image = BytesIO()
    segno.make(invitations[number], error="m").save(image, kind="svg", scale=6, light="#fff")
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")
