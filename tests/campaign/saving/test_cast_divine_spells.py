"""Format 1 left an initiate's divine spell on the sheet once it was cast.

The released version made the file, under RuneQuest 3. Two initiates cast: a hoplite one point of Shield 2, and a hill
champion Truesword. A temple healer, who is a priest, cast Shield. The champion was then made a priest. Last, the
hoplite cast the other point, and that was undone.
"""

from contextlib import closing, suppress

import pytest

from scripts.stored_campaign.files import FOLDER, open_copy
from strikerank.errors import BadInput

HOPLITE, CHAMPION, HEALER = "hoplite-1", "hill-champion-2", "temple-healer-3"


@pytest.fixture
def table(tmp_path):
    with closing(open_copy(FOLDER / "cast-spells-in-format-1.strikerank.xz", tmp_path)) as table:
        yield table


def magic(table, key):
    creature = table.state.world.creatures[key]
    return creature.sheet.rune_magic, creature.sheet.rune_points, creature.rune_points, creature.magic.divine_used


def through(table, key, move):
    """Each state of its magic, to that end of the history."""
    seen = []
    with suppress(BadInput):
        while key in table.state.world.creatures:
            if [magic(table, key)] != seen[-1:]:
                seen.append(magic(table, key))
            move()
    return seen


def test_what_an_initiate_cast_is_gone_even_after_promotion_and_a_priests_is_only_spent(table):
    assert magic(table, HOPLITE) == (("Shield 1",), 1, 1, {})
    assert magic(table, CHAMPION) == (("Lightning",), 1, 1, {})
    assert magic(table, HEALER) == (("Heal Wound 2", "Shield 1"), 3, 2, {"Shield": 1})


def test_redo_and_undo_move_the_spell_with_the_casting(table):
    whole, half, gone = (("Shield 2",), 2, 2, {}), (("Shield 1",), 1, 1, {}), ((), 0, 0, {})
    assert through(table, HOPLITE, table.redo) == [half, gone]
    assert through(table, HOPLITE, table.undo) == [gone, half, whole]
    table.redo()
    assert through(table, CHAMPION, table.redo) == [(("Truesword", "Lightning"), 2, 2, {}), (("Lightning",), 1, 1, {})]
