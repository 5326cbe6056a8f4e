"""Taking a seat, asking for one, and the GM's answer."""

import secrets

from django.http import HttpRequest, HttpResponse, QueryDict
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_http_methods

from strikerank.campaign.commands.command import Stale
from strikerank.campaign.players.drafts import CharacterDraft
from strikerank.campaign.players.lost_builds import give_back
from strikerank.campaign.players.seats import digest_of, sign
from strikerank.errors import BadInput, StrikerankError
from strikerank.web.access import grant, has_link_token, knock_of, refuse, seat_of
from strikerank.web.doors import at_guest_port
from strikerank.web.player_state import player_state, seat_offers
from strikerank.web.routes.players import message_for_players
from strikerank.web.site import Site, site_of
from strikerank.web.views.phone import SeatOffer
from strikerank.web.views.players import knocks

# For a guest who asks for no adventurer: the name of each choice, its page, and its words.
_MAKING = [
    ("make", "/make", "Make my own", "A new adventurer, here on your phone."),
    ("paper", "/make/paper", "Type in my sheet", "An adventurer that you have on paper."),
]
_FROM_AFAR = [*_MAKING, ("screen", "/screen", "Only watch", "The whole table, as players see it.")]
_PAGES = {name: page for name, page, *_ in _FROM_AFAR}
_NOT_LET_IN = "The GM has not let you in. You may ask again."


@require_http_methods(["GET", "POST"])
def join(request: HttpRequest) -> HttpResponse:
    site, problem = site_of(request), ""
    with site.lock:
        if seat_of(request):
            response = redirect(_PAGES.get(request.GET.get("then", ""), "/play"))
            response.delete_cookie(site.guest_cookie("invitation"))
            return response
        knock = knock_of(request)
        if knock and "withdraw" in request.POST:
            site.hosting.knocks.remove(knock.digest)
            site.changed()
            return redirect("/join")
        if knock and request.method == "GET":
            return render(request, "phone/waiting.html", {"number": knock.number})
        if not has_link_token(request, "invitation"):
            return refuse(request)
        if request.method == "POST" and "withdraw" not in request.POST:
            try:
                return _pick(request)
            except StrikerankError as error:
                problem = message_for_players(error)
        elif "then" in request.GET or "withdraw" in request.POST:
            problem = _NOT_LET_IN
        offered, inviting = _offers(site), site.hosting.inviting
    context = {"adventurers": offered, "full": all(each.taken for each in offered), "problem": problem}
    far = at_guest_port(request)
    other_ways = (_FROM_AFAR if far else _MAKING) if inviting else []
    context |= {"once": secrets.token_hex(16), "far": far, "inviting": inviting, "other_ways": other_ways}
    return render(request, "phone/join.html", context)


def _offers(site: Site) -> list[SeatOffer]:
    """Until the GM invites, only the seats that can be asked for again."""
    return [each for each in seat_offers(site) if site.hosting.inviting or each.taken]


def _pick(request: HttpRequest) -> HttpResponse:
    """Seats a guest in the room at once, if the adventurer is free. Anyone else asks the GM."""
    site, form, far = site_of(request), request.POST, at_guest_port(request)
    seating, then = site.table.seating, form.get("then", "") if far and site.hosting.inviting else ""
    # The same form gets the same token, since a second tap drops the first answer's cookie.
    token = sign(site.secret, "seat", seating.invitation, form.get("once") or secrets.token_hex(16))
    if seating.seat_of(token) is None:
        creature = "" if then in _PAGES else _picked(site, form)
        if (earlier := knock_of(request)) and earlier.digest != digest_of(token):
            site.hosting.knocks.remove(earlier.digest)
        if far or creature in seating.seated:
            site.hosting.knocks.add(digest_of(token), creature, far=far)
            site.changed()
            return grant(redirect(f"/join?then={then if then in _PAGES else 'play'}"), site.guest_cookie("seat"), token)
        site.hosting.knocks.remove(digest_of(token))
        site.table.reseat(seating.take(creature, token)[0])
    response = grant(redirect("/play"), site.guest_cookie("seat"), token)
    response.delete_cookie(site.guest_cookie("invitation"))
    return response


def _picked(site: Site, form: QueryDict) -> str:
    """The real id of the adventurer that was tapped: as `creature` if it was shown free, or as `back` if taken."""
    alias = str(form.get("back") or form.get("creature", ""))
    offer = next((each for each in _offers(site) if each.id == alias), None)
    if offer is None:
        raise BadInput("That adventurer is no longer on offer.")
    if offer.taken and not form.get("back"):
        raise BadInput("Someone else has just taken that adventurer.")
    return player_state(site).view.real_ids[alias]


@require_GET
def waiting_guests(request: HttpRequest) -> HttpResponse:
    site = site_of(request)
    with site.lock:
        waiting = knocks(site)
    response = render(request, "shell/knocks.html", {"knocks": waiting})
    response["X-CSRFToken"] = get_token(request)  # for its buttons
    return response


def let_in(site: Site, form: QueryDict) -> None:
    """Gives a waiting guest the seat that they asked for. If it was taken, the phone that had it loses it.

    One who asked for no adventurer may be given back the half-made `build` of that owner.
    """
    table, knock = site.table, site.hosting.knocks.find(str(form.get("guest", "")))
    if knock is None:
        raise Stale("That guest is no longer waiting.")
    seat = table.seating.seat_with(knock.creature)
    if (seat.digest if seat else "") != form.get("replacing", ""):
        raise Stale("That seat has changed hands since, so nothing was done.")
    with table.all_or_nothing():
        if seat is None:
            offered = {player_state(site).view.real_ids[each.id] for each in seat_offers(site)}
            table.reseat(table.seating.give(knock.creature if knock.creature in offered else "", knock.digest))
            if owner := str(form.get("build", "")):
                give_back(table, table.seating.held_by(knock.digest), owner)
        else:
            draft = table.drafts.get(seat.digest, CharacterDraft())
            table.save_draft(seat.digest, CharacterDraft())
            table.save_draft(knock.digest, draft)
            table.reseat(table.seating.moved(seat.id, knock.digest))
    site.hosting.knocks.remove(knock.digest)
    site.changed()


def turn_away(site: Site, form: QueryDict) -> None:
    site.hosting.knocks.remove(str(form.get("guest", "")))
    site.changed()
