"""strikerank export"""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from strikerank.api.creatures import open_library, sheet_of
from strikerank.cli.arguments import Json, Packs
from strikerank.cli.output import emit, say
from strikerank.errors import BadInput
from strikerank.formats.writers import WRITERS
from strikerank.model.names import find


def export(
    creature: str,
    /,
    *,
    to: Annotated[str, Parameter(metavar="FORMAT", help=f"One of {', '.join(WRITERS)}.")],
    out: Annotated[str, Parameter(metavar="FILE", help="The file to write. One that is there is replaced.")],
    pack: Packs = (),
    json: Json = False,
) -> None:
    """Write a creature to a file.

    ```
    strikerank export vasana --to toml --out vasana.toml
    ```

    Parameters
    ----------
    creature
        A name from `strikerank list creatures`, or a file: TOML, a stat block or a Foundry actor.
    """
    writer, library = WRITERS[find(to, WRITERS, "format")], open_library(pack)
    sheet = sheet_of(library, creature)
    body, left_out = writer.file(sheet, library.content), writer.left_out(sheet)
    try:
        Path(out).write_bytes(body)
    except OSError as error:
        raise BadInput(f"Cannot write '{out}': {error.strerror}.") from None
    if json:
        emit({"path": out, "left_out": left_out})
        return
    say(f"Wrote {sheet.name} to {out}.")
    for each in left_out:
        say(each, lead="Left out: ")
