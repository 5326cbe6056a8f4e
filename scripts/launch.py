"""What start.py does."""

import os
import signal
import subprocess

from scripts.environment import INTERRUPTED, Environment, SetupError, say


def main(arguments: list[str]) -> int:
    environment = Environment()
    try:
        environment.prepare(dev=False)
    except SetupError as error:
        say(str(error))
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED

    # -P: files in the user's current folder must not shadow modules.
    command = [str(environment.python), "-P", "-m", "strikerank", *arguments]
    if os.name != "nt":
        os.execve(command[0], command, environment.variables())
    # Windows has no true exec. Ctrl-C reaches strikerank too, so wait while it shuts down.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command, env=environment.variables())
