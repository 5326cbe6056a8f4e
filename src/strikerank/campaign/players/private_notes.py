"""What players write for themselves. It is saved in the campaign, but outside its state: undo never touches it."""

from msgspec import Struct
from msgspec.structs import replace

from strikerank.campaign.notes import version_of, with_plain_newlines
from strikerank.campaign.players.seats import Seat, Seating
from strikerank.errors import BadInput

MAX_PRIVATE_TEXT = 20_000


class PrivateNote(Struct, frozen=True, forbid_unknown_fields=True):
    """One seat's notes. If the seat is lost, they wait until the GM gives them back."""

    seat: str
    creature: str
    text: str


PrivateNotes = tuple[PrivateNote, ...]  # the latest written come last


def text_of(notes: PrivateNotes, seat: Seat) -> str:
    return next((each.text for each in notes if each.seat == seat.id), "")


def rewritten(notes: PrivateNotes, seat: Seat, text: str, version: str) -> PrivateNotes:
    """With a seat's new text. If that was not edited from the saved `version`, saved lines that it lacks are kept."""
    text, saved = with_plain_newlines(text), text_of(notes, seat)
    if len(text) <= MAX_PRIVATE_TEXT and version != version_of(saved):
        text = "\n".join([text, *(line for line in saved.split("\n") if line not in text)])
    if len(text) > MAX_PRIVATE_TEXT:
        raise BadInput(f"Your notes can have at most {MAX_PRIVATE_TEXT:,} characters, and these have {len(text):,}.")
    others = tuple(each for each in notes if each.seat != seat.id)
    return (*others, PrivateNote(seat.id, seat.creature, text)) if text else others


def reseated(notes: PrivateNotes, seating: Seating) -> PrivateNotes:
    """Notes stay with a seat that changes adventurer."""
    creatures = {seat.id: seat.creature for seat in seating.seats}
    return tuple(replace(each, creature=creatures.get(each.seat, each.creature)) for each in notes)


def left_for(notes: PrivateNotes, seating: Seating, seat: Seat) -> PrivateNote | None:
    """The latest notes of a lost seat that had this one's adventurer. They may be another player's."""
    seats = {each.id for each in seating.seats}
    left = (each for each in reversed(notes) if each.seat not in seats and each.creature == seat.creature)
    return next(left, None) if seat.creature else None


def given_back(notes: PrivateNotes, seating: Seating, seat_id: str, lost_seat: str) -> PrivateNotes:
    """With the notes that were left for this seat's adventurer given to it."""
    seat = next((each for each in seating.seats if each.id == seat_id), None)
    left = left_for(notes, seating, seat) if seat else None
    if seat is None or left is None or left.seat != lost_seat:
        raise BadInput("Those notes are no longer waiting for that seat.")
    return joined(notes, seat, left.seat)


def joined(notes: PrivateNotes, seat: Seat, lost_seat: str) -> PrivateNotes:
    """With the notes of a lost seat put before any that this seat has written."""
    texts = {each.seat: each.text for each in notes}
    text = "\n".join(filter(None, map(texts.get, (lost_seat, seat.id))))
    others = tuple(each for each in notes if each.seat not in (seat.id, lost_seat))
    return (*others, PrivateNote(seat.id, seat.creature, text)) if text else others
