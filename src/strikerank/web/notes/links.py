"""What a link in a note does. Unlike the finder, it takes only whole names: a slip is marked, and never guessed at."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from rapidfuzz import fuzz, process

from strikerank.campaign.commands.note_scenes import thing_named
from strikerank.campaign.note_duels import fighter_names, fighters, sides_of
from strikerank.campaign.note_renames import linkable
from strikerank.campaign.note_text import Link, scenes_of
from strikerank.campaign.notes import Note, has_picture_suffix, linked_name, note_named, suffix_of
from strikerank.dice.expression import parse
from strikerank.errors import BadInput
from strikerank.model.names import slug
from strikerank.model.picture import Picture
from strikerank.model.plurals import COUNTS, singulars
from strikerank.model.sheet import CHARACTERISTICS
from strikerank.rules.abilities import LUCK
from strikerank.web.finder import fights
from strikerank.web.finder.query import PARTIAL, Query
from strikerank.web.finder.results import Open, Send, panel, send
from strikerank.web.finder.rolls import Terms
from strikerank.web.finder.scope import MOST_RESULTS, Scope
from strikerank.web.finder.search import MAX_WORDS
from strikerank.web.finder.words import DICE, SIGNED, TIMES, words
from strikerank.web.places import TABLE

MAX_TARGETS = 500  # different ones in a note
_COUNT = re.compile(rf"(?:[1-9][0-9]*|{'|'.join(COUNTS)})\s+", re.IGNORECASE)
_ALIKE = 70  # out of 100, for a suggestion


class Meaning(NamedTuple):
    kind: str  # scene, picture, fight, creature, roll, money, item or missing
    about: str
    outcome: Send | Open | None = None
    picture: Picture | None = None
    suggestion: str = ""


def split_count(target: str) -> tuple[str, str]:
    count = found[0] if (found := _COUNT.match(target)) else ""
    return count, target.removeprefix(count)


class Links:
    """The meanings of one note's links. The note need not have been saved."""

    def __init__(self, scope: Scope, note: Note) -> None:
        self.scope, self.note, self.state, self.content = scope, note, scope.state, scope.game.content
        self._known: dict[tuple[str, bool], Meaning] = {}

    def meaning(self, link: Link) -> Meaning:
        key = link.target, link.names_its_scene
        if key not in self._known:
            if len(self._known) >= MAX_TARGETS:
                return Meaning("missing", f"A note can link to {MAX_TARGETS} different things.")
            try:
                found = next(self._readings(link), None)
            except BadInput as error:
                found = Meaning("missing", str(error))
            self._known[key] = found or self._missing(link.target)
        return self._known[key]

    def _readings(self, link: Link) -> Iterator[Meaning]:
        """The campaign's own names come before the game's."""
        target, name = link.target, slug(link.target)
        if not link.names_its_scene:
            yield from self._own_scenes(target)
        yield from self._notes(target)
        if "#" in target or not name:
            return
        for handout in sorted(self.state.handouts.values(), key=lambda each: -each.number):
            if slug(handout.title) in (name, slug(target.removesuffix(suffix_of(target))), linked_name(target)):
                command = send("show-handout", handout=handout.id, to="*")
                yield Meaning("picture", "Show it to the players", command, handout.picture)
        for each in self.state.prepared:
            if slug(each.name) == name:
                yield Meaning("fight", "Start this encounter", send("start-prepared", name=each.name, dialog=""))
        for creature in (*self.scope.at_the_table, *self.scope.sitting_out):
            if slug(creature.name) == name:
                yield Meaning("creature", f"Open {creature.name}", panel("creature", creature.id))
        if link.lunars:
            yield Meaning("money", f"Share {link.lunars:,} L among the adventurers")
        if link.rolled_lunars:
            yield Meaning("money", f"Roll {target}, and share it among the adventurers")
        if thing := thing_named(self.content, link):
            yield Meaning("item", f"Hand out: {thing}")
        if table := self.content.tables.get(name):
            yield Meaning("roll", f"Roll on {table.name}, in secret", send("roll-on-table", key=name))
        for key, kind in self._kinds.items():
            if {key, slug(kind)} & {name, *singulars(name)}:
                yield Meaning("creature", f"Open the stat block of {kind}", panel("stats", key))
        for key, sample in self.content.encounters.items():
            if slug(sample.name) == name:
                yield Meaning("fight", "Play this sample fight", send("start-encounter", name=key, dialog=""))
        if len(words(target)) <= MAX_WORDS:
            yield from self._rolls(target)
            yield from self._fights(words(target))
        yield from self._duels(target)
        if link.names_its_scene:
            yield from self._own_scenes(target)

    @cached_property
    def _kinds(self) -> dict[str, str]:
        """The names of the bestiary's creatures and then the packs', by key."""
        rows = sorted(self.scope.catalog, key=lambda each: not each.own)
        return {each.key: self.scope.context.sheet(each.key).name for each in rows}

    def _own_scenes(self, target: str) -> Iterator[Meaning]:
        name, mark, heading = target.partition("#")
        heading = heading.rpartition("#")[2]
        here = (self.note, heading if mark else name) if not (mark and name) else None
        if here and slug(here[1]) and slug(here[1]) in scenes_of(self.note.text):
            yield self._going(self.note, slug(here[1]))

    def _notes(self, target: str) -> Iterator[Meaning]:
        name, mark, heading = target.partition("#")
        heading = heading.rpartition("#")[2]
        # A note may have the name of the encounter or the person that it is about.
        if (note := self._note(name)) and (mark or note.id != self.note.id):
            # A link to a block, `Note#^id`, goes to its note.
            key = "" if heading.startswith("^") else slug(heading)
            if not key or key in scenes_of(note.text):
                yield self._going(note, key)

    def _note(self, name: str) -> Note | None:
        return note_named((self.state.notes | {self.note.id: self.note}).values(), name)

    def _going(self, note: Note, key: str) -> Meaning:
        where = scenes_of(note.text)[key].title if key else note.heading
        return Meaning("scene", f"Go to “{where}”", send("go-to-scene", note=note.id, scene=key, page=TABLE))

    @cached_property
    def _abilities(self) -> dict[tuple[str, ...], str]:
        """By their words. One with a specialty, such as Ride (Bison), is there without it too."""
        scope, content = self.scope, self.content
        # A note may be written before anyone has an adventurer, so the ready-made ones' passions and skills count.
        sheets = (each for each in map(scope.context.sheet, self._kinds) if each.adventurer)
        names = [
            *CHARACTERISTICS,
            LUCK,
            *(each.name for each in content.skills.values()),
            *(each.name for each in content.runes.values()),
            *(each.name for each in content.weapons.values()),
            *(name for each in sheets for name in (*each.skills, *each.passions)),
            *(name for each in (*scope.party, *scope.sitting_out) for name in scope.abilities(each)),
        ]
        return {words(each): each for name in names for each in (name.partition(" (")[0], name)}

    def _ability(self, target: str, name: tuple[str, ...]) -> str:
        """A specialty that nobody has is rolled too, if it is in brackets: "Speak (Darktongue)"."""
        if known := self._abilities.get(name[:-1] if name[-1:] == ("rune",) else name):
            return known
        specialty = re.search(r"\([^()]+\)", target)
        family = self._abilities.get(name[: -len(words(specialty[0]))]) if specialty else None
        return f"{family} {specialty[0]}" if specialty and family and self.content.skill_type(family) else ""

    def _rolls(self, target: str) -> Iterator[Meaning]:
        typed = words(target)
        secret = bool({"secret", "secretly"} & {*typed})
        query = Query(tuple(each for each in typed if each not in ("roll", "secret", "secretly")))
        dice, rest = query.match(DICE)
        if dice and len(query.typed) == 1:
            yield Meaning("roll", f"Roll {parse(dice)}", send("roll-dice", dice=str(parse(dice)), secret=secret))
        times, rest = query.match(TIMES)
        modifier, rest = rest.match(SIGNED)
        ability = self._ability(target, tuple(word for at, word in enumerate(rest.typed) if at not in rest.taken))
        if not ability or (times and ability not in (*CHARACTERISTICS, LUCK)):
            return
        terms = Terms(int(times[1:]) if times else None, int(modifier) if modifier else None, secret)
        if self.scope.party:
            command = send("roll-group", side="party", ability=ability, asks_real_dice=True, **terms._asdict())
            yield Meaning("roll", f"Have the adventurers roll {terms.worded(ability, [])}", command)
        else:
            yield Meaning("roll", "Nobody is at the table to roll, so add the adventurers first", Open("add"))

    def _fights(self, typed: tuple[str, ...]) -> Iterator[Meaning]:
        for result in sorted(fights.newcomers(self.scope, Query(("fight", *typed))), key=lambda each: each.cost):
            if result.cost < PARTIAL and isinstance(result.outcome, Send | Open):
                yield Meaning("fight", f"{result.sentence}. {result.detail}", result.outcome)

    def _duels(self, target: str) -> Iterator[Meaning]:
        party, versus, foes = sides_of(target)
        if not versus or len(words(foes)) > MAX_WORDS:
            return
        names = fighter_names(self.state)
        # A note may be written before anyone has an adventurer.
        named = {each.id: names[each.id] for each in fighters(party, names)} if names else {}
        for result in sorted(fights.fought_by(self.scope, named, Query(words(foes))), key=lambda each: each.cost):
            if result.cost < PARTIAL and not named:
                yield Meaning("fight", "Nobody is at the table to fight, so add the adventurers first", Open("add"))
            elif result.cost < PARTIAL and isinstance(result.outcome, Send):
                yield Meaning("fight", f"{result.sentence}. {result.detail}", result.outcome)
        if named and self._says_who_fights(foes):
            raise fights.against_a_friend(foes)

    def _says_who_fights(self, party: str) -> bool:
        names = fighter_names(self.state)
        try:
            return bool(party) and (not names or bool(fighters(party, names)))
        except BadInput:
            return False

    @cached_property
    def names(self) -> dict[str, str]:
        """What can be linked to, each with its kind."""
        scope, state, content = self.scope, self.state, self.content
        kinds = {
            "scene": [each.title for each in scenes_of(self.note.text).values() if each.key],
            "note": [each.name for each in state.notes.values()],
            "handout": [each.title for each in state.handouts.values()],
            "encounter": [each.name for each in (*state.prepared, *content.encounters.values())],
            "person": [each.name for each in (*scope.at_the_table, *scope.sitting_out)],
            "table": [each.name for each in content.tables.values()],
            "creature": list(self._kinds.values()),
            "item": [name for key in (*content.weapons, *content.armor) if (name := thing_named(content, Link(key)))],
            "roll": [f"{each} x5" if each in CHARACTERISTICS else each for each in self._abilities.values()],
        }
        names: dict[str, str] = {}
        for kind, some in kinds.items():
            for name in filter(None, map(linkable, some)):
                names.setdefault(name, kind)
        return names

    def _choices(self, target: str) -> tuple[str, str, dict[str, str]]:
        """The start of a target that stands, the name that follows it, and the names that could."""
        name, mark, heading = target.partition("#")
        if mark and (note := self._note(name) if name else self.note):
            scenes = scenes_of(note.text).values()
            return name + mark, heading, {linkable(each.title): "scene" for each in scenes if each.key}
        party, versus, foes = sides_of(target)
        start = party + versus.rstrip() + " " if self._says_who_fights(party) else ""
        count, rest = split_count(foes if start else target)
        if start or count:
            return start + count, rest, dict.fromkeys(map(linkable, self._kinds.values()), "fight")
        return "", target, self.names

    def _missing(self, target: str) -> Meaning:
        start, name, names = self._choices(target)
        suffix = suffix_of(name)
        # A name that begins with the very words, as with a first name, is likelier than one that is spelled alike.
        longer = [each for each in names if slug(each).startswith(f"{slug(name)}-")]
        if longer:
            return Meaning("missing", f"Nothing is called “{name}”.", suggestion=start + longer[0])
        near = process.extractOne(
            name.removesuffix(suffix), list(names), scorer=fuzz.ratio, processor=slug, score_cutoff=_ALIKE
        )
        kept = suffix if near and names[near[0]] == ("handout" if has_picture_suffix(name) else "note") else ""
        return Meaning("missing", f"Nothing is called “{name}”.", suggestion=start + near[0] + kept if near else "")

    def completions(self, typed: str) -> list[tuple[str, str]]:
        """Targets that finish a half-typed one, each with its kind. What is a target already comes first."""
        start, begun, names = self._choices(typed)
        wanted = slug(begun)
        fitting = [name for name in names if f"-{wanted}" in f"-{slug(name)}"]
        fitting.sort(key=lambda name: (slug(name) != wanted, not slug(name).startswith(wanted)))
        found = [(start + name, names[name]) for name in fitting]
        whole = self.meaning(Link(typed))
        if whole.kind != "missing" and wanted not in map(slug, fitting):
            found.insert(0, (typed, whole.kind))
        elif not found and whole.suggestion:
            found = [(whole.suggestion, self.meaning(Link(whole.suggestion)).kind)]
        if not typed:
            found[MOST_RESULTS - 5 :] = _EXAMPLES
        return found[:MOST_RESULTS]


_EXAMPLES = [("4 bandits", "fight"), ("Scan", "roll"), ("2D6", "roll"), ("150 L", "money"), ("item: a ring", "item")]
