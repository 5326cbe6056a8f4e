"""A fight that is to be played many times, as plain data that another process can be sent."""

from msgspec import Struct

from strikerank.dice.source import Dice
from strikerank.features.registry import new_context
from strikerank.fight.agenda import lay_out, withdraw_acts
from strikerank.fight.context import FightContext
from strikerank.fight.encounters import start
from strikerank.fight.muster import join, recruit
from strikerank.fight.opening_doors import kept_apart
from strikerank.fight.round import MAX_ROUNDS
from strikerank.fight.run import fight_to_the_end
from strikerank.fight.state import Fight
from strikerank.fight.tactics import suggest
from strikerank.fight.ties import settle
from strikerank.fight.victory import sides_left
from strikerank.model.content import Content
from strikerank.model.creature import Creature
from strikerank.model.encounter import Encounter, sheets_in
from strikerank.model.events import Entry
from strikerank.model.sheet import Sheet
from strikerank.model.world import World
from strikerank.odds.script import Script, ScriptedFight
from strikerank.rules.arrival import put_under
from strikerank.rules.combat.room import make_room
from strikerank.rules.editions import edition

TACTICS = (
    "Everyone follows the suggested plans: spells before contact, missiles while the foe closes, the likelier "
    "defense, help for a fallen friend, and flight or surrender when beaten. Adventurers who save their magic keep "
    "half their magic points, and spend Rune points only to save a life or to end a spell on one of them. Standing "
    "orders are kept. The hidden come out when they strike or are met. Doors that keep the sides apart are opened. "
    "A wave with no round does not come, and nobody takes a way out that an adventure offers."
)


class Trial(Struct):
    """One playing of a fight."""

    game: FightContext
    scripted: ScriptedFight | None = None
    declared: tuple[str, ...] = ()

    def play(self, log: list[Entry] | None = None) -> str:
        """Returns the side that wins, "truce" if its adventure stops it, or else nothing.

        With both sides standing when the rounds run out, it is "apart" if walls part them, and otherwise "stalemate".
        """
        game = self.game
        if self.scripted:
            self.scripted.play(log, self.declared)
        else:
            fight_to_the_end(game, log)
        if self.scripted and self.scripted.stopped:
            return "truce"
        if not game.fight.winner and game.fight.round >= MAX_ROUNDS and len(sides_left(game)) > 1:
            return "apart" if kept_apart(game) else "stalemate"
        return game.fight.winner or ""


class Setup(Struct, frozen=True, kw_only=True):
    rules: str
    options: tuple[str, ...] = ()
    world: World  # those who are there already, as they are
    fight: Fight | None = None  # if it is under way. An adventure's that is not has the one before it
    encounter: Encounter = Encounter()  # that they start. Of a fight under way or an adventure's, only its foes join
    party: tuple[str, ...] = ()  # those who start the encounter, if not everyone
    script: Script | None = None
    cast: dict[str, str] = {}  # the ids of an adventure's cast, by slug
    known: dict[str, str] = {}  # those of them who are among the encounter's foes, by group
    declared: tuple[str, ...] = ()  # those whose intents a person has set
    spells: tuple[str, ...] = ()  # already on every adventurer, for nothing
    retimed: bool = False  # the round under way was laid out by another edition

    @property
    def foes(self) -> list[Sheet]:
        """The fresh ones."""
        return sheets_in(self.encounter.foes)

    @property
    def under_way(self) -> bool:
        return self.fight is not None and not (self.script and self.script.battle)

    def context(self, content: Content, dice: Dice) -> FightContext:
        """A copy of the table, before anything is begun."""
        world, rules = self.world.copy(), edition(self.rules, self.options)
        world.set_body_rules(rules.body_rules)
        game = new_context(content, rules, dice, world, self.fight and self.fight.copy())
        game.cast = self.cast
        return game

    def game(self, content: Content, dice: Dice) -> FightContext:
        return self.trial(content, dice).game

    def trial(self, content: Content, dice: Dice) -> Trial:
        """The fight, ready for its next step. The dice roll whatever is left to chance about those who take part."""
        game = self.context(content, dice)
        creatures = game.world.creatures
        scripted = ScriptedFight(self.script, content, game) if self.script else None
        present = game.combatants if self.fight else [creatures[key] for key in self.party or creatures]
        for creature in filter(is_adventurer, present):
            for spell in self.spells:
                put_under(game, creature, spell)
        if not self.fight:
            start(game, self.encounter, present, known={group: creatures[key] for group, key in self.known.items()})
        elif game.fighting:
            if self.retimed and game.fight.phase == "acting":
                _lay_out_afresh(game)
            if self.foes:
                join(game, recruit(game.world, self.foes, "foes"), self.encounter.distance)
        # As the table does after any command.
        make_room(game.field, game.combatants)
        if game.fight.phase == "intent":
            game.fight.intents |= suggest(game, [each for each in game.combatants if each.id not in self.declared])
        return Trial(game, scripted, self.declared)


def _lay_out_afresh(game: FightContext) -> None:
    """What is still to come this round gets the strike ranks of the rules now in force."""
    fight = game.fight
    waiting = {act.actor for act in fight.agenda} - {act.actor for act in fight.agenda if act.parting}
    actors = [each for each in game.combatants if each.id in waiting]
    for actor in actors:
        fight.intents[actor.id] = tuple(dict.fromkeys(act.intent for act in fight.agenda if act.actor == actor.id))
        withdraw_acts(game, actor)
    lay_out(game, actors)
    settle(game)


def is_adventurer(creature: Creature) -> bool:
    """Whether it is of the party, and not a mount, a spirit or a companion."""
    return (
        creature.side == "party"
        and not creature.link
        and (creature.sheet.adventurer or not creature.sheet.nature.kinds)
    )


def counts_for_the_party(game: FightContext, creature: Creature) -> bool:
    """Whether its fate is an adventurer's. An encounter's allies are not counted, nor are an adventure's cast."""
    of_the_cast = creature.id in game.cast.values() and not creature.enrolled
    return is_adventurer(creature) and creature.id not in game.fight.staging.allies and not of_the_cast
