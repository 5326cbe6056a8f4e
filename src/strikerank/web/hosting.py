"""Inviting players, near and far, and shutting them out again."""

from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from strikerank.campaign.adventuring import solo
from strikerank.campaign.players.seats import Seating
from strikerank.campaign.saving.home import remember
from strikerank.campaign.table import GameTable
from strikerank.errors import BadInput, StrikerankError
from strikerank.web.guest_port import GuestPort
from strikerank.web.knocks import Knocks
from strikerank.web.public_address import PublicAddress, read_public_address
from strikerank.web.sharing import Sharing

LAST_PUBLIC_ADDRESS = "public-address"


class Hosting:
    def __init__(self, port: int, table: Callable[[], GameTable], changed: Callable[[], None]) -> None:
        """`table` gives the campaign that is open now, and `changed` tells the open pages."""
        self._table, self._changed = table, changed
        self.sharing, self.guests, self.knocks = Sharing(port), GuestPort(), Knocks()
        self.inviting = False  # a reopened table takes back its seats, but no new ones until the GM invites

    @property
    def shared(self) -> bool:
        return bool(self.sharing.addresses or self.guests.address)

    def _inviting_seating(self) -> Seating:
        """Inviting afresh makes a new link, so that an earlier evening's lets nobody in."""
        if solo(self._table().state):
            raise BadInput("A solo game has no seats. Open another campaign to invite players.")
        return self._table().seating if self.inviting else self._table().seating.with_new_invitation()

    def share(self) -> None:
        """Invites players on the local network."""
        seating, before, wanted = self._inviting_seating(), self.sharing.addresses, self.sharing.local_addresses()
        try:
            if list(before) != wanted or not before:
                self.sharing.stop()
                self.sharing.start(wanted)
            self._table().reseat(replace(seating, addresses=self.sharing.addresses))
        except StrikerankError:
            self.sharing.stop()
            if before:
                self.sharing.start(before)
            raise
        self.inviting = True
        self._changed()

    def open_guest_port(self) -> int:
        port = self.guests.listen(self._inviting_seating().guest_port)
        self._changed()
        return port

    def share_afar(self, address: PublicAddress) -> None:
        """Invites guests by way of a tunnel or proxy."""
        port = self.open_guest_port()
        remember(LAST_PUBLIC_ADDRESS, address.url)
        self._table().reseat(replace(self._inviting_seating(), public_url=address.url, guest_port=port))
        self.guests.open_at(address)
        self.inviting = True
        self._changed()

    def close_guest_port(self) -> None:
        self.guests.close()
        self.knocks.clear(only_far=True)
        self.inviting = self.inviting and self.shared
        self._table().reseat(replace(self._table().seating, public_url=""))

    def stop_sharing(self) -> None:
        self._shut_everyone_out()
        self._table().reseat(replace(self._table().seating, addresses=(), public_url=""))

    def _shut_everyone_out(self) -> None:
        self.sharing.stop()
        self.guests.close()
        self.knocks = Knocks()
        self.inviting = False

    def resume_sharing(self) -> None:
        """Shares again, only at the addresses where this campaign was, so that a move to another network ends it."""
        self._shut_everyone_out()
        seating = self._table().seating
        if same := [each for each in self.sharing.local_addresses() if each in seating.addresses]:
            with suppress(BadInput):
                self.sharing.start(same)
        if seating.public_url:
            with suppress(BadInput):
                self.guests.resume(seating.guest_port, read_public_address(seating.public_url))

    def make_new_links(self) -> None:
        self._table().reseat(self._table().seating.with_new_links())
        self.knocks.clear()
        self._changed()
