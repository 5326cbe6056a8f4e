"""The fights that odds can be asked of, and how an answer of Balance is applied to each.

Balance tries a change by making it on a copy of the campaign, with the command that its button sends. So what was tried
is what the click brings about.
"""

from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from django.http import QueryDict
from django.utils.datastructures import MultiValueDict
from msgspec.structs import replace

from strikerank.campaign import fights
from strikerank.campaign.arranging import WhileArranging, arranged, as_arranged, working_on
from strikerank.campaign.commands.balancing import (
    BalanceEncounter,
    BalanceFight,
    BalanceSceneFight,
    ChangeLink,
    Foes,
    line_up,
    scene_fight,
    standing_foes,
)
from strikerank.campaign.commands.command import TableCommand
from strikerank.campaign.commands.encounters import StartEncounter, StartPrepared
from strikerank.campaign.commands.lineup import AddCombatants, NewFight
from strikerank.campaign.context import CommandContext
from strikerank.campaign.note_duels import sides_of
from strikerank.campaign.note_renames import linkable
from strikerank.campaign.note_text import Link, links_of
from strikerank.campaign.notes import Note
from strikerank.campaign.saved_encounters import with_sheets
from strikerank.dice.source import SeededDice
from strikerank.errors import BadInput
from strikerank.model.encounter import USUAL_DISTANCE, Encounter
from strikerank.model.grade import Grade, split_grade, with_grade
from strikerank.odds.foe_changes import changed_encounter
from strikerank.odds.setup import Setup
from strikerank.web.finder.results import Send
from strikerank.web.finder.scope import Scope
from strikerank.web.forms import read_command
from strikerank.web.notes.links import Links, split_count
from strikerank.web.routes.odds_setups import setup_of_encounter, setup_of_the_table, whole_number


class Fill(NamedTuple):
    """A box of the New fight form, and what to put in it."""

    box: str
    value: str


class Subject:
    """A fight, as the campaign stood when its odds were asked for."""

    title = ""
    caveat = ""  # what a click on an answer does, or why there is none

    def __init__(self, context: CommandContext) -> None:
        self.context = context
        self.adventure = run.adventure if (run := context.state.adventure_run) else None

    def setup(self, foes: Foes | None = None) -> Setup:
        """As it is, or with those foes."""
        context = copy(self.context)
        context.state, context.entries, context.dice = context.state.copy(), [], SeededDice(0)
        return self._setup(context, foes)

    def _setup(self, context: CommandContext, foes: Foes | None) -> Setup:
        raise NotImplementedError

    def applying(self, foes: Foes) -> TableCommand | Fill | None:
        raise NotImplementedError


def _started(context: CommandContext, encounter: Encounter) -> Setup:
    return setup_of_encounter(context, *fights.gather(context, encounter, anyway=True))


class Prepared(Subject):
    def __init__(self, context: CommandContext, name: str) -> None:
        super().__init__(context)
        self.title = fights.prepared(context, name).name

    def _setup(self, context: CommandContext, foes: Foes | None) -> Setup:
        if foes:
            self.applying(foes).apply(context)
        return _started(context, fights.prepared(context, self.title))

    def applying(self, foes: Foes) -> TableCommand:
        return BalanceEncounter(self.title, foes)


class Sample(Subject):
    caveat = "It is saved among your own encounters, under the same name."

    def __init__(self, context: CommandContext, key: str) -> None:
        super().__init__(context)
        self.key, self.title = key, fights.sample(context, key).name

    def _setup(self, context: CommandContext, foes: Foes | None) -> Setup:
        encounter = with_sheets(context, fights.sample(context, self.key))
        return _started(context, changed_encounter(encounter, foes.change(context)) if foes else encounter)

    def applying(self, foes: Foes) -> TableCommand:
        return BalanceEncounter(self.key, foes, sample=True)


class Arranged(Subject):
    def __init__(self, context: CommandContext) -> None:
        super().__init__(context)
        self.title = arranged(context).name or "A new encounter"
        with working_on(context, as_arranged(context.state)):
            self.standing = line_up(standing_foes(context, arranged=True))

    def _setup(self, context: CommandContext, foes: Foes | None) -> Setup:
        if foes:
            WhileArranging(self.applying(foes)).apply(context)
        return _started(context, arranged(context))

    def applying(self, foes: Foes) -> TableCommand:
        return BalanceFight(foes, self.standing, arranged=True)


class UnderWay(Subject):
    def __init__(self, context: CommandContext, question: int) -> None:
        super().__init__(context)
        self.title, self.question = f"{context.state.fight.title}, from round {context.state.fight.round}", question

    def _setup(self, context: CommandContext, foes: Foes | None) -> Setup:
        if foes:
            self.applying(foes).apply(context)
        return setup_of_the_table(context)

    def applying(self, foes: Foes) -> TableCommand:
        standing = line_up(standing_foes(self.context, arranged=False))
        return BalanceFight(foes, standing, question=self.question)


class InTheScene(Subject):
    def __init__(self, context: CommandContext, number: int, title: str) -> None:
        super().__init__(context)
        self.number, self.title = number, title

    def _setup(self, context: CommandContext, foes: Foes | None) -> Setup:
        if foes:
            self.applying(foes).apply(context)
        return setup_of_the_table(context, scene_fight(context, self.number, self.title))

    def applying(self, foes: Foes) -> TableCommand:
        return BalanceSceneFight(self.number, self.title, foes)


