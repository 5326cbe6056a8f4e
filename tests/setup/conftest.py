import sys
from pathlib import Path

import pytest

# The set-up code is not part of the installed package.
sys.path.insert(0, str(Path(__file__).parents[2]))


@pytest.fixture
def program():
    """Make a stand-in program from a line of shell."""
    if sys.platform == "win32":
        pytest.skip("the stand-in programs need sh")

    def make(path, body):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"#!/bin/sh\n{body}\n")
        path.chmod(0o755)
        return path

    return make
