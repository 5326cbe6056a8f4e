"""The same fight with one thing changed."""

from collections.abc import Callable

from msgspec.structs import replace

from strikerank.adventure.rebalancing import with_battle
from strikerank.errors import BadInput
from strikerank.fight.pursuit import FLEEING
from strikerank.model.battlefield import Battlefield
from strikerank.model.content import Content
from strikerank.model.encounter import Encounter, Group
from strikerank.model.sheet import Sheet
from strikerank.model.spell import Spell
from strikerank.odds.forecast import Forecast
from strikerank.odds.intervals import Estimate, correlation, difference
from strikerank.odds.setup import Setup, is_adventurer
from strikerank.packs.abilities import find_spell
from strikerank.rules.character.variation import armored
from strikerank.rules.editions import EDITIONS, edition, fits
from strikerank.rules.editions.options import OPTIONS
from strikerank.rules.magic.known import split

CHANCES = ("party_wins", "any_death", "wipe_out")
MEASURES = {
    "party_wins": "The party wins",
    "any_death": "Someone dies",
    "wipe_out": "Wipe-out",
    "rounds": "Rounds",
    "magic_points": "Magic points spent",
    "rune_points": "{points} spent",
}


def measure_titles(seen: Forecast) -> dict[str, str]:
    return {key: title.format(points=seen.points_title) for key, title in MEASURES.items()}


def under_rules(setup: Setup, name: str) -> Setup:
    rules = edition(name)
    return replace(
        setup,
        rules=rules.name,
        retimed=rules.name != setup.rules,
        options=tuple(each for each in setup.options if fits(OPTIONS[each], EDITIONS[rules.name])),
    )


def with_option(setup: Setup, name: str) -> Setup:
    """The setup with a house rule on, in place of any that it conflicts with."""
    added = [OPTIONS[each] for each in edition(setup.rules, (name,)).options]
    kept = (
        each for each in setup.options if not any(one.decides and one.decides == OPTIONS[each].decides for one in added)
    )
    return replace(setup, options=edition(setup.rules, (*kept, name)).options)


def with_foes(setup: Setup, sheets: list[Sheet]) -> Setup:
    return replace(setup, encounter=setup.encounter.with_foes(sheets))


def _with_its_encounter(setup: Setup, change: Callable[[Encounter], Encounter]) -> Setup:
    """With a change to the encounter that is to begin, or to the waves of a fight under way."""
    if setup.fight and setup.under_way:
        fight = setup.fight.copy()
        fight.staging = replace(fight.staging, waves=change(Encounter(waves=fight.staging.waves)).waves)
        return replace(setup, fight=fight)
    if script := setup.script:
        return replace(setup, script=replace(script, encounter=script.encounter and change(script.encounter)))
    return replace(setup, encounter=change(setup.encounter))


def in_the_open(setup: Setup) -> Setup:
    """With no ground and no standing orders. Everyone starts where they did, and whoever is running runs on."""
    bare = _with_its_encounter(setup, lambda each: replace(each.with_each(_unordered), ground=Battlefield()))
    if bare.fight and bare.under_way:
        bare.fight.orders = {key: each for key, each in bare.fight.orders.items() if each == FLEEING}
        bare.fight.staging = replace(bare.fight.staging, orders={})
    if bare.under_way or (bare.script and bare.world.sketched):
        bare = replace(bare, world=replace(bare.world, battlefield=Battlefield()))
    if bare.script and (battle := bare.script.battle):
        bare = replace(bare, script=with_battle(bare.script, battle, replace(battle, ground="")))
    if bare == setup:
        raise BadInput("This fight is on open ground already, with no orders.")
    return bare


def _unordered(group: Group) -> Group:
    return replace(group, order=None)


def with_every_wave(setup: Setup) -> Setup:
    """Those that wait to be called come in the next round."""
    if not has_uncalled_waves(setup):
        raise BadInput("This fight has no wave that waits to be called.")
    return _with_waves_called(setup)


def has_uncalled_waves(setup: Setup) -> bool:
    return _with_waves_called(setup) != setup


def _with_waves_called(setup: Setup) -> Setup:
    due = (setup.fight.round if setup.fight and setup.under_way else 1) + 1

    def called(encounter: Encounter) -> Encounter:
        return replace(encounter, waves=tuple(replace(each, round=each.round or due) for each in encounter.waves))

    return _with_its_encounter(setup, called)


def can_be_cast_first(spell: Spell) -> bool:
    return not spell.instant and spell.target not in ("foe", "spirit")


def with_spell(setup: Setup, content: Content, entry: str) -> Setup:
    spell = find_spell(entry, content.under(setup.rules))
    if not can_be_cast_first(spell):
        raise BadInput(f"{spell.name} is not a spell that lasts, and that one casts on a friend.")
    return replace(setup, spells=(*setup.spells, entry))


def with_armor(setup: Setup, points: int) -> Setup:
    world = setup.world.copy()
    for creature in filter(is_adventurer, world.creatures.values()):
        creature.sheet = armored(creature.sheet, points)
    return replace(setup, world=world)


def case(setup: Setup, content: Content, change: str, value: str) -> tuple[str, Setup]:
    """A changed setup, and its title. The change is of `rules`, an `option`, a `spell`, `ground` or `waves`."""
    match change:
        case "rules":
            return f"Under {edition(value).title}", under_rules(setup, value)
        case "option":
            changed = with_option(setup, value)
            titles = [OPTIONS[each].title for each in changed.options if each not in setup.options]
            if not titles:
                raise BadInput("That house rule is on already.")
            return f"House rule: {'; '.join(titles)}", changed
        case "ground":
            return "On open ground, with no orders", in_the_open(setup)
        case "waves":
            return "With every wave called at once", with_every_wave(setup)
        case "spell":
            changed, points = with_spell(setup, content, value), split(value)[1]
            name = find_spell(value, content.under(setup.rules)).name
            return f"With {name}{f' {points}' if points else ''} cast", changed
    raise BadInput(f"There is no what-if called '{change}'.")


def differences(after: Forecast, before: Forecast) -> dict[str, Estimate]:
    """Runs of one length are compared fight by fight, since they had the same dice."""

    def correlated(key: str) -> float:
        if after.fights != before.fights:
            return 0
        ones, others = ([getattr(each, key) for each in seen.records] for seen in (after, before))
        return correlation(ones, others, of_chances=key in CHANCES)

    return {key: difference(getattr(after, key), getattr(before, key), correlated(key)) for key in MEASURES}
