"""The GM's housekeeping, which undo does not touch: campaigns, backups, sharing and seats."""

from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import segno
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_GET
from msgspec.structs import replace

from strikerank.campaign import solo_games
from strikerank.campaign.adventuring import solo
from strikerank.campaign.commands.adventure import BeginAdventure
from strikerank.campaign.journal import markdown
from strikerank.campaign.players.newcomers import approve, discard, send_back
from strikerank.campaign.saving import backups, deleted, shelf
from strikerank.campaign.saving.store import StorageError
from strikerank.errors import BadInput, Refused
from strikerank.model.names import slug
from strikerank.web.error_pages import plainly
from strikerank.web.forms import read_command
from strikerank.web.site import Site, site_of
from strikerank.web.views.campaign import links


def _text(form: QueryDict, key: str) -> str:
    return str(form.get(key, ""))


def _unused_title(form: QueryDict, site: Site) -> str:
    title = shelf.tidy_title(_text(form, "title"))
    if any(slug(each.title) == slug(title) for each in shelf.campaigns() if each.path != site.table.path):
        raise BadInput(f"There is already a campaign called {title}.")
    return title


def _create(site: Site, form: QueryDict) -> None:
    title = _unused_title(form, site)
    if slug(title) == slug(site.table.title):
        raise BadInput(f"{title} is the campaign that is open.")
    site.open(shelf.new_path(title), title)
    shelf.note_title(site.table.path, title)


def _chosen(form: QueryDict, campaigns: list[shelf.Shelved]) -> shelf.Shelved:
    campaign = next((each for each in campaigns if each.path.name == _text(form, "file")), None)
    if campaign is None:
        raise BadInput("That campaign is no longer there.")
    return campaign


def _open(site: Site, form: QueryDict) -> None:
    site.open(_chosen(form, shelf.campaigns()).path)


def _delete(site: Site, form: QueryDict) -> str:
    campaign = _chosen(form, shelf.campaigns())
    if campaign.path == site.table.path:
        raise BadInput(f"{site.table.title} is the campaign that is open. Open another first.")
    deleted.delete(campaign)
    return f"{campaign.title} is deleted. You can bring it back, under Deleted."


def _undelete(site: Site, form: QueryDict) -> str:
    return f"{deleted.bring_back(_chosen(form, deleted.campaigns()), site.table.library)} is back."


def _rename(site: Site, form: QueryDict) -> str:
    title = _unused_title(form, site)
    site.table.rename(title)
    shelf.note_title(site.table.path, title)
    return f"It is now called {title}."


def _back_up(site: Site, form: QueryDict) -> str:
    return f"A copy is saved as {backups.back_up(site.table)}. It opens like any other campaign."


def restore(site: Site, request: HttpRequest) -> str:
    upload = request.FILES.get("file")
    if not isinstance(upload, UploadedFile):
        raise BadInput("Choose the file that you downloaded.")
    site.open(backups.restore(str(upload.name), upload.chunks(), site.table.library))
    return f"{site.table.title} is open. The campaign that you were in is among the others."


def _reassign(site: Site, form: QueryDict) -> None:
    creature = site.table.state.world.creature(_text(form, "creature"))
    if creature.side != "party" or creature.hidden or creature.revealed is False:
        raise BadInput(f"{creature.name} is not one of the party that players can see.")
    site.table.reseat(site.table.seating.reassign(_text(form, "seat"), creature.id))


def _play_alone(site: Site, form: QueryDict) -> None:
    """In a campaign of its own, with fresh adventurers, so that the GM's roster comes to no harm."""
    command, table = read_command("begin-adventure", form), site.table
    assert isinstance(command, BeginAdventure)
    names = {each.id: each.sheet.name for each in table.state.world.creatures.values()}
    party, companions = (tuple(names.get(key, key) for key in keys) for keys in (command.party, command.companions))
    packed = {slug(each.name) for each in table.library.content.creatures.values()}
    if own := [names[key] for key in command.party if key in names and slug(names[key]) not in packed]:
        raise BadInput(f"A solo game takes fresh adventurers from the packs, and {own[0]} is this campaign's own.")
    _spare_the_players(site, form)
    command = replace(command, party=party, companions=companions)
    site.open(solo_games.begin(table.library, command, site.seed, table.sitting().arena().rules))


def _carry_on_alone(site: Site, form: QueryDict) -> None:
    _spare_the_players(site, form)
    _open(site, form)


def _spare_the_players(site: Site, form: QueryDict) -> None:
    if site.sharing.addresses and not form.get("anyway"):
        raise Refused(f"Your players’ phones would be cut off until you came back to {site.table.title}.")


def _put_solo_away(site: Site, form: QueryDict) -> None:
    site.open(*shelf.locate(None))


# Each may return a word for the GM.
CHORES: dict[str, Callable[[Site, QueryDict], str | None]] = {
    "undo": lambda site, form: solo_games.undo(site.table),
    "redo": lambda site, form: site.table.redo(),
    "afresh": lambda site, form: site.table.decline_offer(),
    "new-campaign": _create,
    "open-campaign": _open,
    "rename-campaign": _rename,
    "delete-campaign": _delete,
    "undelete-campaign": _undelete,
    "back-up": _back_up,
    "play-alone": _play_alone,
    "carry-on-alone": _carry_on_alone,
    "put-solo-away": _put_solo_away,
    "share": lambda site, form: site.share(on=True),
    "stop-sharing": lambda site, form: site.share(on=False),
    "new-links": lambda site, form: site.table.reseat(site.table.seating.with_new_links()),
    "revoke": lambda site, form: site.table.reseat(site.table.seating.revoke(_text(form, "seat"))),
    "reassign": _reassign,
    "approve-character": lambda site, form: approve(site.table, _text(form, "owner"), _text(form, "seen")),
    "return-character": lambda site, form: send_back(site.table, _text(form, "owner")),
    "discard-character": lambda site, form: discard(site.table, _text(form, "owner")),
}


def download(body: bytes, title: str, suffix: str, kind: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=f"{slug(title)}{suffix}")
    return HttpResponse(body, content_type=kind, headers={"Content-Disposition": disposition})


@require_GET
def journal(request: HttpRequest) -> HttpResponse:
    """With `?for=players`, only what they heard."""
    site = site_of(request)
    with site.lock:
        table = site.table
        text = "".join(
            markdown(table.title, table.journal(heard=request.GET.get("for") == "players" or solo(table.state)))
        )
    return download(text.encode(), table.title, ".md", "text/markdown; charset=utf-8")


@require_GET
def backup(request: HttpRequest) -> HttpResponse:
    site = site_of(request)
    with TemporaryDirectory() as folder, site.lock:
        path = Path(folder) / "copy"
        try:
            site.table.back_up(path)
        except StorageError as error:
            return plainly(str(error), 507)
        return download(path.read_bytes(), site.table.title, shelf.SUFFIX, "application/vnd.sqlite3")


@require_GET
def code(request: HttpRequest, number: int) -> HttpResponse:
    """The invitation as a QR code, for one of the addresses where the table is shared."""
    invitations = links(site_of(request), "invitation")
    if number >= len(invitations):
        return plainly("The table is not shared there now. Invite players again for a new code.", 404)
    image = BytesIO()
    segno.make(invitations[number], error="m").save(image, kind="svg", scale=6, light="#fff")
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")
