"""The check of the installed package must be able to fail."""

import subprocess
import sys
import zipfile

import pytest

from scripts.installed import GUARD, Fault, compare


@pytest.mark.parametrize(
    ("held", "fault"),
    [
        (["strikerank/app.py"], r"lacks \['strikerank/base.css'\]"),
        (["strikerank/app.py", "strikerank/base.css", "tests/test_app.py"], r"not hold \['tests/test_app.py'\]"),
    ],
)
def test_a_wheel_must_hold_the_package_and_no_more(tmp_path, held, fault):
    (tmp_path / "strikerank").mkdir()
    for name in ("app.py", "base.css", "app.pyc", ".DS_Store"):
        (tmp_path / "strikerank" / name).touch()
    with zipfile.ZipFile(tmp_path / "wheel", "w") as wheel:
        for name in (*held, "strikerank-1.dist-info/RECORD"):
            wheel.writestr(name, "")
    with pytest.raises(Fault, match=fault):
        compare(tmp_path / "wheel", tmp_path)


@pytest.mark.parametrize(
    ("event", "allowed"),
    [
        ("'socket.connect', None, ('127.0.0.1', 80)", True),
        ("'socket.connect', None, ('127.0.0.2', 80)", False),
        ("'socket.getaddrinfo', 'elsewhere.invalid', 80", False),
        ("'os.fork'", False),
    ],
)
def test_the_guard_forbids_the_network_and_fork(event, allowed):
    """The events are only announced: nothing is sent."""
    done = subprocess.run([sys.executable, "-c", f"{GUARD}\nsys.audit({event})"], capture_output=True)
    assert (done.returncode == 0, b"Forbidden" not in done.stderr) == (allowed, allowed)
