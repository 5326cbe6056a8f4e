"""A player whose browser has forgotten its cookies asks for their seat back."""

import pytest


@pytest.fixture
def lost(group):
    """Vasana's first phone, and a friend's."""
    group.ids = group.fight(["vasana", "sorala"], {"bandit": 1})
    return group.seat("Vasana"), group.seat("Sorala")


def ask_back(group):
    phone = group.newcomer()
    phone.pick("Vasana")
    return phone


def test_one_tap_gives_back_the_seat_with_its_notes_and_touches_nobody_else(group, lost):
    old, friend = lost
    old.post("/play/notes", {"text": "I owe Sorala 5 L"})
    before = group.seats, group.link("join"), group.log, friend.look().html
    new = ask_back(group)
    assert (new.get("/play").headers["Location"], old.get("/play").status) == ("/join", 200)
    assert "I owe" not in "".join(new.received)

    group.gm.do("let-in", **group.knock(new.number))
    assert "I owe Sorala 5 L" in new.look("notes").html
    assert old.get("/play").status == 403
    assert (group.seats, group.link("join"), group.log, friend.look().html) == before


def test_the_gm_is_told_if_a_phone_is_using_the_seat(group, lost):
    ask_back(group)
    assert "would lose it" not in group.gm.get().html
    with lost[0].stream("/play/events") as stream:
        lost[0].event(stream)
        assert "would lose it" in group.gm.get().html


def test_turning_them_away_leaves_the_seat_as_it_was(group, lost):
    new = ask_back(group)
    group.gm.do("turn-away", **group.knock(new.number))
    assert (new.get("/play").status, lost[0].get("/play").status) == (403, 200)


def test_a_half_made_character_comes_along(group, lost):
    lost[0].post("/make", {"act": "surprise"})
    build = lost[0].get("/make/file").html
    assert build != lost[1].get("/make/file").html
    new = ask_back(group)
    group.gm.do("let-in", **group.knock(new.number))
    assert new.get("/make/file").html == build


def test_the_seat_of_a_dead_adventurer_can_be_had_back(group, lost):
    group.gm.do("set-condition", creature=group.ids[0], name="dead", on="true")
    new = ask_back(group)
    group.gm.do("let-in", **group.knock(new.number))
    assert ("Vasana" in new.look().html, len(group.seats)) == (True, 2)


def test_a_seat_that_was_freed_meanwhile_is_given_afresh(group, lost):
    new = ask_back(group)
    group.gm.do("revoke", seat=group.seats[0])
    group.gm.do("let-in", **group.knock(new.number))
    assert ("Vasana" in new.look().html, len(group.seats)) == (True, 2)


@pytest.mark.parametrize("at_the_door", [True, False])
def test_a_far_guest_with_no_adventurer_gets_their_build_back(group, lost, at_the_door):
    group.share_afar()
    old, other, new = (group.far_newcomer() for _ in range(3))
    for phone in (old, other):
        phone.ask(then="make")
        group.gm.do("let-in", **group.knock(phone.number))
    old.post("/make", {"act": "surprise"})
    old.post("/play/notes", {"text": "I owe Sorala 5 L"})
    build, blank = old.get("/make/file").html, other.get("/make/file").html
    new.ask(then="make")
    (owner,) = group.gm.get().find(r"build&quot;: ?&quot;(\w+)")
    if at_the_door:
        group.gm.do("let-in", build=owner, **group.knock(new.number))
    else:
        group.gm.do("let-in", **group.knock(new.number))
        assert new.get("/make/file").html == blank != build
        group.gm.do("give-back-build", seat=group.seats[-1], build=owner)
    assert (new.get("/make/file").html, other.get("/make/file").html) == (build, blank)
    assert "I owe Sorala" in new.look("notes").html
    assert (old.get("/make/file").status, len(group.seats)) == (403, 4)
    assert "nothing was done" in group.gm.post("/do/give-back-build", {"seat": group.seats[2], "build": owner}).problem