Picking = NewFight | AddCombatants


class Picked(Subject):
    """Foes who are picked by kind, for a new fight or to join one."""

    def __init__(self, context: CommandContext, command: Picking) -> None:
        super().__init__(context)
        self.command = replace(command, anyway=True)
        joining = f"{context.state.fight.title}, with more foes"
        self.title = self.setup().encounter.name if isinstance(command, NewFight) else joining

    def _kinds(self, command: Picking) -> list[tuple[Grade, str, int]]:
        picked = ((*self.context.graded_kind(name), count) for name, count in command.foes.items() if count)
        return [(grade or command.grade, kind, count) for grade, kind, count in picked]

    def _changed(self, foes: Foes) -> list[tuple[Grade, str, int]]:
        kinds = self._kinds(self.command)
        if not foes.creature:
            return [(foes.grade, kind, count) for _, kind, count in kinds]
        wanted = self.context.kind(foes.creature)
        at = next((at for at, (_, kind, _) in enumerate(kinds) if kind == wanted), len(kinds))
        others = [each for each in kinds if each[1] != wanted]
        others.insert(at, (kinds[at][0] if at < len(kinds) else self.command.grade, wanted, foes.count))
        return [each for each in others if each[2]]

    def _setup(self, context: CommandContext, foes: Foes | None) -> Setup:
        counts: dict[str, int] = {}
        for grade, kind, count in self._changed(foes) if foes else self._kinds(self.command):
            counts[with_grade(grade, kind)] = counts.get(with_grade(grade, kind), 0) + count
        command = replace(self.command, foes=counts, grade="")
        if isinstance(command, NewFight):
            return setup_of_encounter(context, *command.gather(context))
        if counts:
            command.apply(context)
        return setup_of_the_table(context)

    def applying(self, foes: Foes) -> TableCommand | Fill | None:
        return Fill(f"foes.{foes.creature}", str(foes.count)) if foes.creature else Fill("grade", foes.grade)


class Linked(Picked):
    """A link in a note that names its foes. An answer rewords it."""

    def __init__(self, context: CommandContext, command: Picking, links: Links, link: Link) -> None:
        super().__init__(context, command)
        self.links, self.link = links, link
        self.saved = link.key in (each.key for each in links_of(links.note.text))
        self.caveat = "It changes the link in your note." if self.saved else "Save the note, to use an answer in it."

    def applying(self, foes: Foes) -> TableCommand | None:
        """With the first wording that reads back as those foes."""
        wanted = self._changed(foes)
        for target in self._wordings(wanted) if self.saved and wanted else ():
            command = _command_of(self.links, Link(target, key=self.link.key))
            if not isinstance(command, type(self.command)) or self._kinds(command) != wanted:
                continue
            if (command.distance, command.hidden) == (self.command.distance, self.command.hidden):
                return ChangeLink(self.links.note.id, self.link.key, target, self.links.note.version)
        return None

    def _wordings(self, kinds: list[tuple[Grade, str, int]]) -> Iterator[str]:
        grade, _, count = kinds[0]
        party, versus, foes = sides_of(self.link.target)
        if count > 1:  # the GM's own plural
            yield f"{party}{versus}{count} {with_grade(grade, split_grade(split_count(foes)[1])[1])}"
        named = (f"{n} {with_grade(grade, linkable(self.context.sheet(kind).name))}" for grade, kind, n in kinds)
        far = f" {self.command.distance} m away" if self.command.distance != USUAL_DISTANCE else ""
        yield f"{party}{versus}{'hidden ' if self.command.hidden else ''}{' and '.join(named)}{far}"


def _command_of(links: Links, link: Link) -> TableCommand | None:
    sent = links.meaning(link).outcome
    if not isinstance(sent, Send):
        return None
    form: MultiValueDict[str, str] = MultiValueDict()
    for name, value in sent.fields:
        form.appendlist(name, value)
    return read_command(sent.command, form)


def linked_subject(context: CommandContext, scope: Scope, link: Link, note: str = "") -> Subject:
    links = Links(scope, context.state.notes.get(note) or Note("", "", ""))
    match _command_of(links, link):
        case StartPrepared(name=name):
            return Prepared(context, name)
        case StartEncounter(name=name):
            return Sample(context, name)
        case NewFight() | AddCombatants() as command if command.foes:
            return Linked(context, command, links, link)
    raise BadInput(f"“{link.target}” is not a fight just now.")


def requested_subject(context: CommandContext, scope: Scope, question: int, form: QueryDict) -> Subject:
    """With nothing named, it is the fight under way."""
    if "prepared" in form:
        return Prepared(context, str(form["prepared"]))
    if "sample" in form:
        return Sample(context, str(form["sample"]))
    if "draft" in form:
        return Arranged(context)
    if "scene_fight" in form:
        number = whole_number(str(form["scene_fight"]), "The fight’s number", 0, 1000)
        return InTheScene(context, number, form.get("title", "")[:200])
    if "target" in form:
        link = Link(str(form["target"])[:200], key=form.get("link", ""))
        return linked_subject(context, scope, link, form.get("in_note", ""))
    if "new" in form:
        command = read_command("new-fight", form)
        assert isinstance(command, NewFight)
        return Picked(context, command)
    return UnderWay(context, question)
