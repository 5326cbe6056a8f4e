"""Django, set up for one table."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

from django.conf import settings
from django.core.asgi import get_asgi_application
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest

from strikerank.campaign.table import Table

_HERE = Path(__file__).parent


@dataclass(frozen=True)
class Site:
    table: Table
    secret: str
    port: int

    @property
    def cookie(self) -> str:
        """Browsers share cookies between ports, so two tables need two names."""
        return f"strikerank-gm-{self.port}"


def site_of(request: HttpRequest) -> Site:
    return cast(Site, cast(ASGIRequest, request).scope["strikerank"])


def application(site: Site) -> Callable[..., Awaitable[None]]:
    settings.configure(
        SECRET_KEY=secrets.token_urlsafe(),
        ALLOWED_HOSTS=["127.0.0.1", "localhost"],
        ROOT_URLCONF="strikerank.web.urls",
        INSTALLED_APPS=["servestatic", "django.contrib.staticfiles", "django_htmx"],
        MIDDLEWARE=[
            "django.middleware.security.SecurityMiddleware",
            "servestatic.middleware.ServeStaticMiddleware",
            "strikerank.web.access.guard",
            "django.middleware.csrf.CsrfViewMiddleware",
        ],
        CSRF_COOKIE_NAME=f"strikerank-csrf-{site.port}",
        CSRF_COOKIE_HTTPONLY=True,
        TEMPLATES=[
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "DIRS": [_HERE / "templates"],
                "OPTIONS": {"builtins": ["django.templatetags.static", "strikerank.web.tags"]},
            }
        ],
        STATIC_URL="/static/",
        STATICFILES_DIRS=[_HERE / "static"],
        SERVESTATIC_USE_FINDERS=True,
        SERVESTATIC_ALLOW_ALL_ORIGINS=False,
        SERVESTATIC_MAX_AGE=0,
        DATA_UPLOAD_MAX_NUMBER_FIELDS=5000,
        USE_I18N=False,
        USE_TZ=False,
        TIME_ZONE=None,
        LOGGING={
            "version": 1,
            "disable_existing_loggers": False,
            "handlers": {"stderr": {"class": "logging.StreamHandler", "level": "ERROR"}},
            "loggers": {"django.request": {"handlers": ["stderr"]}},
        },
    )
    django = get_asgi_application()

    async def with_site(scope: Any, receive: Any, send: Any) -> None:
        scope["strikerank"] = site
        await django(scope, receive, send)

    return with_site
