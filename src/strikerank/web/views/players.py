"""The Players dialog, its links, and the guests who are waiting."""

from typing import NamedTuple

from strikerank.campaign.players.lost_builds import has_room, unseated_builds
from strikerank.campaign.players.private_notes import left_for
from strikerank.campaign.saving.home import recall
from strikerank.web.addresses import adapter_names
from strikerank.web.hosting import LAST_PUBLIC_ADDRESS
from strikerank.web.sharing import LOOPBACK
from strikerank.web.site import Site

_TUNNELS = {
    "Cloudflare, with no account:": "cloudflared tunnel --url http://127.0.0.1:{port}",
    "Tailscale, whose address stays the same:": "tailscale funnel {port}",
}


def links(site: Site, kind: str) -> list[str]:
    """A link for each address where the table is shared. A second screen on this computer needs no sharing."""
    addresses = site.hosting.sharing.addresses or ((LOOPBACK,) if kind == "screen" else ())
    addresses = addresses if site.hosting.inviting or kind == "screen" else ()
    page = "join" if kind == "invitation" else "watch"
    return [f"http://{address}:{site.port}/{page}/{site.link_token(kind)}" for address in addresses]


def far_invitation(site: Site) -> str:
    address = site.hosting.guests.address
    return f"{address.url}/join/{site.link_token('invitation')}" if address and site.hosting.inviting else ""


class WaitingGuest(NamedTuple):
    guest: str
    number: int
    far: bool
    adventurer: str
    replacing: str  # the digest of the seat's present token, if that adventurer is taken
    connected: bool
    builds: list[tuple[str, str]]  # the owner and name of each half-made character that could be theirs


def knocks(site: Site) -> list[WaitingGuest]:
    waiting = []
    for knock in site.hosting.knocks.waiting():
        seat = site.table.seating.seat_with(knock.creature)
        creature = site.table.state.world.creatures.get(knock.creature)
        held = (seat.digest, site.connected[seat.id] > 0) if seat else ("", False)
        builds = [] if knock.creature else list(unseated_builds(site.table).items())
        name = creature.name if creature else ""
        waiting.append(WaitingGuest(knock.digest, knock.number, knock.far, name, *held, builds))
    return waiting


class PlayersDialog:
    title = "Players"

    def __init__(self, site: Site, *_: str) -> None:
        creatures, seating = site.table.state.world.creatures, site.table.seating
        self.invitations, self.screen = links(site, "invitation"), links(site, "screen")[0]
        adapters = adapter_names() if len(self.invitations) > 1 else {}  # a lone network is not named
        named = (adapters.get(address, address) for address in site.hosting.sharing.addresses)
        self.networks = list(zip(named, self.invitations, strict=False))
        self.shared, self.code_version = bool(site.hosting.sharing.addresses), seating.invitation
        self.party = [
            (each.id, each.name)
            for each in creatures.values()
            if each.side == "party" and not (each.settings.hidden or each.link)
        ]
        self.enrolled = any(each.enrolled for each in creatures.values())
        builds = list(unseated_builds(site.table).items())
        self.seats = [
            (
                seat.id,
                seat.creature,
                site.connected[seat.id] > 0,
                seat.creature not in creatures,
                left.seat if left else "",
                builds if has_room(site.table, seat) else [],
            )
            for seat, left in ((each, left_for(site.table.private_notes, seating, each)) for each in seating.seats)
        ]
        guests = site.hosting.guests
        self.guest_port, self.far_invitation = guests.number, far_invitation(site)
        self.public_address, self.last_address = (
            guests.address.url if guests.address else "",
            recall(LAST_PUBLIC_ADDRESS),
        )
        self.guest_port_problem = guests.problem
        self.reached = f"{guests.reached:%H:%M}" if guests.reached else ""
        self.tunnels = [(name, command.format(port=guests.number)) for name, command in _TUNNELS.items()]
