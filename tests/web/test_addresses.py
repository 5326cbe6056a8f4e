"""Only the check is called, so nothing here opens a socket."""

import pytest

from strikerank.errors import BadInput
from strikerank.web.sharing import check_address


@pytest.mark.parametrize(
    ("address", "cause"),
    [("0.0.0.0", "every address"), ("11.0.0.1", "not on a local"), ("224.0.0.1", "not on a local"), ("pc", "not an")],
)
def test_an_address_must_be_local(address, cause):
    for local in ("127.0.0.2", "192.168.1.20", "10.0.0.5"):
        check_address(local)
    with pytest.raises(BadInput, match=cause):
        check_address(address)
