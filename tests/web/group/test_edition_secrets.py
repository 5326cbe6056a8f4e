"""What the other editions add to a foe's sheet stays with the GM."""

from html import unescape

from web.group.people import TABS


def face_off(group):
    vasana, bandit = group.fight(["vasana"], {"bandit": 1})
    phone = group.seat("Vasana")
    group.attack(vasana, bandit, "Broadsword")
    return phone, bandit


def everything_sent(phone):
    for tab in TABS:
        phone.look(tab)
    return unescape("".join(phone.received))


def test_a_player_sees_their_own_chance_and_not_the_foes_defense(group):
    group.gm.do("set-edition", rules="rq2")
    phone, bandit = face_off(group)
    group.edit(bandit, "defense", 7123)
    group.gm.do("resolve")
    asked = unescape(phone.look().html)
    assert "Attack 90%" in asked and "Less the foe’s Defense, if it has any." in asked
    phone.do("send-rolls", token=phone.token, rolls="50")
    assert str(7123 - 90) in group.log
    assert not [
        each
        for each in (7123, 7123 - 90)
        if f"{each}%" in everything_sent(phone) or f"−{each}" in everything_sent(phone)
    ]


def test_a_foes_lost_wind_is_not_told(group):
    group.gm.do("set-options", options="two-winds")
    phone, bandit = face_off(group)
    group.gm.do("damage", creature=bandit, points="2", location="")
    assert "loses 2 Second Wind" in group.log
    sent = everything_sent(phone)
    assert "Bandit is wounded." in sent
    assert "loses 2" not in sent
    assert set(phone.look().find(r"wind \d+ · \d+")) == {"wind 12 · 14"}
