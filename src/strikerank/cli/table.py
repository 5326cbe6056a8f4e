"""strikerank table, and plain strikerank."""

from dataclasses import dataclass
from typing import Annotated

from cyclopts import Parameter

from strikerank.cli.arguments import Json, Number, Packs, Seed
from strikerank.cli.output import emit
from strikerank.errors import BadInput

_HIGHEST_PORT = 65535


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Flags:
    port: Annotated[Number, Parameter(help="The port to listen on, if the usual one will not do.")] = None
    no_browser: Annotated[bool, Parameter(help="Print the link without opening it.")] = False
    seed: Seed = None
    pack: Packs = ()
    json: Json = False


def table(campaign: str | None = None, /, *, flags: Flags | None = None) -> None:
    """Open the table in a browser.

    It prints the GM's link, and runs until Ctrl-C. Every step is saved at once.

    ```
    strikerank table
    strikerank table tuesday --port 8040 --no-browser
    ```

    Parameters
    ----------
    campaign
        The campaign to open or begin.
    """
    given = flags or Flags()
    if given.port is not None and not 0 <= given.port <= _HIGHEST_PORT:
        raise BadInput(f"There is no port {given.port}: they go from 0 to {_HIGHEST_PORT}.")

    def announce(url: str, already_running: bool) -> None:
        if given.json:
            emit({"url": url})
        elif already_running:
            print(f"The table is already open at {url}", flush=True)
        else:
            print(f"The table is open at {url}\nKeep this window open while you play. Ctrl-C stops it.", flush=True)

    # Every command loads this file, and only this one should wait for the engine and Django.
    from strikerank.api.creatures import open_library
    from strikerank.web.server import serve

    library = open_library(given.pack)
    serve(campaign, port=given.port, browser=not given.no_browser, seed=given.seed, library=library, announce=announce)


def plain(*, flags: Flags | None = None) -> None:
    # It takes no campaign, or a mistyped command would begin one.
    table(flags=flags)
