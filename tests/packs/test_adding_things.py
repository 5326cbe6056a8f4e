"""docs/architecture.md's "Where things go", tried on a copy of the package. Each addition is new files alone."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import strikerank

CREATURE = """
name = "Bog Witch"
body = "humanoid"
characteristics = { STR = 10, CON = 12, SIZ = 10, INT = 15, POW = 16, DEX = 13, CHA = 6 }
spirit_magic = ["Peat Skin 2", "Briar Coat"]
weapons = [{ name = "Dagger", skill = 45 }]
tactics = { opening = ["Peat Skin 2", "Briar Coat"] }
"""
SPELLS = """
[[spells]]
name = "Peat Skin"
magic = "spirit"
variable = true
modifiers = [{ to = "armor", add = 2 }]

[[spells]]
name = "Briar Coat"
magic = "spirit"
power = "briars"
"""
POWER = """
from strikerank.rules.power import SpellPower


class Briars(SpellPower):
    name = "briars"

    def after_blow(self, play, creature, effect, blow, outcome):
        if blow.defender is creature and outcome.connected:
            blow.attacker.prone = True
            play.tell(blow.attacker, "is tripped by briars.")
"""
BLOW = "attack vasana bog-witch --weapon Broadsword --attack-roll 50 --location-roll 12 --damage-roll 7"


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    copy = tmp_path_factory.mktemp("src") / "strikerank"
    shutil.copytree(Path(strikerank.__file__).parent, copy)
    (copy / "packs" / "generic" / "creatures" / "bog-witch.toml").write_text(CREATURE)
    (copy / "packs" / "generic" / "bog-magic.toml").write_text(SPELLS)
    (copy / "powers" / "briars.py").write_text(POWER)
    return copy


def run(package, *words):
    environment = os.environ | {"PYTHONPATH": str(package.parent)}
    return subprocess.run([sys.executable, "-m", "strikerank", *words], capture_output=True, env=environment)


def test_a_creature_takes_a_blow_under_a_spell_of_numbers_and_one_with_behaviour(package):
    done = run(package, *BLOW.split(), "--defender-has", "Peat Skin 2", "--defender-has", "Briar Coat", "--json")
    assert json.loads(done.stdout)["damage"] == 7 - 2 * 2
    assert b"is tripped by briars" in done.stdout


def test_it_casts_both_in_a_fight_with_no_more_said(package):
    done = run(package, "fight", "vostor", "--vs", "bog-witch:3", "--distance", "400", "--seed", "1")
    assert b"casts Peat Skin 2" in done.stdout
    assert b"casts Briar Coat" in done.stdout


def test_a_power_cannot_take_the_name_of_another(package):
    (twin := package / "powers" / "twin.py").write_text(POWER.replace("Briars", "Twin"))
    done = run(package, "list", "spells")
    twin.unlink()
    assert b"Twin needs another name: 'briars' is taken" in done.stderr
