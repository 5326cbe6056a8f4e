"""RuneQuest 3 trains neither INT nor SIZ, so point-buy charges more for them."""

import pytest
from support.builds import bought


@pytest.mark.parametrize(("name", "price"), [("INT", 50), ("SIZ", 50), ("CON", 20), ("APP", 20)])
def test_a_point_of_a_characteristic(name, price):
    assert bought(point_buy={"bought": {name: 1}}).spent == price
