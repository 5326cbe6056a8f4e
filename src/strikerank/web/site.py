"""What the server is serving: the open campaign, and who is listening."""

import hashlib
import secrets
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, suppress
from copy import copy
from pathlib import Path
from threading import RLock
from typing import Any, NamedTuple, TypeVar, cast

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest

from strikerank.campaign.adventuring import solo
from strikerank.campaign.players.seats import sign
from strikerank.campaign.saving import saved_campaigns
from strikerank.campaign.saving.backups import AutomaticBackups
from strikerank.campaign.saving.home import remember
from strikerank.campaign.saving.salvage import can_be_salvaged
from strikerank.campaign.saving.store import CampaignDamaged, StorageError
from strikerank.campaign.table import GameTable
from strikerank.errors import BadInput
from strikerank.model.content import Term
from strikerank.odds.background import OddsJob
from strikerank.rules.editions.glossary import glossary
from strikerank.web.hosting import Hosting
from strikerank.web.rate_limit import RateLimit
from strikerank.web.receipts import Receipts
from strikerank.web.roll_requests import RollRequest

# Far more than any thumb can tap.
BURST, BURST_SECONDS = 200, 10
_T = TypeVar("_T")


def port_key(path: Path) -> str:
    return f"port-{hashlib.sha256(bytes(path)).hexdigest()[:16]}"


class Damaged(NamedTuple):
    """A campaign that would not open, and what can be had in its place."""

    campaign: saved_campaigns.CampaignFile
    readable: bool
    backup: saved_campaigns.CampaignFile | None


def recovery_options(path: Path) -> Damaged | None:
    """What can be opened in place of a damaged campaign, if anything."""
    found = Damaged(
        saved_campaigns.describe(path), can_be_salvaged(path), next(iter(saved_campaigns.backups_of(path)), None)
    )
    return found if found.readable or found.backup else None


class Site:
    def __init__(
        self, table: GameTable, secret: str, port: int, seed: int | None = None, damaged: Damaged | None = None
    ) -> None:
        """If the campaign that was asked for is `damaged`, the table is an empty placeholder."""
        self.secret, self.port, self.seed = secret, port, seed
        self.hosting = Hosting(port, lambda: self.table, self.changed)
        self.lock = RLock()  # held while a request works, so that the campaign cannot change under it
        self.listeners: set[Callable[[], None]] = set()
        self.listening: Counter[str] = Counter()  # open event streams and polls, by seat
        self.connected: Counter[str] = Counter()  # the same, and polls that have only just ended
        self._cache: dict[str, Any] = {}
        self.odds_job: OddsJob | None = None  # the odds last asked for
        self.receipts = Receipts()
        self._boot, self._version = secrets.token_hex(4), 0
        self._requests = RateLimit(BURST, BURST_SECONDS)
        self.roll_requests: dict[str, RollRequest] = {}  # by seat, or for the GM
        self.damaged, self.is_placeholder = damaged, damaged is not None
        self._remember(table, is_placeholder=self.is_placeholder)
        self._attach(table)

    def _remember(self, table: GameTable, *, is_placeholder: bool) -> None:
        remember(port_key(table.path), str(self.port))
        saved_campaigns.note_title(table.path, table.title)  # an open file cannot be asked for it
        # The next start is for the GM's own campaign, whatever was played alone since.
        if not solo(table.state) and not is_placeholder:
            remember("last-campaign", str(table.path))

    def _attach(self, table: GameTable) -> None:
        self.table, self.backups = table, AutomaticBackups(table)
        table.listeners.append(self._on_change)

    def _on_change(self) -> None:
        if self.is_placeholder and self.table.status.commands:
            self.is_placeholder = False
            with suppress(StorageError):
                self._remember(self.table, is_placeholder=False)
        self.changed()

    def close(self) -> None:
        """Close the campaign, with a last backup. A placeholder that was never used is removed."""
        self.backups.close()
        unused = self.is_placeholder and not self.table.status.commands and not self.table.drafts
        self.table.close()
        if unused:
            with suppress(OSError):
                self.table.path.unlink()

    @property
    def stamp(self) -> str:
        """Changes whenever the GM's page would."""
        return f"{self._boot}-{self._version}"

    @property
    def terms(self) -> dict[str, Term]:
        """The glossary of the campaign's edition."""
        state = self.table.state
        return glossary(self.table.library.content.under(state.rules).terms, state.options)

    def showing(self, table: GameTable) -> "Site":
        """A copy with another table, for rendering pages. It shares no cache with the players' pages."""
        other = copy(self)
        other.table, other._cache = table, {}
        return other

    def cached(self, key: str, build: Callable[[], _T]) -> _T:
        """What `build` returns, kept until the next change."""
        if key not in self._cache:
            self._cache[key] = build()
        return cast(_T, self._cache[key])

    def changed(self) -> None:
        """Tells every open page that it may be out of date."""
        with self.lock:
            self._version += 1
            self._cache = {}
            for listener in list(self.listeners):
                listener()

    def open(self, path: Path, title: str = "", *, new: bool = False) -> None:
        """Opens another campaign. If that fails, this one stays, and a file that is `new` for the purpose goes."""
        if path == self.table.path:
            return
        with ExitStack() as undo:
            if new:
                undo.callback(path.unlink, missing_ok=True)
            try:
                table = GameTable(path, self.table.packs, self.seed, title)
            except CampaignDamaged:
                self.damaged = self.damaged if new else recovery_options(path)
                raise
            undo.callback(table.close)
            self._remember(table, is_placeholder=False)
            undo.pop_all()
        self.close()
        self.damaged, self.is_placeholder, self.roll_requests = None, False, {}
        self._attach(table)
        if self.odds_job:
            self.odds_job.cancel()
        self.odds_job = None
        self.hosting.resume_sharing()
        self.changed()

    def limit_rate(self, seat: str) -> None:
        if not self._requests.allows(seat):
            raise BadInput(f"That is more than {BURST} requests in {BURST_SECONDS} seconds. Wait a moment.")

    @property
    def cookie(self) -> str:
        """The name of the GM's cookie. Browsers share cookies between ports, so two tables need two names."""
        return f"strikerank-gm-{self.port}"

    def guest_cookie(self, kind: str) -> str:
        return f"strikerank-{kind}-{self.table.seating.campaign}"

    def link_token(self, kind: str) -> str:
        """The token in the invitation's link, or the shared screen's."""
        return sign(self.secret, kind, getattr(self.table.seating, kind))


def site_of(request: HttpRequest) -> Site:
    return cast(Site, cast(ASGIRequest, request).scope["strikerank"])
