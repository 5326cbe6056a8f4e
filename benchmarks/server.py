"""A real server process, shared on loopback only."""

import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.browser import Browser

SEED = 1


@dataclass(frozen=True)
class Server:
    pid: int
    gm: Browser
    start_seconds: float  # from starting the process until the GM has the whole page

    def megabytes(self) -> float:
        """The most memory that it has held. Without Linux's /proc, what it holds now."""
        status = Path(f"/proc/{self.pid}/status")
        if status.exists():
            kibibytes = re.findall(r"VmHWM:\s*(\d+)", status.read_text())[0]
        else:
            kibibytes = subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.pid)], text=True)
        return int(kibibytes) * 1024 / 1e6


@contextmanager
def serving(campaign: Path) -> Iterator[Server]:
    options = ["--no-browser", "--json", "--port=0", f"--seed={SEED}", "--share", "--address=127.0.0.1"]
    command = [sys.executable, "-m", "strikerank", "table", str(campaign), *options]
    variables = os.environ | {"STRIKERANK_HOME": str(campaign.parent)}
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=variables) as process:
        try:
            assert process.stdout
            gm = Browser(json.loads(process.stdout.readline())["url"])
            yield Server(process.pid, gm, time.perf_counter() - began)
        finally:
            process.kill()
