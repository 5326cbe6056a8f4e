"""The same fight with the party saving its Rune magic, and going all out."""

from msgspec.structs import replace

from strikerank.dice.source import SeededDice
from strikerank.fight.context import FightContext
from strikerank.fight.tactics.policy import set_magic_policy
from strikerank.model.content import Content
from strikerank.model.creature import Creature, MagicPolicy
from strikerank.odds.setup import Setup, counts_for_the_party
from strikerank.rules.magic.known import buys_castings, known_spells


def _casters(game: FightContext) -> list[Creature]:
    """The adventurers who have Rune magic to save."""
    party = (each for each in game.combatants if counts_for_the_party(game, each) and not each.dead)
    return [each for each in party if any(known.spell.magic == "rune" for known in known_spells(game, each))]


def policy_of(game: FightContext) -> MagicPolicy | None:
    """How the party plays, if it has Rune magic and all play alike."""
    policies = {each.settings.magic_policy for each in _casters(game)}
    return policies.pop() if len(policies) == 1 else None


def points_title(game: FightContext) -> str:
    """What the party's points are called. If nobody has any, it is what the edition calls them."""
    bought = {buys_castings(each.sheet) for each in _casters(game)} or {game.rules.build.one_use_magic}
    return "Rune and divine points" if len(bought) > 1 else "Divine points" if bought.pop() else "Rune points"


def with_policy(setup: Setup, policy: MagicPolicy) -> Setup:
    world = setup.world.copy()
    set_magic_policy((each for each in world.creatures.values() if each.side == "party"), policy)
    return replace(setup, world=world)


def the_other_way(content: Content, setup: Setup) -> Setup | None:
    """Going all out, or saving its magic if all go all out already. None for a party with no Rune magic."""
    game = setup.game(content, SeededDice(0))
    if not _casters(game):
        return None
    return with_policy(setup, "saving" if policy_of(game) == "all-out" else "all-out")
