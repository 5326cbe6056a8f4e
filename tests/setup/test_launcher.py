import re
import shutil
import subprocess
import sys

import pytest

from scripts.environment import ROOT

NAME = "Start strikerank.command"
NEW = f'exec "{sys.executable}" "$@"'
OLD = f'exec "{sys.executable}" -c "import sys; sys.version_info = (3, 9); $2"'


@pytest.fixture
def launch(tmp_path, program):
    """Run the launcher on a pretend Mac under tmp_path, out of sight of this machine's Pythons."""
    folder = tmp_path / "my games"
    folder.mkdir()
    text = re.sub(r" /(?=Library|opt|usr)", f' "{tmp_path}"/', (ROOT / NAME).read_text())
    (folder / NAME).write_text(text)
    (folder / "start.py").write_text("print('table')")
    program(tmp_path / "bin/uname", "echo Darwin")
    (tmp_path / "bin/dirname").symlink_to(shutil.which("dirname"))
    variables = {"PATH": f"{tmp_path}/bin:{tmp_path}/usr/bin"}
    return lambda: subprocess.run(["/bin/sh", folder / NAME], env=variables, input="\n", capture_output=True, text=True)


@pytest.mark.parametrize("old", [False, True])
def test_without_a_recent_python_it_says_where_to_get_one(launch, program, tmp_path, old):
    if old:
        program(tmp_path / "bin/python3", OLD)
    done = launch()
    assert done.returncode == 1
    assert "python.org/downloads" in done.stderr


@pytest.mark.parametrize(
    "place",
    [
        "bin/python3",
        "Library/Frameworks/Python.framework/Versions/3.13/bin/python3",
        "opt/homebrew/bin/python3.12",
        "usr/local/bin/python3",
    ],
)
def test_it_looks_past_an_old_python(launch, program, tmp_path, place):
    program(tmp_path / "bin/python3", OLD)
    program(tmp_path / place, NEW)
    done = launch()
    assert (done.returncode, done.stdout, done.stderr) == (0, "table\n", "")


def test_apples_stub_is_never_run(launch, program, tmp_path):
    program(tmp_path / "usr/bin/python3", f': > "{tmp_path}/dialog"')
    assert launch().returncode == 1
    assert not (tmp_path / "dialog").exists()


def test_the_window_stays_open_after_an_error(launch, program, tmp_path):
    program(tmp_path / "bin/python3", NEW)
    (tmp_path / "my games/start.py").write_text("raise SystemExit(2)")
    done = launch()
    assert done.returncode == 2
    assert "Press Return" in done.stderr
