"""One ability helping another: augments (p2), and inspiration by a Rune (p8) or a passion (p10)."""

from collections.abc import Sequence

from strikerank.dice.bands import SUCCESSES, Result
from strikerank.dice.expression import parse
from strikerank.model.audience import numbers_known, private
from strikerank.model.creature import Creature
from strikerank.model.effect import Effect, Modifier, State
from strikerank.model.effect_data import Augmented, Doubt, Inspiration, Turmoil
from strikerank.model.names import listed, slug
from strikerank.model.parts import Part
from strikerank.model.world import DAY, HOUR
from strikerank.rules.abilities import ability_chance, roll_tag
from strikerank.rules.character import runes
from strikerank.rules.checks import check, oppose
from strikerank.rules.context import RulesContext
from strikerank.rules.effects import attach, remove_where

AUGMENTS: dict[Result, int] = {"critical": 50, "special": 30, "success": 20, "failure": -20, "fumble": -50}
_SETBACK = -10
_LOSS = parse("1D10")
# The booklet leaves it to the GM, between minutes and days. The GM can end it sooner.
_TURMOIL = HOUR
_COMBAT_SKILLS = ("Dodge", "Spirit Combat")


def inspiring(game: RulesContext, creature: Creature, name: str) -> bool:
    """Runes and passions inspire, by their own tables. Anything else augments."""
    return runes.is_rune(game.content, creature, name) or name in runes.passions(creature)


def refusal(game: RulesContext, helper: Creature, support: str, helped: Creature, ability: str) -> str:
    tag = roll_tag(ability)
    for effect in helped.effects:
        if effect.is_a(Augmented, Inspiration) and any(each.to == tag for each in effect.modifiers):
            return f"{helped.name}’s {ability} already has help ({effect.name}), and a roll can have only one."
    if helper.id == helped.id and support == ability:
        return "An ability cannot help itself."
    if not inspiring(game, helper, support):
        return ""
    if helper.id != helped.id:
        return f"Runes and passions inspire only their owner. {helper.name} can help with a skill."
    if helper.effect(Inspiration):
        return f"{helper.name} has already tried for inspiration in this situation."
    if runes.barred(helper, support):
        return f"{helper.name} is in turmoil, and cannot call on {support}."
    return _out_of_scope(game, helper, support, ability)


def _out_of_scope(game: RulesContext, creature: Creature, rune: str, ability: str) -> str:
    """An Element has its own skills, sense and weapons. Whether a Power or Form fits is for the GM."""
    element = game.content.runes.get(slug(rune))
    if element is None or element.kind != "element" or ability == "resistance":
        return ""
    weapon, skill = creature.sheet.weapon.get(ability), game.content.skill_type(ability)
    if weapon:
        fits = weapon.group in element.weapons
    else:
        peaceful = skill is not None and skill.category == element.category and ability not in _COMBAT_SKILLS
        fits = peaceful or ability == element.sense
    weapons = f"its own weapons ({', '.join(element.weapons)})"
    scope = listed(filter(None, (f"{element.category} skills outside combat", element.sense, weapons)))
    return "" if fits else f"{rune} inspires {scope}, and not {ability}."


def augment(
    game: RulesContext, helper: Creature, support: str, helped: Creature, ability: str, extra: Sequence[Part] = ()
) -> Result:
    """Roll the supporting ability. A skill changes the next roll; a Rune or passion, the whole situation."""
    result = check(game, helper, support, [*ability_chance(game, helper, support, anyway=True), *extra]).result
    bonus = (Modifier(roll_tag(ability), AUGMENTS[result]),)
    if not inspiring(game, helper, support):
        # Players see the effect's name on the one who is helped.
        named = helper is not helped and numbers_known(helper)
        name = f"{helper.name}’s {support}" if named else f"{support} augment"
        key, ends = f"augment/{roll_tag(ability)}", game.world.clock + DAY
        attach(game, helped, Effect(name, bonus, ("once", "situational"), key, data=Augmented(), ends=ends))
        game.tell(
            helped,
            f"gets {AUGMENTS[result]:+} on the next {ability} roll from {support}.",
            "augment",
            to=private(helper, helped),
        )
    elif result in SUCCESSES:
        _mark(game, helped, f"Inspired by {support}", bonus)
        game.tell(
            helped, f"is inspired by {support}: {AUGMENTS[result]:+} to {ability}.", "inspiration", to=private(helped)
        )
    elif runes.is_rune(game.content, helper, support):
        _fail_rune(game, helper, support, result)
    else:
        _fail_passion(game, helper, support, result)
    return result


