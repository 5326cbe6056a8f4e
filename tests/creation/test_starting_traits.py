"""The traits that change what a character starts with."""

import pytest
from support.builds import PHYSICAL, bought, keys, made, total


@pytest.mark.parametrize(
    ("trait", "bases"),
    [
        ("Imperceptive", {"Scan": 5, "Listen": 5, "Track": 0}),
        ("Uneducated", {"First Aid": 0, "World Lore": 0, "Orate": 5}),
        ("Unskilled", {"Hide": 0, "Devise": 0, "Climb": 40}),
        ("One Arm", {"Swim": 0, "Devise": 0, "Jump": 25}),
        ("One Hand", {"Swim": 0, "Devise": 0}),
        ("One Leg", {"Jump": 0, "Swim": 0, "Throw": 25}),
        ("Elder Race Affinity (Uz)", {"Troll Lore": 5}),
        ("Elder Race Affinity (Duck)", {"Duck Lore": 5}),
    ],
)
def test_bases_reach_the_sheet(trait, bases):
    built = bought(traits=[trait])
    assert ({name: total(built, name) for name in bases}, keys(built)) == (bases, [])


def test_a_lowered_base_is_where_the_price_starts():
    assert bought(traits=["One Leg"], skills={"Jump": 25}).spent == 2 + 24 - 25


def test_a_natural_marksman_starts_at_25_with_missiles_only():
    traits = ["Natural Marksman (base 25)"]
    assert total(bought(traits=traits, weapons=["Sling"]), "Sling") == 25
    assert total(bought(traits=traits, weapons=["Javelin"]), "Javelin") == 25
    assert total(bought(traits=traits, weapons=["Broadsword"]), "Broadsword") == 10
    assert total(bought(traits=["Natural Marksman (fast training)"], weapons=["Sling"]), "Sling") == 5
    assert total(bought(traits=[*traits, "Unskilled"], weapons=["Sling"]), "Sling") == 0


def test_a_natural_marksman_pays_from_25_even_for_a_weapon_not_carried():
    built = bought(traits=["Natural Marksman (base 25)"], skills={"Sling": 35})
    assert (built.spent, total(built, "Sling")) == (40 + 10, 35)


def test_the_untrained_have_no_weapon_points_from_anywhere():
    built = bought(traits=["Untrained"], packages=PHYSICAL, weapons=["Broadsword", "Sling"])
    assert [total(built, each) for each in ("Broadsword", "Sling", "Fist", "Dodge", "Climb")] == [10, 5, 25, 5, 60]
    assert keys(bought(traits=["Untrained"], skills={"Dodge": 6, "Dagger": 20})) == ["skills.Dagger", "skills.Dodge"]


def test_mysticism_45_costs_250_and_is_a_skill():
    built = bought(power_level=2, traits={"Mysticism": 45})
    assert (built.spent, total(built, "Mysticism")) == (250, 45)
    assert keys(bought(traits=["Mysticism"], skills={"Mysticism": 40})) == ["skills.Mysticism"]


def test_ki_wakes_in_the_skill_that_is_named():
    asked = {"power_level": 2, "traits": ["Ki Powers (Climb)"]}
    woken = bought(skills={"Climb": 91}, **asked)
    raised = bought(skills={"Climb": 91}, point_buy={"ki": {"Climb": 15}}, **asked)
    assert (total(woken, "Ki: Climb"), total(raised, "Ki: Climb"), raised.spent - woken.spent) == (5, 15, 50)
    assert keys(raised) == []
    assert keys(bought(skills={"Climb": 90}, point_buy={"ki": {"Climb": 6}}, **asked)) == ["traits.Ki Powers"]
    assert keys(bought(skills={"Climb": 91}, point_buy={"ki": {"Jump": 6}}, **asked)) == ["point_buy.ki.Jump"]


