"""A standing order on a card."""

from support.ground import on_a_map

from strikerank.fight.orders import give_order
from strikerank.model.order import Order
from strikerank.web.views.cards import badges


def test_an_order_to_attack_leaves_the_card_when_its_target_has_gone():
    context, vasana, bandit = on_a_map([("vasana", (0, 0))], [("bandit", (9, 0))])
    give_order(context, vasana, Order("attack", bandit.id))
    assert [each.text for each in badges(context, vasana)] == ["attack Bandit"]
    bandit.withdrawn = "fled"
    assert badges(context, vasana) == []
