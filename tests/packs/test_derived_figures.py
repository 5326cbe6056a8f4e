"""Small creature files whose figures follow from their edition's tables."""

import pytest
from support.line_up import fight, finish_round, stand_by
from support.rounds import chances, refused
from support.spellwork import cast, edit, spell

from strikerank.fight.agenda import declare, forecast
from strikerank.fight.state import Intent
from strikerank.model.events import Exchanged
from strikerank.model.parts import total
from strikerank.model.spell import Cast, Item
from strikerank.packs.library import Library
from strikerank.rules.character.variation import with_characteristics
from strikerank.rules.combat.gear import drop, take_in_hand
from strikerank.rules.editions import edition
from strikerank.rules.magic.casting import chance
from strikerank.rules.magic.known import knows

HUMAN = (
    'body = "humanoid"\ncharacteristics = { STR = 17, CON = 12, SIZ = 17, INT = 12, POW = 12, DEX = 19, CHA = 12 }\n'
)


def library_with(folder, rules, text):
    (folder / "one.toml").write_text(f'name = "One"\nrules = "{rules}"\n{text}')
    return Library([folder])


@pytest.mark.parametrize("rules", ["rq2", "rqg"])
@pytest.mark.parametrize(("weapon", "rounds"), [("Light Crossbow", [1, 3, 5]), ("Heavy Crossbow", [1, 4])])
def test_a_crossbow_reloads_for_whole_rounds(tmp_path, rules, weapon, rounds):
    library = library_with(tmp_path, rules, f'{HUMAN}weapons = [{{ name = "{weapon}", skill = 50 }}]')
    context, archer, foe = fight("one", "danakos", 70, library=library, rules=edition(rules))
    shots = []
    for number in range(1, 6):
        context.events = []
        stand_by(context, foe)
        declare(context, archer, [Intent("shoot", foe.id, weapon)])
        finish_round(context)
        shots += [number for each in context.events if isinstance(each, Exchanged)]
    assert shots == rounds


def test_dropping_a_crossbow_and_picking_it_up_does_not_reload_it(tmp_path):
    library = library_with(tmp_path, "rqg", f'{HUMAN}weapons = [{{ name = "Heavy Crossbow", skill = 50 }}]')
    context, archer, foe = fight("one", "danakos", 70, library=library, rules=edition("rqg"))
    for _ in range(3):
        stand_by(context, foe)
        declare(context, archer, [Intent("ready", item="Heavy Crossbow"), Intent("shoot", foe.id, "Heavy Crossbow")])
        finish_round(context)
        drop(archer, "Heavy Crossbow", archer.position)
    assert sum(isinstance(each, Exchanged) for each in context.events) == 1


@pytest.mark.parametrize(
    ("rules", "more", "line"),
    [("rqg", "", "1D8+1D3"), ("quickstart", "", "1D8"), ("rqg", ', damage = "1D8"', "1D8")],
)
def test_a_sling_gets_half_the_bonus_under_the_core_rules_unless_its_damage_is_printed(tmp_path, rules, more, line):
    """STR + SIZ of 34 is 1D6."""
    sheet = library_with(tmp_path, rules, f'{HUMAN}weapons = [{{ name = "Sling", skill = 60{more} }}]').named("one")
    assert str(sheet.weapon["Sling"].line) == line


def test_a_slings_bonus_follows_its_wielder(tmp_path):
    sheet = library_with(tmp_path, "rqg", f'{HUMAN}weapons = [{{ name = "Sling", skill = 60 }}]').named("one")
    assert str(with_characteristics(sheet, {"STR": 10}).weapon["Sling"].line) == "1D8+1D2"


def test_the_only_location_has_all_the_hit_points(tmp_path):
    body = 'locations = [{ name = "Body", roll = "1-20", kind = "chest" }]'
    text = f"characteristics = {{ CON = 15, SIZ = 21, POW = 11 }}\n{body}"
    sheet = library_with(tmp_path, "rqg", text).named("one")
    assert (sheet.hit_points, sheet.location["Body"].hit_points) == (18, 18)
    assert with_characteristics(sheet, {"CON": 18}).location["Body"].hit_points == 21


