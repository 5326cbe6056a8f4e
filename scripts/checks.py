"""What check.py does."""

import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts import chromium, network_tools
from scripts.environment import INTERRUPTED, Environment, SetupError, say

_IN_MEMORY = Path("/dev/shm")
_ROOM = 3 * 2**30  # bytes


def main(pytest_arguments: list[str]) -> int:
    environment = Environment()
    try:
        with ThreadPoolExecutor(1) as pool:
            prepared = pool.submit(environment.prepare, dev=True)
            browser = chromium.from_the_system()
            prepared.result()
        if browser is None:
            chromium.install_playwrights(environment.python)
        network_tools.obtain(environment.programs)
        return run(environment, browser, pytest_arguments)
    except SetupError as error:
        say(str(error))
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED


def _folder_in_memory() -> Path | None:
    """One with room for the tests' files, if there is any. Every step that they save would wait for a disk."""
    if not os.access(_IN_MEMORY, os.W_OK) or os.statvfs(_IN_MEMORY).f_flag & os.ST_NOEXEC:
        return None
    return _IN_MEMORY if shutil.disk_usage(_IN_MEMORY).free > _ROOM else None


def run(environment: Environment, browser: str | None, pytest_arguments: list[str]) -> int:
    variables = environment.variables()
    variables["PATH"] = f"{environment.programs}{os.pathsep}{variables.get('PATH', os.defpath)}"
    variables.setdefault("PYTHONHASHSEED", "0")  # so that a failure repeats
    variables.pop(chromium.VARIABLE, None)
    if browser:
        variables[chromium.VARIABLE] = browser

    def attempt(step: list[str], output: int | None = subprocess.PIPE) -> tuple[bool, str]:
        """Whether the step passed, and what it printed if that was not shown as it ran."""
        command = [str(environment.program(step[0])), *step[1:]]
        try:
            done = subprocess.run(command, cwd=environment.root, env=variables, stdout=output, stderr=subprocess.STDOUT)
        except OSError as error:
            return False, f"{error}\nDelete {environment.folder} to have it made afresh.\n"
        return done.returncode == 0, (done.stdout or b"").decode(errors="replace")

    # The slowest come first, so that the rest run beside them.
    steps = [["mypy"]]
    # Whoever picks tests wants them soon, and may be offline.
    if not pytest_arguments:
        steps.append(["python", "-m", "scripts.installed"])
    steps += [["ruff", "check", "."], ["ruff", "format", "--check", "."], ["lint-imports"]]
    steps.append(["python", "-m", "scripts.format_pages", "--check"])
    failed = []

    def report(step: list[str], passed: bool, printed: str) -> None:
        print(printed, end="", flush=True)
        if not passed:
            failed.append(" ".join(step))

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = pool.map(attempt, steps)
        for step in steps:
            say(f"\n== {' '.join(step)}")
            report(step, *next(results))
    tests = ["pytest", "-n", "auto", *pytest_arguments]
    say(f"\n== {' '.join(tests)}")
    with TemporaryDirectory(prefix="strikerank-", dir=_folder_in_memory(), ignore_cleanup_errors=True) as scratch:
        variables["TMPDIR"] = scratch
        report(tests, *attempt(tests, output=None))

    if pytest_arguments:
        say("\nThe wheel was not checked: that is done when check.py has no arguments.")
    say(f"\nFAILED: {'; '.join(failed)}" if failed else "\nAll checks passed.")
    return 1 if failed else 0
