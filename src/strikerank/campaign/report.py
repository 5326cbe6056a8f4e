"""What a campaign file holds, read without changing it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct

from strikerank.campaign.saving.store import StorageError, copy_file
from strikerank.campaign.table import GameTable
from strikerank.errors import BadInput
from strikerank.packs.library import Library, our_library
from strikerank.rules.magic.divine import point_name


class CreatureReport(Struct, frozen=True):
    """One creature in a report. Points are those left."""

    name: str
    hit_points: int | None
    magic_points: int | None
    rune_points: int
    lunars: int
    checks: list[str]
    point_name: str  # what its `rune_points` are called


class CampaignReport(Struct, frozen=True):
    title: str
    rules: str
    options: list[str]
    creatures: list[CreatureReport]  # all but the bestiary's
    bestiary: list[str]
    encounters: list[str]
    log_entries: int


@contextmanager
def opened_copy(path: Path, packs: Library) -> Iterator[GameTable]:
    """A migrated copy that is thrown away afterwards, so the file may be of any released format, or in play."""
    if not path.is_file() or not path.stat().st_size:
        raise BadInput(f"There is no campaign in {path}.")
    with TemporaryDirectory() as folder:
        copy = Path(folder) / "copy"
        copy_file(path, copy)
        try:
            with closing(GameTable(copy, packs)) as table:
                yield table
        except StorageError as error:
            raise StorageError(str(error).replace(str(copy), str(path))) from None


def report(path: Path) -> CampaignReport:
    with opened_copy(path, our_library()) as table:
        return _of(table)


def _of(table: GameTable) -> CampaignReport:
    state = table.state
    creatures = [
        CreatureReport(
            each.name,
            each.hit_points,
            each.magic_points,
            each.rune_points,
            each.sheet.lunars,
            sorted(each.experience.checks),
            point_name(each.sheet),
        )
        for each in state.world.creatures.values()
    ]
    bestiary = [each.name for each in state.bestiary.creatures.values()]
    encounters, entries = [each.name for each in state.prepared], sum(1 for _ in table.journal())
    return CampaignReport(table.title, state.rules, sorted(state.options), creatures, bestiary, encounters, entries)