def test_a_lay_member_casts_no_rune_magic():
    context, vasana, _ = fight("vasana", "danakos", 30)
    edit(vasana, rank="lay")
    refused(context, vasana, spell("Shield"), because="lay member")


def test_what_has_no_pow_resists_with_its_magic_points(tmp_path):
    text = (
        'body = "humanoid"\nmagic_points = 17\ncharacteristics = { STR = 20, CON = 12, SIZ = 13, INT = 13, DEX = 11 }'
    )
    context, vasana, count = fight("vasana", "one", 30, library=library_with(tmp_path, "rqg", text))
    stand_by(context, count)
    cast(context, vasana, spell("Demoralize", count), resistance=36)
    assert (chances(context, "resistance"), count.effects) == ([50 + 5 * (14 - 17)], ())


@pytest.mark.parametrize("fields", [{}, {"spirit_magic": (), "items": (Item("Ring", matrix="Mobility"),)}])
def test_a_spell_with_no_number_stays_at_1_point_where_it_is_variable(fields):
    context, vasana, _ = fight("vasana", "danakos", 30, rules=edition("rq3"))
    edit(vasana, **{"spirit_magic": ("Mobility",)} | fields)
    assert knows(context, vasana, "Mobility").spell.variable
    refused(context, vasana, spell("Mobility", points=2), because="only up to 1 point")


def shots_fired(tmp_path, *rounds):
    """The round, rank and weapon of each shot, when these weapons are tried in turn. Its DEX strike rank is 0."""
    names = ("Heavy Crossbow", "Light Crossbow", "Self Bow")
    weapons = ", ".join(f'{{ name = "{name}", skill = 50 }}' for name in names)
    library = library_with(tmp_path, "rq2", f"{HUMAN}weapons = [{weapons}]")
    context, archer, foe = fight("one", "danakos", 70, library=library, rules=edition("rq2"))
    take_in_hand(archer, archer.sheet.weapon["Heavy Crossbow"])
    shots = []
    for number, chain in enumerate(rounds, 1):
        foe.wounds = ()
        stand_by(context, foe)
        declare(context, archer, [Intent("shoot", foe.id, name) for name in chain])
        planned = forecast(context)[1][archer.id].acts
        shots += [(number, act.rank, act.intent.item) for act in planned if act.intent.action == "shoot"]
        finish_round(context)
    return shots


def test_a_second_crossbow_is_loaded_while_the_first_is_not(tmp_path):
    heavy, light = "Heavy Crossbow", "Light Crossbow"
    assert shots_fired(tmp_path, [heavy], [light], [heavy]) == [(1, 1, heavy), (2, 5, light)]
    assert shots_fired(tmp_path, [heavy, light, heavy]) == [(1, 1, heavy), (1, 6, light)]


def test_taking_up_a_bow_does_not_reload_a_crossbow(tmp_path):
    shots = shots_fired(tmp_path, ["Heavy Crossbow"], ["Self Bow"], ["Heavy Crossbow"], ["Heavy Crossbow"])
    assert [number for number, _, name in shots if name == "Heavy Crossbow"] == [1, 4]


@pytest.mark.parametrize("table", ["rq2", "quickstart", "rqg", "rq3"])
def test_a_runequest_2_priest_has_no_runes_and_casts_rune_magic_at_95(tmp_path, table):
    priest = 'cult = "Zola Fel"\nrank = "priest"\nrune_points = 3\nrune_magic = ["Shield"]'
    library = library_with(tmp_path, "rq2", HUMAN + priest)
    context, caster, _ = fight("one", "danakos", 70, library=library, rules=edition(table))
    assert total(chance(context, caster, knows(context, caster, "Shield"), Cast("Shield"))) == 95
