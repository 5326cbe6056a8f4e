"""Serving a table, or finding the one that is already running."""

import http.client
import sys
import time
import webbrowser
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from threading import Thread
from typing import NamedTuple

from strikerank.campaign.opening_rules import as_asked, open_under
from strikerank.campaign.saving import backups
from strikerank.campaign.saving.home import gm_secret, home, recall
from strikerank.campaign.saving.saved_campaigns import FRESH_START, describe, locate
from strikerank.campaign.saving.scratch import sweep
from strikerank.campaign.saving.store import CampaignDamaged, CampaignInUse
from strikerank.campaign.table import GameTable
from strikerank.errors import BadInput
from strikerank.packs.library import Library
from strikerank.rules.editions import edition, with_needs
from strikerank.web.app import applications
from strikerank.web.public_address import read_public_address
from strikerank.web.sharing import LOOPBACK, check_address, listen_on_loopback, server_for
from strikerank.web.site import Damaged, Site, port_key, recovery_options
from strikerank.web.views.players import far_invitation, links

USUAL_PORT = 8712
_CHANGE_THERE = "Change its rules at the table, under Rules."
_PATIENCE = 3.0  # seconds to wait for a table that is still starting


class Opened(NamedTuple):
    link: str  # the GM's
    already_running: bool
    invitations: Sequence[str]  # for the local network
    far_invitation: str
    guest_port: int | None


def serve(
    campaign: str | None,
    *,
    port: int | None,
    browser: bool,
    seed: int | None,
    library: Library,
    announce: Callable[[Opened], None],
    share: bool = False,
    addresses: Sequence[str] = (),
    public_url: str | None = None,
    guest_port: int | None = None,
    rules: str | None = None,
    options: tuple[str, ...] = (),
) -> None:
    """Blocks until stopped. `announce` is called once the table can be reached."""
    public = None if public_url is None else read_public_address(public_url)
    for address in addresses:
        check_address(address)
    with_needs(options)  # a misspelling should leave no empty campaign behind
    if rules:
        edition(rules, options)
    path, title = locate(campaign)

    def show(port: int, site: Site | None = None) -> None:
        """With no site, it is another process's table."""
        link = f"http://{LOOPBACK}:{port}/gm/{gm_secret()}"
        if site:
            announce(Opened(link, False, links(site, "invitation"), far_invitation(site), site.hosting.guests.number))
        else:
            announce(Opened(link, True, (), "", None))
        if browser:
            # A text-mode browser would not return until it was closed.
            Thread(target=webbrowser.open, args=(link,), daemon=site is not None).start()

    sweep(home())
    damaged = None
    try:
        try:
            path = _copy_of_any_backup(path, library)
            table = GameTable(path, library, seed, title)
        except CampaignDamaged as error:
            # Backups are opened from a table, so an empty placeholder is opened.
            damaged = recovery_options(path)
            if damaged is None and campaign is not None:
                raise
            print(f"strikerank: {error} It has been left as it is.", file=sys.stderr, flush=True)
            damaged = damaged or Damaged(describe(path), readable=False, backup=None)
            path, title = locate(FRESH_START)
            table = GameTable(path, library, seed, title)
    except CampaignInUse:
        if (running := _running_port(path)) is None:
            raise
        if share or public:
            raise BadInput("That table is already running. Click Invite players in it.") from None
        if rules or options:
            raise BadInput(f"That table is already running. {_CHANGE_THERE}") from None
        show(running)
        return
    with ExitStack() as stack:
        stack.callback(table.close)
        # The last port used, so that open tabs carry on.
        listener = stack.enter_context(listen_on_loopback(port, _last_port(path) or USUAL_PORT, "--port"))
        open_under(table, as_asked(table, rules, options), f"{_CHANGE_THERE} Or name a new campaign.")
        site = Site(table, gm_secret(), listener.getsockname()[1], seed, damaged)
        stack.callback(site.close)
        stack.callback(site.hosting.sharing.stop)
        stack.callback(site.hosting.guests.close)
        site.hosting.sharing.application, site.hosting.guests.application = applications(site)
        site.hosting.sharing.chosen, site.hosting.guests.chosen = addresses, guest_port
        site.hosting.resume_sharing()
        if share:
            site.hosting.share()
        if public:
            site.hosting.share_afar(public)
        if site.hosting.guests.problem:
            print(f"strikerank: {site.hosting.guests.problem}", file=sys.stderr, flush=True)
        show(site.port, site)
        with suppress(KeyboardInterrupt):
            server_for(site.hosting.sharing.application).run([listener])


def _copy_of_any_backup(path: Path, library: Library) -> Path:
    return backups.restore(path, library) if path.is_file() and describe(path).backup else path


def _last_port(path: Path) -> int | None:
    note = recall(port_key(path))
    return int(note) if note.isdigit() else None


def _running_port(path: Path) -> int | None:
    deadline = time.monotonic() + _PATIENCE
    while time.monotonic() < deadline:
        if port := _last_port(path):
            connection = http.client.HTTPConnection(LOOPBACK, port, timeout=_PATIENCE)
            with closing(connection), suppress(OSError, http.client.HTTPException):
                connection.request("GET", "/alive")
                if connection.getresponse().read(100) == b"strikerank":
                    return port
        time.sleep(0.1)
    return None
