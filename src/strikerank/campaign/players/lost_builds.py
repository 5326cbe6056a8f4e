"""Giving a half-made character back to a guest whose browser has forgotten who they are."""

from msgspec.structs import replace

from strikerank.campaign.commands.command import Stale
from strikerank.campaign.players.drafts import GM, CharacterDraft
from strikerank.campaign.players.private_notes import joined
from strikerank.campaign.players.seats import Seat
from strikerank.campaign.table import GameTable


def unseated_builds(table: GameTable) -> dict[str, str]:
    """The name of each that is being made by a guest with no adventurer, by owner. Any other goes with its seat."""
    playing = {each.digest for each in table.seating.seats if each.creature}
    return {
        owner: draft.choices.name if draft.choices else draft.paper["name"]
        for owner, draft in table.drafts.items()
        if owner != GM and owner not in playing and (draft.choices or draft.paper)
    }


def has_room(table: GameTable, seat: Seat) -> bool:
    """Whether the seat has neither an adventurer nor a half-made one."""
    draft = table.draft_of(seat.digest)
    return not (seat.creature or draft.choices or draft.paper)


def give_back(table: GameTable, seat: Seat | None, owner: str) -> None:
    """Move the owner's build and private notes to this seat. The owner's own seat, if any, is closed."""
    if seat is None or not has_room(table, seat) or owner not in unseated_builds(table):
        raise Stale("That character or that seat has changed since, so nothing was done.")
    draft, seating = table.draft_of(owner), table.seating
    with table.all_or_nothing():
        table.save_draft(owner, CharacterDraft())
        table.save_draft(seat.digest, draft)
        if lost := seating.held_by(owner):
            table.save_private_notes(joined(table.private_notes, seat, lost.id))
            table.reseat(replace(seating, seats=tuple(each for each in seating.seats if each is not lost)))
    table.changed()
