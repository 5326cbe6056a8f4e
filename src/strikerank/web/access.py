"""Who may come in. A route is the GM's unless its path says otherwise."""

from collections.abc import Callable
from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare

from strikerank.campaign.players.seats import Seat, digest_of
from strikerank.web.doors import at_gms_port, at_guest_port, misdirected
from strikerank.web.knocks import Knock
from strikerank.web.public_address import PublicAddress
from strikerank.web.responses import plain_text
from strikerank.web.site import Site, site_of

_YEAR = 365 * 24 * 60 * 60
_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
ANOTHER_CAMPAIGN = "That page was showing another campaign, so nothing was done."
View = Callable[[HttpRequest], HttpResponse]


def seat_of(request: HttpRequest) -> Seat | None:
    site = site_of(request)
    return site.table.seating.seat_of(request.COOKIES.get(site.guest_cookie("seat"), ""))


def has_link_token(request: HttpRequest, kind: str) -> bool:
    site = site_of(request)
    return _is_link_token(site, kind, request.COOKIES.get(site.guest_cookie(kind), ""))


def _is_link_token(site: Site, kind: str, token: str) -> bool:
    """After a restart, the last invitation is good only for asking the GM for a seat back."""
    of_use = kind != "invitation" or site.hosting.inviting or bool(site.table.seating.seated)
    return of_use and constant_time_compare(token, site.link_token(kind))


def is_invited(request: HttpRequest) -> bool:
    return site_of(request).hosting.inviting and has_link_token(request, "invitation")


def _is_making_a_character(request: HttpRequest) -> bool:
    """Whether this guest has begun one. They may finish it with no new invitation, since the GM must approve it."""
    site = site_of(request)
    owner = digest_of(request.COOKIES.get(site.guest_cookie("maker"), ""))
    return owner in site.table.drafts


def knock_of(request: HttpRequest) -> Knock | None:
    site = site_of(request)
    return site.hosting.knocks.find(digest_of(request.COOKIES.get(site.guest_cookie("seat"), "")))


def may_watch(request: HttpRequest) -> bool:
    """The shared screen's link needs nobody's approval, so it is no good from afar."""
    return seat_of(request) is not None or (has_link_token(request, "screen") and not at_guest_port(request))


def is_gm(request: HttpRequest) -> bool:
    """Whether it has the GM's cookie and is from this computer, so that the cookie never crosses the network."""
    site = site_of(request)
    return at_gms_port(request) and constant_time_compare(request.COOKIES.get(site.cookie, ""), site.secret)


def _allowed(request: HttpRequest) -> bool:
    near = not at_guest_port(request)
    match request.path.split("/")[1:]:
        case ["static", *_] | ["join", _]:
            return True  # the links check their own tokens
        case ["alive"] | ["gm" | "watch", _]:
            return near
        case ["join"]:
            return has_link_token(request, "invitation") or bool(seat_of(request) or knock_of(request))
        case ["knock"]:
            return knock_of(request) is not None
        case ["make", *_]:
            unseated = near and (is_invited(request) or _is_making_a_character(request))
            return unseated or seat_of(request) is not None
        case ["play", *_]:
            return seat_of(request) is not None
        case ["screen", *_]:
            return may_watch(request)
        case ["pictures", _] if request.method == "GET":
            return True  # the route checks who may see each one
    return is_gm(request)


def _answer(request: HttpRequest, respond: View) -> HttpResponse:
    if _allowed(request):
        return respond(request)
    # A phone's browser may remember only the bare address.
    if request.path == "/" and seat_of(request):
        return redirect("/play")
    return redirect("/join") if request.path in ("/", "/play") and knock_of(request) else refuse(request)


def _answer_from_afar(request: HttpRequest, respond: View, address: PublicAddress) -> HttpResponse:
    """Answers as if the request had come straight to the public address."""
    site, seat = site_of(request), seat_of(request)
    invited = has_link_token(request, "invitation") or knock_of(request) is not None
    following = _is_link_token(site, "invitation", request.path.removeprefix("/join/"))
    # Strangers share one allowance, so that they use up nobody else's.
    if not site.hosting.guests.requests.allows(seat.id if seat else "invited" if invited or following else "strangers"):
        return plain_text("That is too many requests. Wait a moment.", 429)
    if (seat or invited) and site.hosting.guests.reached is None:
        site.hosting.guests.reached = datetime.now()
        site.changed()
    request.META["HTTP_HOST"] = address.host  # a proxy may have dropped its port, which the origin has
    response = _answer(request, respond)
    for cookie in response.cookies.values():
        cookie["secure"] = request.is_secure()
    return response


def guard(respond: View) -> View:
    def guarded(request: HttpRequest) -> HttpResponse:
        address = site_of(request).hosting.guests.address
        if refusal := misdirected(request, address):
            response = plain_text(*refusal)
        elif address and at_guest_port(request):
            response = _answer_from_afar(request, respond, address)
        else:
            response = _answer(request, respond)
        response["Content-Security-Policy"] = _POLICY
        if not request.path.startswith("/static/"):
            response.setdefault("Cache-Control", "no-store")
        return response

    return guarded


def from_another_campaign(request: HttpRequest) -> bool:
    """Whether the page that sent this shows a campaign other than the open one."""
    campaign = site_of(request).table.seating.campaign
    return request.headers.get("Campaign", campaign) != campaign


def _campaign_closed(request: HttpRequest) -> bool:
    """Whether this phone's seat, or this screen's link, is for a campaign that is not open now."""
    kind = {"play": "seat", "screen": "screen"}.get(request.path.split("/")[1])
    if kind is None:
        return False
    held = [name for name in request.COOKIES if name.startswith(f"strikerank-{kind}-")]
    return from_another_campaign(request) or (bool(held) and site_of(request).guest_cookie(kind) not in held)


def refuse(request: HttpRequest) -> HttpResponse:
    player = request.path.split("/")[1] in ("play", "join", "make", "watch", "screen") or not at_gms_port(request)
    closed = _campaign_closed(request)
    context = {"player": player, "closed": closed, "far": at_guest_port(request)}
    response = render(request, "locked.html", context, status=403)
    if closed:
        response["Campaign-Closed"] = "true"
    return response


def grant(response: HttpResponse, cookie: str, token: str) -> HttpResponse:
    response.set_cookie(cookie, token, max_age=_YEAR, httponly=True, samesite="Lax")
    return response


def _link(request: HttpRequest, token: str, site: Site, kind: str, page: str) -> HttpResponse:
    """Each link sets a cookie and redirects, which takes its token out of the address bar."""
    if not _is_link_token(site, kind, token):
        return refuse(request)
    return grant(redirect(page), site.guest_cookie(kind), token)


def enter(request: HttpRequest, secret: str) -> HttpResponse:
    site = site_of(request)
    if not at_gms_port(request) or not constant_time_compare(secret, site.secret):
        return refuse(request)
    return grant(redirect("/"), site.cookie, site.secret)


def accept_invitation(request: HttpRequest, token: str) -> HttpResponse:
    """Lets a guest in to pick a seat. A phone that has one goes back to it, even by an old link."""
    return redirect("/play") if seat_of(request) else _link(request, token, site_of(request), "invitation", "/join")


def watch(request: HttpRequest, token: str) -> HttpResponse:
    return _link(request, token, site_of(request), "screen", "/screen")


def alive(request: HttpRequest) -> HttpResponse:
    """Lets a second launch find this table."""
    return HttpResponse("strikerank", content_type="text/plain")
