"""The few actions that lead a combatant's menu."""

from msgspec.structs import replace
from support.line_up import attack, fight

from strikerank.fight.action import offers_to
from strikerank.fight.agenda import declare
from strikerank.fight.state import Intent
from strikerank.model.parts import Part
from strikerank.packs.library import our_library
from strikerank.rules.body.damage import wound
from strikerank.rules.combat.gear import drop
from strikerank.web.views import orders
from strikerank.web.views.orders import ActionTab, MagicTab


def leading(context, creature):
    return [each.label for each in ActionTab(context, creature).likely]


def everything(tab):
    return [*tab.likely, *(each for group in tab.groups.values() for each in group)]


def test_the_plan_leads_and_every_other_weapon_and_a_spell_follow():
    context, vasana, bandit = fight("vasana", "bandit")
    declare(context, vasana, [attack(bandit, "Battle Axe")])
    tab = ActionTab(context, vasana)
    assert [each.label for each in tab.likely[:2]] == ["Battle Axe", "Broadsword"]
    assert [each.label for each in everything(tab) if each.chosen] == ["Battle Axe"]
    assert {"Lance", "Composite Bow"} < set(leading(context, vasana))
    assert sum(bool(each.intent.cast) for each in tab.likely) == 1


def test_the_planned_target_is_kept_until_it_is_out_of_the_fight():
    context, vasana, _, second = fight("vasana", "bandit:2")
    declare(context, vasana, [attack(second, "Broadsword")])
    assert ActionTab(context, vasana).likely[0].target == second.id
    second.withdrawn = "surrendered"
    assert ActionTab(context, vasana).likely[0].target == ""


def test_a_plan_to_fall_back_is_not_taken_for_an_advance():
    context, vasana, _ = fight("vasana", "bandit", 30)
    declare(context, vasana, [Intent("move", meters=-6)])
    assert [each.label for each in everything(ActionTab(context, vasana)) if each.chosen] == ["Fall back"]


def test_what_has_gone_wrong_comes_up_and_what_cannot_be_used_drops_out():
    context, vasana, _ = fight("vasana", "bandit")
    context.fight.intents.clear()
    assert "Get up" not in leading(context, vasana)
    vasana.prone, vasana.gear.wear, vasana.magic.points_spent = True, {"Lance": 99}, 13
    vasana.sheet = vasana.sheet.but(items=(), rune_magic=())
    drop(vasana, "Broadsword")
    tab = ActionTab(context, vasana)
    assert [(each.intent.action, each.intent.item) for each in tab.likely[:2]] == [
        ("stand", ""),
        ("ready", "Broadsword"),
    ]
    assert not any(each.label == "Lance" or each.intent.cast for each in tab.likely)


def test_first_aid_and_healing_are_aimed_at_the_friend_who_bleeds():
    context, yanioth, sorala, _ = fight("yanioth sorala", "bandit", 30)
    assert not any(each.target == sorala.id for each in ActionTab(context, yanioth).likely)
    wound(context, sorala, sorala.sheet.location["Chest"], [Part("a fall", 6)])
    aimed = [each.intent for each in ActionTab(context, yanioth).likely if each.target == sorala.id]
    assert [(each.action, each.cast and each.cast.spell) for each in aimed] == [("bind", None), ("cast", "Heal")]


def test_every_creature_leads_with_a_few_and_loses_no_offer():
    for key in our_library().content.creatures:
        context, _, creature, *_ = fight("vasana", key)
        tab = ActionTab(context, creature)
        assert 2 <= len(tab.likely) <= 6, key
        assert sorted(each.label for each in everything(tab)) == sorted(
            each.label for each in offers_to(context, creature)
        )
        assert len({each.id for each in everything(tab)}) == len(everything(tab))


def test_headings_decide_nothing(monkeypatch):
    context, vasana, _ = fight("vasana", "bandit")

    def menus():
        return leading(context, vasana), sorted(each.label for each in everything(MagicTab(context, vasana)))

    before = menus()
    renamed = [replace(each, group="Things") for each in offers_to(context, vasana)]
    monkeypatch.setattr(orders, "offers_to", lambda *_: renamed)
    assert menus() == before
