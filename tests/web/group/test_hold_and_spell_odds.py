"""The exact odds of actions that do more than wound."""

import json
import re
from urllib.parse import urlencode


def rows(reply):
    return {row.split("</th>")[0]: re.findall("<td>(.*?)</td>", row) for row in reply.find('"row">(.*?)</tr>')}


def order(client, intent, root="", **fields):
    intent = json.dumps(intent, separators=(",", ":"))
    return client.get(f"{root}/odds/choices?{urlencode({'intent': intent} | fields)}")


def test_a_spell_works_if_it_is_cast_and_then_overcomes_pow(group):
    vasana, danakos = group.fight(["vasana"], {"danakos": 1})
    demoralize = {"action": "cast", "cast": {"spell": "Demoralize"}}
    # Both have POW 14: 70% to cast, and 50% on the resistance table.
    assert rows(order(group.gm, demoralize, creature=vasana, target=danakos))["Demoralize"] == ["35%", "0%", "0%", "0%"]
    group.gm.do("declare", creature=vasana, intent=json.dumps(demoralize), target=danakos)
    group.gm.do("resolve")
    assert rows(group.gm.get("/odds/choices"))["Demoralize"][0] == "35%"
    phone = group.seat("Vasana")
    assert order(phone, demoralize, "/play", creature=phone.id).status == 204


def test_an_unopposed_grapple_holds_as_often_as_it_hits(group):
    bandit, danakos = group.fight(["bandit"], {"danakos": 1})
    group.gm.do("set-habits", creature=danakos, defense="none")
    reply = order(group.gm, {"action": "grapple", "item": "Grapple"}, creature=bandit, target=danakos)
    # Its base chance, with no Manipulation bonus.
    assert ("Holds" in reply.html, rows(reply)["Danakos"][0]) == (True, "25%")


def test_a_crowd_of_one_kind_leaves_room_for_the_other_targets(group):
    vasana, bandit, *_ = group.fight(["vasana"], {"bandit": 9, "wolf": 1})
    reply = order(group.gm, {"action": "cast", "cast": {"spell": "Demoralize"}}, creature=vasana, target=bandit)
    assert {"Bandit 1", "Wolf"} <= rows(reply).keys()
