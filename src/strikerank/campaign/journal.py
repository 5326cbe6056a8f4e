"""What has happened in a campaign: a journal to keep, and a recap to read aloud."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from strikerank.campaign.notes import Note, newest_first
from strikerank.campaign.state import State
from strikerank.model.audience import numbers_known
from strikerank.model.creature import Creature
from strikerank.model.events import Entry, Exchanged, Told, Wounded
from strikerank.model.names import counted, listed
from strikerank.rules.magic.divine import one_use, point_name
from strikerank.rules.narration import story

_MEMORABLE = 3


def _plain(text: str) -> str:
    """Escape text for Markdown, so that nothing in users' words becomes a link, a tag or a heading."""
    escaped = re.sub(r"[\\`*_{}\[\]<>#|~&!$]", r"\\\g<0>", " ".join(text.split()))
    # Some readers make a link of a bare address.
    escaped = re.sub(r"@|:(?=//)|(?<=www)\.", r"\\\g<0>", escaped, flags=re.IGNORECASE)
    return re.sub(r"^(\d*)([-+.)=])", r"\1\\\2", escaped)


def markdown(title: str, entries: Iterable[Entry], notes: Iterable[Note] = ()) -> Iterator[str]:
    """The journal as Markdown: the entries, which come oldest first, and then the notes."""
    yield f"# {_plain(title)}\n"
    section: object = None
    for entry in entries:
        if entry.heading:
            yield f"\n## {_plain(entry.heading)}\n"
            section = None
        if entry.round != section:
            section = entry.round
            yield f"\n### Round {entry.round}\n\n" if entry.round else "\n"
        if told := story(entry.events):
            yield f"- {'(Secret) ' if entry.secret else ''}{_plain(told)}\n"
    if oldest_first := newest_first(notes)[::-1]:
        yield "\n## Notes\n"
        yield from map(_note, oldest_first)


def _note(note: Note) -> str:
    heading = f"{'' if note.shared else '(Secret) '}{_plain(note.title) or note.date}"
    paragraphs = [f"### {heading}", f"*{note.date}*"] if note.title else [f"### {heading}"]
    for written, lines in groupby(map(_plain, note.text.splitlines()), key=bool):
        if written:
            paragraphs.append("  \n".join(lines))  # the two spaces keep a line break
    return "".join(f"\n{each}\n" for each in paragraphs)


def _weight(entry: Entry) -> int:
    """How well a blow will be remembered. Players hear no figures for a foe's wound, only what came of it."""
    weight = 0
    for event in entry.events:
        if isinstance(event, Exchanged):
            weight += {"critical": 6, "special": 3, "fumble": 4, "success": int(bool(event.hit))}.get(event.attack, 0)
        elif isinstance(event, Wounded) and (event.location or entry.rank):  # not bleeding or poison, as a round ends
            weight += event.damage
        elif isinstance(event, Told):
            weight += {
                "death": 10,
                "severed": 10,
                "dying": 8,
                "unconscious": 5,
                "shock": 4,
                "disabled location": 3,
            }.get(event.term, 0)
    return weight


@dataclass(frozen=True)
class Recap:
    """Sentences to read aloud."""

    whereabouts: list[str]
    blows: list[str]
    dead: list[str]
    wounds: list[str]
    rune_points: list[str]
    divine_magic: list[str]

    @property
    def sections(self) -> dict[str, list[str]]:
        """Those that have anything to say, by heading."""
        sections = {
            "Where we stopped": self.whereabouts,
            "Memorable blows": self.blows,
            "The dead": self.dead,
            "Unhealed wounds": self.wounds,
            "Rune points spent": self.rune_points,
            "Divine magic spent": self.divine_magic,
        }
        return {title: lines for title, lines in sections.items() if lines}


def recap(state: State, heard: list[Entry]) -> Recap:
    """`heard` is the last fight as the players heard it, so all is safe to read out."""
    blows = sorted(range(len(heard)), key=lambda place: -_weight(heard[place]))[:_MEMORABLE]
    party = [each for each in state.world.creatures.values() if each.side == "party" and numbers_known(each)]
    party = [each for each in party if each.enrolled or each.sheet.adventurer]
    casters = [each for each in party if each.magic.runes_spent and not each.dead]
    return Recap(
        whereabouts=_whereabouts(state),
        blows=[story(heard[place].events) for place in sorted(blows) if _weight(heard[place])],
        dead=[f"{each.name} is dead." for each in party if each.dead],
        wounds=[said for each in party if not each.dead and (said := _wounds(each))],
        rune_points=[_spent(each) for each in casters if not one_use(each)],
        divine_magic=[_spent(each) for each in casters if one_use(each)],
    )


def _spent(creature: Creature) -> str:
    full = counted(creature.sheet.rune_points, point_name(creature.sheet))
    return f"{creature.name} has spent {creature.magic.runes_spent} of {full}."


def _whereabouts(state: State) -> list[str]:
    """Where an adventure stopped, with the scene named only if players were shown it."""
    if state.adventure_run is None:
        return []
    scenes = [each.text for each in state.adventure_run.progress.page if each.kind == "heading" and each.shown]
    where = ": ".join([state.adventure_run.adventure.adventure, *scenes[-1:]])
    return [f"{where}." if state.fight.phase == "over" else f"{where}, in round {state.fight.round} of a fight."]


def _wounds(creature: Creature) -> str:
    places = dict.fromkeys(wound.location for wound in creature.wounds if wound.damage)
    hurts = [
        f"{counted(creature.damage_in(place), 'point')} of damage {f'in the {place.lower()}' if place else 'overall'}"
        for place in places
    ]
    hurts += [f"a {wound.ruin} {wound.location.lower()}" for wound in creature.wounds if wound.lasting]
    return f"{creature.name} still has {listed(hurts)}." if hurts else ""
