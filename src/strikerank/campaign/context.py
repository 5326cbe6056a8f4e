"""What a command works on: a private copy of the state, kept only if the command succeeds."""

from collections.abc import Iterator
from contextlib import contextmanager

from strikerank.campaign.players.seats import Seating
from strikerank.campaign.real_dice import Boxes, PromptingDice, Replies, RollPrompter
from strikerank.campaign.state import Answers, Inputs, Pending, State, TableStatus
from strikerank.dice.asking import AskingDice
from strikerank.dice.source import Dice
from strikerank.features.registry import new_context
from strikerank.fight.context import FightContext
from strikerank.model.audience import PUBLIC, numbers_known, players_own
from strikerank.model.content import Content
from strikerank.model.creature import Creature
from strikerank.model.events import Checked, Entry, Event, Told
from strikerank.model.grade import Grade, split_grade
from strikerank.model.names import find, slug
from strikerank.model.sheet import Sheet
from strikerank.packs.library import Library
from strikerank.packs.own import OwnLibrary
from strikerank.rules.companions import companions_of
from strikerank.rules.context import GM
from strikerank.rules.editions import edition
from strikerank.rules.effects import end_scene

# What inputs are kept under, if not a step of a fight.
ASKED, SCENE = "asked", "scene/"


class CommandContext:
    def __init__(
        self,
        state: State,
        library: Library,
        dice: Dice,
        status: TableStatus,
        seating: Seating,
        replies: Replies | None = None,
    ) -> None:
        self.state = state.copy()
        self.library = library
        self.dice = dice
        self.offers, self.undos = status.offers, status.undos
        self.seating = seating
        self.closes_question = False
        self.known_ids: frozenset[str] | None = None  # in a rehearsal for players, whose figures may count
        self.entries: list[tuple[int, Entry]] = []  # each with its fight's number
        self.pictures: list[bytes] = []  # to be stored with the command
        self.inputs: dict[str, Inputs] = {}  # by step, to offer again after an undo
        self.taken: set[str] = set()  # the steps that have been run
        self.first_step = self.step
        self.typing = False  # the GM has dice on the line for that step
        self.prompter = RollPrompter(replies, seating.mask, self.offered(ASKED))

    def offered(self, step: str = "") -> Answers:
        """The dice on offer for a step, by default the one that is up."""
        return self.offers.get(step or self.step, Inputs()).rolls

    def note_inputs(self, step: str, inputs: Inputs) -> None:
        if inputs != Inputs():
            self.inputs[step] = self.inputs.get(step, Inputs()).merged(inputs)

    def real_dice(self, boxes: Boxes | None = None, *, foes: bool = True) -> Dice:
        """The table's dice, but for those who roll their own, with or without `foes`. The GM does if the foes do."""
        world = self.state.world
        real = {key for key, each in world.creatures.items() if each.settings.real_dice and (foes or players_own(each))}
        return PromptingDice(
            self.prompter, self.dice, real | {GM.id} if "foes" in world.real_dice else real, boxes or {}
        )

    def creature(self, creature_id: str) -> Creature:
        """At the table, on the roster or in the bestiary."""
        return self.state.bestiary.creatures.get(creature_id) or self.state.world.creature(creature_id)

    @property
    def roster(self) -> list[Creature]:
        return [each for each in self.state.world.creatures.values() if each.enrolled]

    @property
    def roster_and_companions(self) -> list[Creature]:
        roster = self.roster
        return roster + [each for owner in roster for each in companions_of(self.state.world, owner)]

    def played_from(self, creature_id: str) -> list[str]:
        """The ids of those whom this adventurer's seat plays: the adventurer, then the companions that players know."""
        world = self.state.world
        owner = world.creatures.get(creature_id)
        known = (each for each in (companions_of(world, owner) if owner else ()) if numbers_known(each))
        return [creature_id, *(each.id for each in known if owner and each.side == owner.side)]

    @property
    def on_phones(self) -> set[str]:
        """The ids of everyone whom a seat plays."""
        return {key for seated in self.seating.seated for key in self.played_from(seated)}

    def own_creature(self, name: str) -> Creature | None:
        """The bestiary's creature of that name."""
        return next((each for each in self.state.bestiary.creatures.values() if slug(each.name) == slug(name)), None)

    def kind(self, typed: str) -> str:
        """The id of the bestiary's creature that is meant, or the key of a pack's. An id or key beats a name."""
        packed = self.library.content.creatures
        if typed in self.state.bestiary.creatures or typed in packed:
            return typed
        own = self.own_creature(typed)
        return own.id if own else find(typed, packed, "creature")

    def graded_kind(self, typed: str) -> tuple[Grade, str]:
        """As `kind`, of a name that may have a grade before it: "elite broo". A whole name beats that reading."""
        if self.own_creature(typed) or slug(typed) in self.library.content.creatures:
            return "", self.kind(typed)
        grade, name = split_grade(typed)
        return grade, self.kind(name)

    def sheet(self, typed: str) -> Sheet:
        kind = self.kind(typed)
        own = self.state.bestiary.creatures.get(kind)
        return own.sheet if own else self.library.content.creatures[kind]

    def set_own_library(self, own: OwnLibrary) -> None:
        """It applies at once. Raises `BadInput` if an entry is not sound."""
        self.library, self.state.library = self.library.with_own(own), own

    @property
    def content(self) -> Content:
        return self.library.content.under(self.state.rules)

    def note(self, text: str, *, secret: bool) -> None:
        self.log(Entry((Told(None, text, "note", PUBLIC),), secret=secret))

    def game(self, state: State | None = None, dice: Dice | None = None) -> FightContext:
        state = state or self.state
        game = new_context(
            self.library.content, edition(state.rules, state.options), dice or self.dice, state.world, state.fight
        )
        game.known_ids = self.known_ids
        game.cast = state.adventure_run.progress.cast if state.adventure_run else {}
        return game

    def end_scene(self, game: FightContext) -> None:
        """End what belonged to the last fight or meeting. The scene of an adventure is the adventure's to change."""
        adventure_run, self.state.called_roll = self.state.adventure_run, None
        end_scene(game, keep_scenery=adventure_run is not None and not adventure_run.progress.ending)

    def log(self, entry: Entry | None) -> None:
        if entry and entry.events:
            self.entries.append((self.state.fights, entry))

    @contextmanager
    def logged(
        self,
        typed: Boxes | None = None,
        *,
        secret: bool = False,
        heading: str = "",
        automatic: bool = False,
        asks_foes: bool = True,
    ) -> Iterator[FightContext]:
        """A fight context whose events become one entry in the log.

        Rolls not `typed` are asked of those who use real dice, unless they are all to be `automatic`.
        """
        events: list[Event] = []
        self.prompter.note({} if secret else typed or {})
        game = self.game(
            dice=AskingDice(typed or {}, self.dice if automatic else self.real_dice(typed, foes=asks_foes))
        )
        game.stops_for_the_dying = True
        game.events = events
        yield game
        fight = self.state.fight
        self.log(Entry(tuple(events), fight.round if self.game().fighting else 0, 0, secret, heading))
        rollers = {event.who.id for event in events if isinstance(event, Checked)}
        if secret and self.state.downtime_open and any(each.id in rollers for each in self.roster):
            # The phones show experience checks then, and a new one would give the result away.
            self.state.downtime_after = None
            self.note("Downtime is over.", secret=False)

    @property
    def step(self) -> str:
        """Names the next step. The name is the same when the step comes round again after an undo."""
        fight = self.state.fight
        when = f"{self.state.fights}/{fight.round}"
        if fight.phase != "acting":
            return f"{when}/{fight.phase}"
        if not fight.agenda:
            return f"{when}/end"
        act = fight.agenda[0]
        same = (each for each in fight.done if each.actor == act.actor and each.intent.action == act.intent.action)
        return f"{when}/{act.actor}/{act.intent.action}/{sum(not each.lapsed for each in same)}"

    @property
    def act(self) -> int | None:
        """The number of the act that is up."""
        return next((act.number for act in self.state.fight.agenda), None)

    @property
    def pending(self) -> Pending:
        pending = self.state.pending
        step = self.step
        return pending if pending.step == step else self.state.ahead.get(step) or Pending(step)
