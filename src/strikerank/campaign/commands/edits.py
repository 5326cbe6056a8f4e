"""The GM outranks the engine: any points, condition or setting of a creature can be changed."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from strikerank.campaign.commands.belongings import weapon_of
from strikerank.campaign.commands.command import TableCommand, Text
from strikerank.campaign.context import CommandContext
from strikerank.campaign.figures import figures
from strikerank.errors import BadInput, Refused
from strikerank.fight.actions.drawing import changed_hands
from strikerank.fight.pursuit import end_flight
from strikerank.fight.tactics.policy import set_magic_policy
from strikerank.model.audience import PUBLIC, players_own
from strikerank.model.creature import Creature, MagicPolicy, Side
from strikerank.model.effect_data import Riding
from strikerank.model.names import find, slug
from strikerank.rules.body.healing import fester, wounds_in
from strikerank.rules.body.health import health
from strikerank.rules.combat.gear import held, let_go, take_in_hand, unusable
from strikerank.rules.combat.ground import disengage
from strikerank.rules.combat.mounts import unseat
from strikerank.rules.companions import companions_of, follow_owner
from strikerank.rules.effects import remove_where
from strikerank.rules.hooks import trait_that

STANDING_DEFENSES = ("best", "ask", "dodge", "none")


class Edit(TableCommand, frozen=True):
    """Set one of the points that change in play."""

    creature: str
    figure: Text
    value: Text = ""

    backstage = True

    def apply(self, context: CommandContext) -> None:
        creature = context.state.world.creature(self.creature)
        with context.logged() as game:
            figure = next((each for each in figures(game, creature) if each.key == self.figure), None)
            if figure is None:
                raise BadInput(f"{creature.name} has no such number.")
            value = figure.set(self.value)
            game.tell(None, f"The GM changes {creature.name}’s {figure.label} from {figure.value} to {value}.")


def rename(context: CommandContext, creature: Creature, name: str) -> None:
    if not name:
        raise BadInput("A name cannot be blank.")
    with context.logged() as game:
        game.tell(creature, f"is now called {name}.")
    if creature.id in context.state.bestiary.creatures:
        if not slug(name) or context.own_creature(name) not in (None, creature):
            raise BadInput("Each creature in the bestiary needs a name of its own.")
        creature.sheet = replace(creature.sheet, name=name)
    creature.name = name


class Rename(TableCommand, frozen=True):
    creature: str
    name: Annotated[str, Meta(max_length=80)] = ""

    backstage = True

    def apply(self, context: CommandContext) -> None:
        rename(context, context.creature(self.creature), " ".join(self.name.split()))


class SetCondition(TableCommand, frozen=True):
    """Switch prone, dead, fled, surrendered, a pack's condition or a trait on or off. Any effect goes off by name."""

    creature: str
    name: Text
    on: bool = False

    backstage = True

    def apply(self, context: CommandContext) -> None:
        creature = context.creature(self.creature)
        with context.logged() as game:
            if self.name in ("prone", "dead", "fled", "surrendered"):
                self._set_flag(creature)
                if self.name == "fled":
                    end_flight(game, creature)
                if creature.withdrawn:
                    disengage(game, creature)
                game.tell(creature, f"is {'now' if self.on else 'no longer'} marked as {self.name}.")
                for companion in companions_of(game.world, creature):
                    follow_owner(game, companion)
                return
            if (riding := creature.effect(Riding)) and slug(riding.name) == slug(self.name):
                unseat(game, creature)
            had = creature.effects
            remove_where(game, creature, lambda each: slug(each.name) == slug(self.name), quietly=True)
            own = next((each for each in creature.sheet.switches if slug(each.name) == slug(self.name)), None)
            if self.on and own:
                trait = trait_that(creature.sheet, lambda each: each.trait.effect is own)
                creature.effects += (trait.switched_on(game, own) if trait else own,)
            elif self.on:
                conditions = game.content.conditions
                condition = conditions[find(self.name, conditions, "condition")]
                if "festering" in condition.states and not wounds_in(creature, None):
                    raise BadInput(f"{creature.name} has no wound to fester.")
                creature.effects += (fester(creature, condition),)
            game.tell(creature, f"is {'now' if self.on else 'no longer'} marked as {self.name}.")
            for effect in (*had, *creature.effects):
                if (effect in had) != (effect in creature.effects):
                    game.tempo_changes(creature, effect, ending=effect in had)

    def _set_flag(self, creature: Creature) -> None:
        if self.name == "prone":
            if not self.on and not self.anyway and (health(creature).lame or health(creature).unconscious):
                raise Refused(f"{creature.name} is too badly hurt to stand.")
            creature.prone = self.on
        elif self.name == "dead":
            creature.dead = self.on
            creature.prone |= self.on
        else:
            creature.withdrawn = "" if not self.on else "fled" if self.name == "fled" else "surrendered"


class SwapHands(TableCommand, frozen=True):
    """Put a weapon in hand or away at once, at no cost in strike ranks."""

    creature: str
    weapon: Text

    def apply(self, context: CommandContext) -> None:
        creature = context.creature(self.creature)
        weapon = weapon_of(creature, self.weapon)
        if weapon.kind == "natural":
            raise BadInput(f"A {weapon.name} needs no readying.")
        with context.logged() as game:
            if held(creature, weapon):
                let_go(creature, weapon.item)
                game.tell(creature, f"puts away the {weapon.item}.", to=PUBLIC)
            elif not self.anyway and (why := unusable(creature, weapon)):
                raise Refused(why)
            else:
                take_in_hand(creature, weapon)
                game.tell(creature, f"has the {weapon.item} in hand.", to=PUBLIC)
            changed_hands(game, creature)


class SetHabits(TableCommand, frozen=True):
    """Set a combatant's standing choices. Those left out stay as they are."""

    creature: str
    defense: Text | None = None
    real_dice: bool | None = None
    covers: tuple[Text, ...] | None = None

    label = "a standing choice"

    def apply(self, context: CommandContext) -> None:
        creature = context.creature(self.creature)
        sheet = creature.sheet
        if self.defense:
            creature.settings.defense = find(self.defense, [*STANDING_DEFENSES, *sheet.weapon], "defense")
        if self.real_dice is not None:
            for each in (creature, *companions_of(context.state.world, creature)):
                each.settings.real_dice = self.real_dice
        if self.covers is not None:
            creature.settings.shield_covers = tuple(find(name, sheet.location, "location") for name in self.covers)


class SetMagicPolicy(TableCommand, frozen=True):
    """Whether the party's suggested plans save its Rune magic or go all out. It holds until it is changed."""

    policy: MagicPolicy

    label = "how the party uses its magic"

    def apply(self, context: CommandContext) -> None:
        set_magic_policy(filter(players_own, context.state.world.creatures.values()), self.policy)


class SetDice(TableCommand, frozen=True):
    """Real or automatic dice for a whole side."""

    side: Side
    real: bool = False

    label = "who rolls real dice"

    def apply(self, context: CommandContext) -> None:
        context.state.world.set_dice(self.side, real=self.real)
