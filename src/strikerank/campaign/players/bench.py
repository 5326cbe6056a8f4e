"""Half-made characters. They are saved in the campaign, but undo never touches them."""

import hashlib

from msgspec import Struct, json

from strikerank.campaign.players.seats import MAX_SEATS
from strikerank.creation.choices import Choices
from strikerank.errors import BadInput

GM = "gm"  # any other owner is the digest of a player's token
MAX_BUILD_BYTES = 20_000


class Bench(Struct, frozen=True, omit_defaults=True):
    choices: Choices | None = None
    earlier: Choices | None = None  # before the last sweeping change, so that it can be taken back
    asks: tuple[str, ...] = ()  # what the GM has been asked to allow
    returned: bool = False  # the GM said no
    added: int = 0  # characters that have gone from here to the roster

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(json.encode(self.choices)).hexdigest()[:16]


def check_size(choices: Choices | None) -> None:
    if len(json.encode(choices)) > MAX_BUILD_BYTES:
        raise BadInput(f"A build holds at most {MAX_BUILD_BYTES:,} bytes of choices.")


def with_bench(benches: dict[str, Bench], owner: str, bench: Bench) -> dict[str, Bench]:
    check_size(bench.choices)
    kept = {key: each for key, each in (benches | {owner: bench}).items() if each != Bench()}
    if sum(each.choices is not None for key, each in kept.items() if key != GM) > MAX_SEATS:
        raise BadInput(f"Players are already making {MAX_SEATS} characters. The GM can discard some, in the roster.")
    return kept
