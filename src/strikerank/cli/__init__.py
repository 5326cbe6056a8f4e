"""The command line: read input, call the API, render."""

import errno
import gc
import os
import sys
from collections.abc import Sequence

from strikerank.cli.output import complain, forgive_encoding
from strikerank.errors import StrikerankError

WRONG_INPUT = 2
INTERRUPTED = 130
OBJECTS_BETWEEN_COLLECTIONS = 20_000  # at Python's own figure, collecting garbage is a sixth of a start


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit code."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    try:
        forgive_encoding()
        # Imported here so that Ctrl-C is quiet even while it loads.
        from strikerank.cli.app import run

        run(sys.argv[1:] if arguments is None else arguments)
        print(end="", flush=True)
    except StrikerankError as error:
        complain(str(error))
        return WRONG_INPUT
    except SystemExit as verdict:
        return int(verdict.code or 0)
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if not _closed_pipe(error):
            raise
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return 0


def _closed_pipe(error: OSError) -> bool:
    """Whether the error is from a closed pipe. Windows calls writing to one an invalid argument."""
    invalid = error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or (os.name == "nt" and invalid)
