"""Ready for battle, with a player at a phone."""


def test_a_player_rolls_each_casting_on_the_phone(group):
    group.gm.do("new-fight", distance=90, **{"party.vasana": 1, "foes.wolf": 1})
    phone = group.seat("Vasana")
    group.gm.do("ready-for-battle", side="party")
    for spell, roll in (("Mobility", "71"), ("Mobility", "70"), ("Shield 2", "90")):
        assert f"cast {spell}" in phone.look().html
        phone.do("send-rolls", token=phone.token, rolls=[roll])
    assert "Getting ready takes Vasana 3 rounds" in phone.look().html


def test_players_hear_nothing_of_a_hidden_foe_getting_ready(group):
    group.gm.do("new-fight", distance=90, **{"party.vasana": 1, "foes.wolf": 1})
    group.gm.do("add-combatants", distance=90, hidden="on", **{"foes.danakos": 1})
    phone = group.seat("Vasana")
    group.gm.do("ready-for-battle", side="foes")
    assert "Getting ready takes Danakos" in group.log
    assert not any(word in phone.look().html for word in ("Danakos", "Getting ready", "Fanaticism"))
