"""What would be lost when creatures leave the campaign, or a fight gives way to the next."""

from collections import Counter
from collections.abc import Iterable

from strikerank.campaign.adventuring import solo
from strikerank.campaign.context import CommandContext
from strikerank.campaign.named_foes import is_named
from strikerank.campaign.state import State
from strikerank.model.creature import Creature
from strikerank.model.names import listed
from strikerank.rules.body.health import fights_on
from strikerank.rules.character.kit import belongings, from_adventurers

_MOST_NAMED = 12


def _gone(before: State, after: State) -> list[Creature]:
    return [each for key, each in before.world.creatures.items() if key not in after.world.creatures]


def _in_words(lunars: int, things: Iterable[str]) -> str:
    named = [f"{name} ×{count}" if count > 1 else name for name, count in Counter(things).items()]
    if len(named) > _MOST_NAMED + 1:
        named[_MOST_NAMED:] = [f"{len(named) - _MOST_NAMED} other things"]
    return listed([f"{lunars:,} L", *named] if lunars else named)


def unlooted(before: State, after: State) -> str:
    """What was still on the beaten foes who have gone, in words."""
    foes = (each for each in _gone(before, after) if each.side == "foes" and each.id in before.fight.members)
    beaten = [each for each in foes if not fights_on(each) and each.withdrawn not in ("fled", "departed")]
    things = (thing.name for each in beaten for thing in belongings(each))
    return _in_words(sum(each.sheet.lunars for each in beaten), things)


def _owed_to_the_party(before: State, after: State) -> list[str]:
    """A sentence for each loss of adventurers' things, and for a treasure that they had won."""
    holders = (each for each in _gone(before, after) if not each.enrolled)
    losses = [
        f"{each.name} still has {_in_words(0, things)}, from an adventurer."
        for each in holders
        if (things := from_adventurers(each))
    ]
    treasure = before.fight.staging.treasure
    if treasure and before.fight.winner == "party" and after.fights != before.fights:
        losses.append(f"The treasure has not been handed out: {_in_words(treasure.lunars, treasure.things)}.")
    return losses


def warning_of_loss(before: State, after: State) -> str:
    """What the GM must agree to before the party loses something, or nothing."""
    losses = [] if solo(before) else _owed_to_the_party(before, after)
    return f"{' '.join(losses)} That would be lost." if losses else ""


def note_losses(before: State, context: CommandContext) -> None:
    """Tell the GM what a command has discarded."""
    losses = _owed_to_the_party(before, context.state)
    if left := unlooted(before, context.state):
        losses.append(f"Nobody looted {left}.")
    if losses and not solo(before):
        context.note(f"{' '.join(losses)} That is gone, unless you undo.", secret=True)
    for foe in () if solo(before) else _gone(before, context.state):
        if foe.wounds and not foe.dead and is_named(context, foe):
            left = "" if foe.hit_points is None else f" with {foe.hit_points} of {foe.full_hit_points} hit points,"
            context.note(f"{foe.name} leaves wounded,{left} and would come to another fight fresh.", secret=True)
