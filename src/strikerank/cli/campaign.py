"""strikerank campaign."""

from strikerank.campaign.report import CreatureReport, report
from strikerank.campaign.saving import saved_campaigns
from strikerank.cli.arguments import Json
from strikerank.cli.output import emit, say
from strikerank.model.names import counted, listed
from strikerank.rules.editions import edition


def campaign(name: str, /, *, json: Json = False) -> None:
    """Say what a saved campaign holds, and change nothing.

    Parameters
    ----------
    name
        The campaign's name, or its file.
    """
    found = report(saved_campaigns.existing(name))
    if json:
        emit(found)
        return
    house = f", with {listed(found.options)}" if found.options else ""
    say(f"{found.title}: {edition(found.rules).title}{house}. Its log has {counted(found.log_entries, 'line')}.")
    for creature in found.creatures:
        say(_described(creature), lead="  ")
    for title, names in (("Bestiary", found.bestiary), ("Encounters", found.encounters)):
        if names:
            say(f"{title}: {', '.join(names)}")


def _described(creature: CreatureReport) -> str:
    pools = {
        "hit point": creature.hit_points,
        "magic point": creature.magic_points,
        creature.point_name: creature.rune_points or None,
    }
    points = [counted(left, pool) for pool, left in pools.items() if left is not None]
    checks = f". Checks: {', '.join(creature.checks)}" if creature.checks else ""
    return f"{creature.name}: {', '.join([*points, f'{creature.lunars} L'])}{checks}"
