"""Serving a table on this computer alone, or finding the one that is already running."""

import errno
import hashlib
import http.client
import socket
import time
import webbrowser
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from threading import Thread

import uvicorn

from strikerank.campaign.home import campaign_path, gm_secret, recall, remember
from strikerank.campaign.store import CampaignInUse
from strikerank.campaign.table import Table
from strikerank.errors import BadInput
from strikerank.packs.library import Library
from strikerank.web.app import Site, application

HOST = "127.0.0.1"
USUAL_PORT = 8712
_PATIENCE = 3.0  # seconds to wait for a table that is still starting


def serve(
    campaign: str | None,
    *,
    port: int | None,
    browser: bool,
    seed: int | None,
    library: Library,
    announce: Callable[[str, bool], None],
) -> None:
    """Blocks until stopped. `announce` gets the GM's link, and whether the table was running already."""
    if port is not None and not 0 <= port <= 65535:
        raise BadInput(f"A port is a number from 0 to 65535, not {port}.")
    path = campaign_path(campaign)

    def show(port: int, running: bool) -> None:
        link = f"http://{HOST}:{port}/gm/{gm_secret()}"
        announce(link, running)
        if browser:
            # A text-mode browser would not return until it was closed.
            Thread(target=webbrowser.open, args=(link,), daemon=not running).start()

    try:
        table = Table(path, library, seed)
    except CampaignInUse:
        if (running := _running_port(path)) is None:
            raise
        show(running, True)
        return
    with closing(table), _listen(port, _last_port(path)) as listener:
        port = listener.getsockname()[1]
        remember(_port_note(path), str(port))
        site = application(Site(table, gm_secret(), port))
        # Without a limit, Ctrl-C would wait for every open connection.
        config = uvicorn.Config(site, log_level="warning", lifespan="off", timeout_graceful_shutdown=1, ws="none")
        show(port, False)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _port_note(path: Path) -> str:
    return f"port-{hashlib.sha256(bytes(path)).hexdigest()[:16]}"


def _last_port(path: Path) -> int | None:
    note = recall(_port_note(path))
    return int(note) if note.isdigit() else None


def _listen(wanted: int | None, last: int | None) -> socket.socket:
    """The port asked for. Otherwise the last one used, so that open tabs carry on, or any that is free."""
    for port in [wanted] if wanted is not None else [last or USUAL_PORT, 0]:
        try:
            return socket.create_server((HOST, port))
        except OSError as error:
            cause = "is already in use" if error.errno == errno.EADDRINUSE else f"cannot be used: {error.strerror}"
    raise BadInput(f"Port {port} {cause}. Choose another with --port, or leave --port out.")


def _running_port(path: Path) -> int | None:
    deadline = time.monotonic() + _PATIENCE
    while time.monotonic() < deadline:
        if port := _last_port(path):
            connection = http.client.HTTPConnection(HOST, port, timeout=_PATIENCE)
            with closing(connection), suppress(OSError, http.client.HTTPException):
                connection.request("GET", "/alive")
                if connection.getresponse().read(100) == b"strikerank":
                    return port
        time.sleep(0.1)
    return None
