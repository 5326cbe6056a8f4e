"""Django, set up for one table."""

import os
import secrets
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.asgi import get_asgi_application
from django.http import parse_cookie
from django.utils.crypto import constant_time_compare

from strikerank.campaign import note_files, pictures
from strikerank.formats import importing
from strikerank.formats.maps import universal_vtt
from strikerank.web.chunked_bodies import unchunked
from strikerank.web.doors import AT_GUEST_PORT
from strikerank.web.site import Site
from strikerank.web.uploads import LONGEST_SIDES

_HERE = Path(__file__).parent
Application = Callable[..., Awaitable[None]]

MAX_REQUEST_BYTES = 1_000_000
MAX_BACKUP_BYTES = 1_000_000_000
# A form may spell each byte of a pasted file as three.
MAX_PASTE_BYTES = 3 * importing.MAX_BYTES + MAX_REQUEST_BYTES
_LARGE = {"/do/restore": MAX_BACKUP_BYTES, "/do/import-creatures": MAX_PASTE_BYTES, "/preview": MAX_PASTE_BYTES}
MAX_PICTURE_BYTES = pictures.MAX_BYTES + MAX_REQUEST_BYTES
_LARGE |= {f"/do/{name}": MAX_PICTURE_BYTES for name in LONGEST_SIDES}
_LARGE["/do/import-map"] = universal_vtt.MAX_BYTES + MAX_REQUEST_BYTES
_LARGE |= {"/note/open": note_files.MAX_BYTES + MAX_REQUEST_BYTES}
_LARGE |= dict.fromkeys(("/note/preview", "/note/complete"), MAX_PASTE_BYTES)
_LARGE |= dict.fromkeys(("/pack/preview", "/do/import-library"), MAX_PASTE_BYTES)
_OWN_PORTRAIT = "/play/do/set-portrait"


def _most_bytes(site: Site, path: str, cookies: bytes, *, far: bool) -> int:
    """The limit on a request's body. Only the GM may send something as large as a campaign or an actor."""
    if path == _OWN_PORTRAIT:
        token = parse_cookie(cookies.decode("latin-1")).get(site.guest_cookie("seat"), "")
        return MAX_PICTURE_BYTES if site.table.seating.seat_of(token) else MAX_REQUEST_BYTES
    if far or path not in _LARGE:
        return MAX_REQUEST_BYTES
    secret = parse_cookie(cookies.decode("latin-1")).get(site.cookie, "")
    return _LARGE[path] if constant_time_compare(secret, site.secret) else MAX_REQUEST_BYTES


def _logging() -> dict[str, object]:
    """Errors go to stderr. An undefined name in a template renders blank, and is logged only if the tests ask."""
    handlers = {"stderr": {"class": "logging.StreamHandler", "level": "ERROR"}}
    loggers: dict[str, object] = {"django.request": {"handlers": ["stderr"]}}
    if path := os.environ.get("STRIKERANK_TEMPLATE_LOG"):
        handlers["file"] = {"class": "logging.FileHandler", "filename": path, "encoding": "utf-8"}
        loggers["django.template"] = {"handlers": ["file"], "level": "DEBUG"}
    return {"version": 1, "disable_existing_loggers": False, "handlers": handlers, "loggers": loggers}


def applications(site: Site) -> tuple[Application, Application]:
    """One for the table's own port, and one for the guest port."""
    settings.configure(
        SECRET_KEY=secrets.token_urlsafe(),
        ALLOWED_HOSTS=["*"],  # the guard checks, as the list changes while the server runs
        ROOT_URLCONF="strikerank.web.urls",
        INSTALLED_APPS=["servestatic", "django.contrib.staticfiles", "django_htmx"],
        MIDDLEWARE=[
            "django.middleware.security.SecurityMiddleware",
            "strikerank.web.access.guard",
            "strikerank.web.error_pages.as_pages",
            "servestatic.middleware.ServeStaticMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
        ],
        CSRF_COOKIE_NAME=f"strikerank-csrf-{site.port}",
        CSRF_COOKIE_HTTPONLY=True,
        CSRF_FAILURE_VIEW="strikerank.web.error_pages.expired",
        TEMPLATES=[
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "DIRS": [_HERE / "templates"],
                "OPTIONS": {
                    "loaders": [
                        ("django.template.loaders.cached.Loader", ["strikerank.web.template_loader.UnindentingLoader"])
                    ],
                    "builtins": [
                        "django.templatetags.static",
                        "strikerank.web.bundles",
                        "strikerank.web.tags",
                        "strikerank.web.picture_tags",
                        "strikerank.web.map_tags",
                    ],
                    "context_processors": ["strikerank.web.places.context"],
                },
            }
        ],
        STATIC_URL="/static/",
        STATICFILES_DIRS=[_HERE / "static"],
        SERVESTATIC_USE_FINDERS=True,
        SERVESTATIC_ALLOW_ALL_ORIGINS=False,
        SERVESTATIC_MAX_AGE=0,
        DATA_UPLOAD_MAX_MEMORY_SIZE=MAX_PASTE_BYTES,
        FILE_UPLOAD_HANDLERS=["strikerank.web.downloads.UnnamedUpload"],
        DATA_UPLOAD_MAX_NUMBER_FIELDS=5000,
        USE_I18N=False,
        USE_TZ=False,
        TIME_ZONE=None,
        LOGGING=_logging(),
    )
    django = get_asgi_application()

    async def own_port(scope: Any, receive: Any, send: Any) -> None:
        scope["strikerank"] = site
        headers = dict(scope["headers"])
        # Django reads a whole body before anyone has been let in.
        most = _most_bytes(site, scope["path"], headers.get(b"cookie", b""), far=AT_GUEST_PORT in scope)
        chunked = b"transfer-encoding" in headers
        if chunked and AT_GUEST_PORT in scope:  # as Caddy forwards a body
            receive = await unchunked(scope, receive, most)
        elif chunked or int(headers.get(b"content-length", 0)) > most:
            receive = None
        if receive is None:
            await send({"type": "http.response.start", "status": 413, "headers": [(b"connection", b"close")]})
            await send({"type": "http.response.body", "body": f"The most is {most:,} bytes.".encode()})
            return
        await django(scope, receive, send)

    async def guest_port(scope: Any, receive: Any, send: Any) -> None:
        address = site.hosting.guests.address
        await own_port(scope | {AT_GUEST_PORT: True, "scheme": address.scheme if address else "http"}, receive, send)

    return own_port, guest_port
