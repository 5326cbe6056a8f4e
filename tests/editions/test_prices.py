"""Point-buy prices that the document leaves to a ruling."""

import pytest
from support.builds import bought, total


@pytest.mark.parametrize(("name", "price"), [("INT", 50), ("SIZ", 50), ("CON", 20), ("APP", 20)])
def test_a_point_of_a_characteristic(name, price):
    assert bought(point_buy={"bought": {name: 1}}).spent == price


def test_of_two_rates_for_one_skill_the_cheaper_counts():
    """A Lead Mostali has Earthsense Scan at a point each by caste, and at the usual price as a dwarf."""
    before, after = (bought(culture="Lead Mostali", skills=each) for each in ({}, {"Earthsense Scan": 90}))
    assert after.spent - before.spent == 90 - total(before, "Earthsense Scan")
