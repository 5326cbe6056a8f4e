"""Get a Chromium for the browser tests."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from scripts.environment import SetupError, capture, say

VARIABLE = "STRIKERANK_CHROMIUM"


def obtain(python: Path) -> str | None:
    """Return Chromium's path, or None for Playwright's own."""
    if chosen := os.environ.get(VARIABLE):
        if path := _working(chosen):
            return path
        raise SetupError(f"{VARIABLE} is set to {chosen}, which does not run.")
    if path := _on_path():
        return path
    if _install_from_apt() and (path := _on_path()):
        return path
    say("Getting Playwright's Chromium...")
    if _run(python, "-m", "playwright", "install", "chromium"):
        return None
    raise SetupError(
        "FAILED: the browser tests need Chromium, and none could be found or installed.\n"
        f"Put chromium on PATH, or set {VARIABLE} to the path of a Chromium or Chrome, and try again."
    )


def _on_path() -> str | None:
    return _working("chromium") or _working("chromium-browser")


def _working(name: str) -> str | None:
    path = shutil.which(name)
    # Ubuntu's may be a stub that only asks for a snap. On Windows, --version opens a window.
    if path and (os.name == "nt" or capture(path, "--version")[0]):
        return str(Path(path).absolute())
    return None


def _install_from_apt() -> bool:
    if sys.platform == "win32" or not shutil.which("apt-get"):
        return False
    apt = ["apt-get", "-qq"]
    if os.geteuid() != 0:
        if not shutil.which("sudo"):
            return False
        # With nobody there to type a password, fail at once.
        apt = ["sudo", *apt] if os.isatty(0) else ["sudo", "-n", *apt]
    say("Installing Chromium with apt-get...")
    # One unreachable source fails the update, yet the install may still work.
    _run(*apt, "update")
    return _run(*apt, "install", "-y", "--no-install-recommends", "chromium")


def _run(*command: str | Path) -> bool:
    return subprocess.call(command, stdout=2) == 0
