"""The set-up behind start.py and check.py. It runs before any install, so: standard library only."""

import sys

# Runs before an old Python meets syntax that it cannot parse, so no f-strings here.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "strikerank needs Python 3.11 or later, and this is Python " + sys.version.split()[0] + ".\n"
        "Get it from https://www.python.org/downloads/ and start again."
    )