def _mark(game: RulesContext, creature: Creature, name: str, modifiers: tuple[Modifier, ...] = ()) -> None:
    """Whatever came of it, this was the situation's one try."""
    attach(game, creature, Effect(name, modifiers, ("situational",), data=Inspiration(), ends=game.world.clock + DAY))


def _fail_rune(game: RulesContext, creature: Creature, rune: str, result: Result) -> None:
    _mark(game, creature, "Uninspired")
    if result == "fumble":
        _crisis(game, creature, rune, f"Turmoil over {rune}", "rune barred", "cannot use that Rune for now")
        return
    clear_doubt(game, creature, rune)
    note = "Until a day is spent meditating on the Rune."
    attach(game, creature, Effect(f"Doubting {rune}", (Modifier(rune, _SETBACK),), data=Doubt(rune), note=note))
    game.tell(
        creature, f"is at {_SETBACK} with {rune} until a day’s meditation on it.", "inspiration", to=private(creature)
    )


def _fail_passion(game: RulesContext, creature: Creature, passion: str, result: Result) -> None:
    if result == "fumble":
        _mark(game, creature, "Uninspired")
        _crisis(game, creature, passion, "Despair", "despairing", "can only run or hide")
        return
    _mark(game, creature, f"Shaken in {passion}", (Modifier("roll", _SETBACK),))
    game.tell(
        creature, f"is at {_SETBACK} on every roll while this situation lasts.", "inspiration", to=private(creature)
    )


def _crisis(game: RulesContext, creature: Creature, name: str, title: str, state: State, text: str) -> None:
    lost = game.roll(creature, "loss", _LOSS)
    runes.lower(game.content, creature, name, lost)
    attach(game, creature, Effect(title, states=(state,), data=Turmoil(name), ends=game.world.clock + _TURMOIL))
    game.tell(creature, f"loses {lost} from {name}, and {text}.", "despair", to=private(creature))


def doubts(creature: Creature) -> list[str]:
    return [effect.data.rune for effect in creature.effects if isinstance(effect.data, Doubt)]


def clear_doubt(game: RulesContext, creature: Creature, rune: str) -> None:
    remove_where(game, creature, lambda effect: effect.data == Doubt(rune), quietly=True)


def personality(game: RulesContext, creature: Creature, name: str) -> bool:
    """Whether it acts as the Rune or passion would have it (p9)."""
    follows = check(game, creature, name, ability_chance(game, creature, name, anyway=True)).result in SUCCESSES
    other = runes.opposite(game.content, name)
    against = f"follows {other} instead of {name}." if other else f"acts against {name}."
    game.tell(creature, f"follows {name}." if follows else against, "personality", to=private(creature))
    if follows:
        _hold_to(game, creature, name)
    return follows


def conflict(game: RulesContext, creature: Creature, one: str, other: str) -> None:
    """Two of its Runes or passions, opposed (p9). One of 80 or more binds it unless the other wins (p11)."""
    pulls = [(creature, name, ability_chance(game, creature, name, anyway=True)) for name in (one, other)]
    made = oppose(game, *pulls)
    winner = {"first": one, "second": other}.get(made.verdict)
    outcome = f"follows {winner} over {other if winner == one else one}." if winner else "is still torn."
    game.tell(creature, outcome, "personality", to=private(creature))
    for name in (one, other):
        if winner in (name, None):
            _hold_to(game, creature, name)
        elif name in compelling(game, creature):
            game.tell(
                creature, f"may act against {name} this time, and lose none of it.", "compulsion", to=private(creature)
            )


def _hold_to(game: RulesContext, creature: Creature, name: str) -> None:
    if name in compelling(game, creature):
        game.tell(
            creature,
            f"must heed {name}, or defy it and drop to {runes.COMPELLING - 1}.",
            "compulsion",
            to=private(creature),
        )


def compelling(game: RulesContext, creature: Creature) -> dict[str, int]:
    """The Runes and passions so strong that the GM may hold it to them (p11)."""
    rated = {rune.name: runes.rune_rating(game.content, creature, rune.name) for rune in game.content.runes.values()}
    rated |= creature.sheet.runes | creature.sheet.passions
    return {name: rating for name, rating in rated.items() if rating >= runes.COMPELLING}


def defy(game: RulesContext, creature: Creature, name: str) -> None:
    """Act against it without a roll, and it drops below the mark."""
    rating = compelling(game, creature)[name]
    runes.lower(game.content, creature, name, rating - runes.COMPELLING + 1)
    game.tell(
        creature,
        f"defies {name}, which drops from {rating} to {runes.COMPELLING - 1}.",
        "compulsion",
        to=private(creature),
    )
