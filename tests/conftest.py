import gc
import json
import os
import pickle
import subprocess
import sys
import tomllib
import zlib
from contextlib import ExitStack
from functools import cache
from importlib.resources import files
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import pytest
from hypothesis import HealthCheck, settings

from strikerank.cli import OBJECTS_BETWEEN_COLLECTIONS

# The same examples on every run, however slow the computer.
settings.register_profile("repeatable", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("repeatable")


gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


def pytest_collection_finish():
    """The collected tests last the whole run, so the garbage collector need not go through them again."""
    gc.freeze()


def pytest_configure(config):
    """No test, nor a process that it starts, may see the developer's own packs and campaigns."""
    folder, patch = TemporaryDirectory(prefix="strikerank-home-"), pytest.MonkeyPatch()
    patch.setenv("STRIKERANK_HOME", folder.name)
    config.add_cleanup(folder.cleanup)
    config.add_cleanup(patch.undo)


@pytest.fixture(scope="session", autouse=True)
def our_packs_parsed_once():
    """A test with a pack of its own loads ours again, and parsing their TOML is most of that. Each gets a copy."""
    ours = {path.read_text(encoding="utf-8-sig") for path in files("strikerank.packs").rglob("*.toml")}
    parse = tomllib.loads
    parsed = cache(lambda text: pickle.dumps(parse(text)))

    def loads(text, **options):
        return pickle.loads(parsed(text)) if text in ours and not options else parse(text, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tomllib, "loads", loads)
        yield


class Server:
    """The table as users start it, in a process and a data folder of its own. Its dice are always seeded."""

    def __init__(self, home, *arguments):
        self.home, self.arguments = home, arguments if "--seed" in arguments else (*arguments, "--seed", "1")
        self._errors = home / "stderr.txt"
        self.process = None

    def launch(self, *arguments, **options):
        command = [sys.executable, "-m", "strikerank", "table", *arguments, "--no-browser", "--json"]
        environment = os.environ | {"STRIKERANK_HOME": str(self.home)}
        return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True, **options)

    def start(self, *arguments):
        with self._errors.open("a") as errors:
            self.process = self.launch(*self.arguments, *arguments, stderr=errors)
        line = self.process.stdout.readline()
        assert line, self._errors.read_text()
        self.link = json.loads(line)["url"]
        self.port = urlsplit(self.link).port

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.communicate()
            self.process = None

    def __enter__(self):
        self.start("--port", "0")
        return self

    def __exit__(self, *_):
        self.kill()
        assert "Traceback" not in self._errors.read_text()


@pytest.fixture
def own_table(tmp_path):
    """Starts a table that nobody has used, for a test that will stop it or needs its own options."""
    with ExitStack() as stack:
        yield lambda *arguments: stack.enter_context(Server(tmp_path, *arguments))


@pytest.fixture(scope="session")
def shared_table(tmp_path_factory):
    """One for each test process, since a start takes a second. Each test opens a new campaign at it."""
    with Server(tmp_path_factory.mktemp("home")) as server:
        yield server


@pytest.fixture(scope="session")
def sharing_table(tmp_path_factory):
    """The same, for tests that invite players. It shares on loopback alone. A test that stops it starts it again."""
    with Server(tmp_path_factory.mktemp("home"), "--address", "127.0.0.1", "--guest-port", "0") as server:
        yield server


@pytest.fixture
def campaign_title(request):
    """The test's name, with a checksum since two titles must differ in more than their punctuation."""
    return f"{request.node.name[:60]} {zlib.crc32(request.node.nodeid.encode()):x}"
