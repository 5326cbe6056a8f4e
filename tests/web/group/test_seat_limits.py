"""A seat can do only what its adventurer could, and nobody new gets one uninvited."""

import json

import pytest
from web.group.people import Group, Phone

ATTEMPTS = {
    "declare": {"intent": json.dumps({"action": "wait"})},
    "roll-ability": {"ability": "Scan"},
    "roll-dice": {"dice": "1D6"},
    "augment": {"support": "Air", "ability": "Broadsword"},
    "pay": {"lunars": 1},
    "hand-over": {"what": "weapon/Lance"},
}


@pytest.mark.parametrize(
    ("command", "fields", "why"),
    [
        ("set-condition", {"name": "dead", "on": "true"}, "Vasana is dead."),
        ("set-present", {}, "Vasana is not at the table."),
        ("damage", {"points": "10", "location": ""}, "Vasana is unconscious."),
        ("set-condition", {"name": "fled", "on": "true"}, "Vasana is out of the fight."),
    ],
)
def test_the_dead_and_the_absent_do_nothing(group, command, fields, why):
    vasana, *_ = group.fight(["vasana", "harmast"], {"bandit": 1})
    phone = group.seat("Vasana")
    group.gm.do(command, creature=vasana, **fields)
    log = group.log
    assert {name: phone.attempt(name, **said).problem for name, said in ATTEMPTS.items()} == dict.fromkeys(
        ATTEMPTS, why
    )
    assert (group.log, why in phone.look().html) == (log, True)
    assert ("Make another character" in phone.look().html) == (why == "Vasana is dead.")


def test_the_gm_cannot_give_orders_to_someone_who_is_away(group):
    vasana, *_ = group.fight(["vasana", "harmast"], {"bandit": 1})
    group.gm.do("set-present", creature=vasana)
    reply = group.gm.post("/do/declare", {"creature": vasana, **ATTEMPTS["declare"]})
    assert (reply.status, reply.problem) == (200, "Vasana is not at the table.")


def test_nothing_is_handed_to_someone_out_of_reach_or_away(group):
    group.fight(["vasana"], {"bandit": 1})
    harmast = group.gm.do("add-combatants", distance=30, **{"party.harmast": 1}).creatures[1]
    vasana, other = group.seat("Vasana"), group.seat("Harmast")
    assert vasana.attempt("pay", lunars=1, to=other.id).problem == "Harmast is out of reach."
    group.gm.do("end-fight")
    vasana.do("pay", lunars=1, to=other.id)
    group.gm.do("set-present", creature=harmast)
    assert vasana.attempt("pay", lunars=1, to=other.id).problem == "Harmast is not at the table."


def test_a_restarted_table_takes_back_its_seats_but_no_new_ones_until_the_gm_invites(own_table):
    server = own_table("--address", "127.0.0.1")
    group = Group(server, "Tuesday")
    group.fight(["vasana", "harmast", "sorala"], {"bandit": 1})
    seated, lingering, old = group.seat("Vasana"), group.newcomer(), group.link("join")
    server.kill()
    server.start()
    group.gm.enter()
    assert "<h1>Vasana" in seated.look().html
    assert ("no longer on offer" in lingering.pick("Sorala").problem, lingering.get("/make").status) == (True, 403)
    assert Phone(server).invited(old).lobby.find("<strong>(.*?)<") == ["Vasana"]
    assert "Nobody new can join" in group.gm.dialog("players").html

    group.gm.do("share")
    assert Phone(server).get(old).status == 403
    group.seat("Harmast")
    assert len(group.seats) == 2


def test_a_player_is_asked_for_their_own_real_dice_and_can_think_better_of_it(group):
    group.fight(["vasana"], {"bandit": 1})
    phone, fumble = group.seat("Vasana"), {"support": "Air", "ability": "Broadsword", "roll": "00"}
    assert "Vasana’s loss 1D10" in phone.do("augment", **fumble).html
    assert 'id="asked"' in phone.look().html and 'id="asked"' not in group.gm.get().html
    assert 'id="asked"' not in phone.do("never-mind").html
    (box,) = phone.do("augment", **fumble).find(r'name="(real\.\w+)"')
    assert "loses 7 from Air" in phone.do("augment", **fumble, **{box: "7"}).html


def test_the_gm_is_told_that_phones_wait_after_an_undo(group):
    vasana, _ = group.fight(["vasana"], {"bandit": 1})
    phone = group.seat("Vasana")
    group.gm.do("rename", creature=vasana, name="Vasana the Bold")
    stale = json.loads(group.gm.get().find('id="undo" hx-post="/do/undo" hx-vals="(.*?)"')[0])
    assert "Play on from here" in group.gm.do("undo", **stale).html
    assert "The GM has undone" in phone.attempt("pay", lunars=1).problem
    group.gm.do("play-on-from-here")
    phone.do("pay", lunars=1)
    assert "It would now undo: Vasana spends 1 L." in group.gm.post("/do/undo", stale).problem