@pytest.mark.parametrize(("trait", "cost"), [("Cult Skill Access 2", 45), ("Heroic Skill Access", 70)])
def test_an_access_opens_one_skill_from_nothing(trait, cost):
    traits = [f"{trait} (Water Running)"]
    built = bought(traits=traits, skills={"Water Running": 20})
    assert (built.spent, total(built, "Water Running"), keys(built)) == (cost + 2 + 19, 20, [])
    both = {"rare_skills": {"Water Running": 20, "Mighty Blow": 20}}
    assert keys(bought(traits=traits, point_buy=both)) == ["point_buy.rare_skills.Mighty Blow"]


def test_money():
    cash, land = bought(traits=["Money 2"]), bought(traits=["Money 2 (land)"])
    assert (cash.spent, cash.sheet.lunars) == (30, 230 + 500)
    assert (land.spent, land.sheet.lunars, land.sheet.kit) == (60, 230, ("Land worth 2500 L",))


def test_the_broke_have_only_magic_items():
    built = bought(traits=["Broke"], point_buy={"extras": {"Magic item": 1}})
    assert (built.sheet.lunars, keys(built)) == (0, [])
    assert keys(bought(traits=["Broke"], weapons=["Dagger"])) == ["traits.Broke"]
    assert keys(bought(traits=["Broke", "Money"])) == ["traits.Money"]


def test_rune_spell_access_opens_only_its_spell_which_still_takes_power():
    asked = {"traits": ["Rune Spell Access (Lightning)"], "point_buy": {"apprentice": "shaman", "power": 3}}
    assert keys(bought(rune_magic=["Lightning"], **asked)) == []
    assert keys(bought(rune_magic=["Shield"], **asked)) == ["rune_magic"]
    assert keys(bought(rune_magic=["Lightning 2"], **asked)) == ["point_buy.power"]


def test_a_wind_child_is_born_with_five_levels_of_spirit_affinity():
    assert [(each.name, each.level) for each in bought(species="Wind Child").sheet.traits] == [("Spirit Affinity", 5)]


def test_a_built_in_trait_is_not_taken_again():
    assert keys(bought(species="Brown Elf", power_level=2, traits=["Night Vision"])) == ["traits.Night Vision"]


def test_an_unnamed_detail_is_only_a_note():
    built = bought(traits={"Phobia": 2})
    assert (built.spent, keys(built)) == (-20, [])
    assert any("Phobia" in each for each in built.notes)


def test_every_unknown_name_is_listed():
    assert keys(bought(traits=["Lukc", "Fats"], wears=["Tin", "Wicker"])) == ["traits", "traits", "wears", "wears"]


@pytest.mark.parametrize(("method", "rules"), [("rolled", "rq3"), ("years", "rq3"), ("class", "rq2")])
def test_traits_set_bases_under_every_method(method, rules):
    traits = ["Natural Marksman (base 25)", "Imperceptive"]
    built = made(method=method, rules=rules, in_class={"name": "Thief"}, weapons=["Sling"], traits=traits)
    assert (total(built, "Sling"), total(built, "Listen")) == (25, 5)


def test_a_deficiency_in_bindings_bars_buying_them():
    traits = ["Magical Item Deficiency (spirit bindings)"]
    assert keys(bought(cult="Orlanth", point_buy={"bindings": 2}, traits=traits)) == ["point_buy.bindings"]
    assert keys(bought(cult="Orlanth", point_buy={"bindings": 2})) == []


@pytest.mark.parametrize(("third", "levels", "faults"), [(47, 3, 0), (46, 3, 1), (47, 2, 1)])
def test_a_speciality_sorcerer_has_spent_150_on_sorcery_and_60_on_specialities(third, levels, faults):
    """From nothing to 50 costs 51, since the first point is 2."""
    sorcery = {"Palsy": 50, "Smother": 50, "Venom": third}
    built = bought(point_buy={"sorcery": sorcery}, traits=["Speciality Sorcerer", f"Speciality Sorcery {levels}"])
    assert keys(built) == ["traits.Speciality Sorcerer"] * faults


def test_no_beginner_is_a_full_shaman():
    assert [keys(bought(power_level=level, traits=["Shaman"])) for level in (1, 2)] == [["traits.Shaman"], []]


def test_points_in_a_lost_skill_earn_a_warning():
    assert "Non-speaking rules out Orate" in " ".join(bought(traits=["Non-speaking"], skills={"Orate": 30}).notes)
