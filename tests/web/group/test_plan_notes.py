"""A phone says what will not fit in the round."""

from msgspec import json


def test_casting_first_warns_that_the_attack_no_longer_fits(group):
    vasana, bandit = group.fight(["vasana"], {"bandit": 1})
    group.gm.do("declare", creature=vasana, target=bandit, intent='{"action": "attack", "item": "Broadsword"}')
    phone = group.seat("Vasana")
    assert "No time" not in phone.look().html
    # A DEX rank of 3 and 6 more magic points leave no room for a sword's 7.
    cast = json.encode({"action": "cast", "cast": {"spell": "Mobility"}}).decode()
    phone.do("declare", creature=phone.id, intent=cast, first="true", boost=6)
    assert "No time to attack this round" in phone.look().html
