"""strikerank table, and plain strikerank."""

from dataclasses import dataclass
from typing import Annotated

from cyclopts import Parameter

from strikerank.cli.arguments import Json, Number, Options, Packs, Rules, Seed
from strikerank.cli.output import emit
from strikerank.errors import BadInput

_HIGHEST_PORT = 65535


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Flags:
    port: Annotated[Number, Parameter(help="The port to listen on, if the usual one will not do.")] = None
    share: Annotated[bool, Parameter(help="Open the table to phones on the local network.")] = False
    address: Annotated[
        tuple[str, ...],
        Parameter(help="Share at this address of the computer's, and not at every private one.", metavar="IP"),
    ] = ()
    no_browser: Annotated[bool, Parameter(help="Print the link without opening it.")] = False
    seed: Seed = None
    rules: Annotated[Rules, Parameter(help="The edition, for a new campaign.")] = None
    option: Annotated[
        Options, Parameter(help="A house rule from `strikerank list options`, for a new campaign. May be repeated.")
    ] = ()
    pack: Packs = ()
    json: Json = False


def table(campaign: str | None = None, /, *, flags: Flags | None = None) -> None:
    """Open the table in a browser.

    It prints the GM's link, and runs until Ctrl-C. Every step is saved at once.

    ```
    strikerank table
    strikerank table tuesday --port 8040 --no-browser
    strikerank table friday --rules rq3 --option two-winds
    ```

    Parameters
    ----------
    campaign
        The campaign to open or begin, by name or as a file. By default, the one last played.
    """
    given = flags or Flags()
    if given.port is not None and not 0 <= given.port <= _HIGHEST_PORT:
        raise BadInput(f"There is no port {given.port}: they go from 0 to {_HIGHEST_PORT}.")

    def announce(url: str, already_running: bool, invitations: list[str]) -> None:
        if given.json:
            emit({"url": url} | ({"join": invitations[0]} if invitations else {}))
        elif already_running:
            print(f"The table is already open at {url}", flush=True)
        else:
            players = "".join(f"Players join at {link}\n" for link in invitations)
            print(
                f"The table is open at {url}\n{players}Keep this window open while you play. Ctrl-C stops it.",
                flush=True,
            )

    # Every command loads this file, and only this one should wait for the engine and Django.
    from strikerank.api.creatures import open_library
    from strikerank.web.server import serve

    library = open_library(given.pack)
    serve(
        campaign,
        port=given.port,
        browser=not given.no_browser,
        seed=given.seed,
        library=library,
        announce=announce,
        share=given.share,
        addresses=given.address,
        rules=given.rules,
        options=given.option,
    )


def plain(*, flags: Flags | None = None) -> None:
    # It takes no campaign, or a mistyped command would begin one.
    table(flags=flags)
