"""Who may come in. Every route needs the GM's cookie, unless it is marked open."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare

from strikerank.web.app import site_of

_OPEN = ("/gm/", "/alive")
_YEAR = 365 * 24 * 60 * 60
_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
View = Callable[[HttpRequest], HttpResponse]


def guard(respond: View) -> View:
    def guarded(request: HttpRequest) -> HttpResponse:
        request.get_host()  # refuses a foreign Host header
        site = site_of(request)
        known = constant_time_compare(request.COOKIES.get(site.cookie, ""), site.secret)
        response = respond(request) if known or request.path.startswith(_OPEN) else _refuse(request)
        response["Content-Security-Policy"] = _POLICY
        response["Cache-Control"] = "no-store"
        return response

    return guarded


def _refuse(request: HttpRequest) -> HttpResponse:
    return render(request, "locked.html", status=403)


def enter(request: HttpRequest, secret: str) -> HttpResponse:
    """The GM's link. The redirect takes the secret out of the address bar."""
    site = site_of(request)
    if not constant_time_compare(secret, site.secret):
        return _refuse(request)
    response = redirect("/")
    response.set_cookie(site.cookie, site.secret, max_age=_YEAR, httponly=True, samesite="Lax")
    return response


def alive(request: HttpRequest) -> HttpResponse:
    """Lets a second launch find this table."""
    return HttpResponse("strikerank", content_type="text/plain")
