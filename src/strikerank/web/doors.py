"""Which port and address a request came to, and whether it may be answered there."""

from typing import cast

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest
from django.http.request import split_domain_port

from strikerank.web.guest_port import USUAL_GUEST_PORT
from strikerank.web.public_address import PublicAddress
from strikerank.web.sharing import LOOPBACK
from strikerank.web.site import site_of

AT_GUEST_PORT = "strikerank.guest"
_PROXY_HEADERS = ("forwarded", "via", "x-forwarded-", "x-real-ip", "cf-connecting-ip", "tailscale-")


def at_guest_port(request: HttpRequest) -> bool:
    return AT_GUEST_PORT in cast(ASGIRequest, request).scope


def _local_address(request: HttpRequest) -> str:
    return str(cast(ASGIRequest, request).scope["server"][0])


def at_gms_port(request: HttpRequest) -> bool:
    """Whether it came to the table's own port, at the address that only this computer can reach."""
    return _local_address(request) == LOOPBACK and not at_guest_port(request)


def _is_forwarded(request: HttpRequest) -> bool:
    # Left to itself nginx adds no header, but it speaks HTTP/1.0, as no browser does.
    old = cast(ASGIRequest, request).scope["http_version"] == "1.0"
    return old or any(name.lower().startswith(_PROXY_HEADERS) for name in request.headers)


def _other_port(request: HttpRequest) -> str:
    if number := site_of(request).hosting.guests.number:
        return f"Point the tunnel or proxy at the guest port, {number}."
    return (
        f"A tunnel or proxy goes to the guest port, usually {USUAL_GUEST_PORT}. "
        "The GM opens that under Players, A friend far away."
    )


def misdirected(request: HttpRequest, public: PublicAddress | None) -> tuple[str, int] | None:
    """Why the request is not answered where it came in, with the status to give. None if it is."""
    site, name = site_of(request), split_domain_port(request.headers.get("Host", ""))[0]
    if at_guest_port(request):
        if public is None:
            return "The tunnel works. The GM has yet to give its address, under Players.", 503
        if name != public.name:
            return (
                "This is not the address that the GM gave under Players. "
                "If it is, have the proxy pass on the Host header: in nginx, proxy_set_header Host $host;"
            ), 400
        return None
    if _is_forwarded(request):
        return f"This port answers no forwarded request. {_other_port(request)}", 403
    here = _local_address(request)
    names = (
        (LOOPBACK, "localhost")
        if here == LOOPBACK
        else [each for each in site.hosting.sharing.addresses if each == here]
    )
    return None if name in names else (f"The table is not shared at this address. {_other_port(request)}", 400)
