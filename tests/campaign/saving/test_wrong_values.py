"""Values that format 1 stored wrongly.

The released version made the file. A cutpurse with INT 15, DEX 18 and Defense 15 went down to DEX 16, and then learned
5% of Defense. A sellsword's Defense was typed as 30 before a change of DEX, and a tomb robber's as 7 after one. In The
Broken Tower the bull was tethered twice. Last, the herd was typed as 56, and that was undone.
"""

from contextlib import closing

import pytest

from scripts.stored_campaign.files import FOLDER, open_copy
from strikerank.campaign.saving.migrations.broken_tower import counted_once


@pytest.fixture
def table(tmp_path):
    with closing(open_copy(FOLDER / "wrong-values-in-format-1.strikerank.xz", tmp_path)) as table:
        yield table


def test_defense_is_brought_into_step_unless_it_was_typed(table):
    # INT 15 and DEX 16 give 5 each.
    defenses = {each.name: each.sheet.defense for each in table.state.world.creatures.values()}
    assert [defenses[name] for name in ("Cutpurse", "Sellsword", "Tomb Robber")] == [5 + 5 + 5, 30, 7]
    cutpurse = []
    while (sheet := table.state.world.creatures["cutpurse-1"].sheet).characteristics["DEX"] == 16:
        cutpurse.append(sheet.defense)
        table.undo()
    assert (list(dict.fromkeys(cutpurse)), sheet.defense) == ([15, 10], 15)


def test_the_bull_counts_once_but_a_typed_herd_stands(table):
    assert table.state.adventure_run.progress.flags["herd"] == 1
    table.redo()
    assert table.state.adventure_run.progress.flags["herd"] == 56


@pytest.mark.parametrize(("herd", "right"), [(0, 0), (55, 55), (56, 55), (29, 28), (108, 54), (2 + 108 - 18, 37)])
def test_the_corral_counts_once(herd, right):
    assert counted_once(herd) == right
