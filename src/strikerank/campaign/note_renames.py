"""Keeping notes' links, and how far each note has been played, when something is given another name."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from functools import partial
from urllib.parse import quote, unquote

from msgspec.structs import replace

from strikerank.campaign.note_duels import Fighter, fighter_names, fighters, sides_of
from strikerank.campaign.note_text import ADDRESS, LINK, links_of, scenes_of
from strikerank.campaign.notes import MAX_TEXT, Note, linked_name, suffix_of
from strikerank.campaign.state import State
from strikerank.errors import BadInput
from strikerank.model.grade import GRADES
from strikerank.model.names import slug
from strikerank.model.plurals import COUNTS, singulars

_FILE_LINK = r"\]\((?:<(?P<bracketed>[^<>\n]+)>|(?P<bare>(?:[^\s()]|\([^\s()]*\))+))"
_CODE_OR_LINK = re.compile(rf"(?s:^```.*?^```)|`[^`\n]+`|{LINK.pattern}|{_FILE_LINK}", re.MULTILINE)
_ESCAPED = re.compile(r"[ %():<>]")
_WORD = re.compile(r"[^\s,]+")
# What may stand next to a name in a link.
_BESIDE = re.compile(
    "|".join((r"[x×+−-]?\d+%?", "and|an?|hidden|roll|secret|secretly", *COUNTS, *filter(None, GRADES)))
)


def _scene_at(note: Note, at: int) -> str:
    """The key of the scene that holds this place in the text."""
    return [*scenes_of(note.text[:at])][-1]


def _relink(state: State, retarget: Callable[[Note, str, int], str]) -> None:
    """`retarget` is given each link's note, its target and its place in the text."""

    def rewritten(note: Note, found: re.Match[str]) -> str:
        if old := found["target"]:
            return found[0].replace(old, retarget(note, old, found.start()), 1)
        address = found["bracketed"] or found["bare"]
        if not address or ADDRESS.match(address):
            return found[0]
        if (new := retarget(note, unquote(address), found.start())) == unquote(address):
            return found[0]
        return "](" + _ESCAPED.sub(lambda mark: quote(mark[0]), new)

    for note in state.notes.values():
        if (text := _CODE_OR_LINK.sub(partial(rewritten, note), note.text)) == note.text:
            continue
        if len(text) > MAX_TEXT:
            raise BadInput(f"With that name in its links, the note “{note.heading}” would be too long.")
        keys = {old.key: new.key for old, new in zip(links_of(note.text), links_of(text), strict=False)}
        given = tuple(keys.get(each, each) for each in note.given)
        state.notes = state.notes | {note.id: replace(note, text=text, given=given)}


def with_link_changed(text: str, key: str, target: str) -> str | None:
    """With another target for the one link that has this key, if any has. One in a comment or in code is no link."""
    links = links_of(text)
    at = next((at for at, each in enumerate(links) if each.key == key), None)
    if at is None:
        return None
    for found in LINK.finditer(text):
        if " ".join(found["target"].split()) == links[at].target:
            changed = text[: found.start("target")] + linkable(target) + text[found.end("target") :]
            if [each.target for each in links_of(changed)[at : at + 1]] == [linkable(target)]:
                return changed if len(changed) <= MAX_TEXT else None
    return None


def linkable(name: str) -> str:
    """Without the characters that have a meaning in a link. Names are compared without them."""
    return " ".join(re.sub(r"[\[\]|#]", " ", name).split())


def _within(target: str, old: str, new: str) -> str:
    """With the name replaced where it stands among counts and modifiers, as in "4 elite goblins" and "Scan -20"."""
    words, length = list(_WORD.finditer(target)), len(old.split())
    for at in range(len(words) - length + 1):
        start, end = words[at].start(), words[at + length - 1].end()
        beside = (*words[max(at - 1, 0) : at], *words[at + length : at + length + 1])
        typed = slug(target[start:end])
        if slug(old) in (typed, *singulars(typed)) and all(_BESIDE.fullmatch(each[0].lower()) for each in beside):
            return target[:start] + new + target[end:]
    return target


def _names(state: State) -> dict[tuple[str, str], str]:
    """By kind and id. A foe who goes by its kind's name is left out, as a link with that name means the kind."""
    people = (each for each in state.world.creatures.values() if each.enrolled or each.sheet.name not in each.name)
    return {
        **{("note", key): each.name for key, each in state.notes.items()},
        **{("handout", key): each.title for key, each in state.handouts.items()},
        **{("person", each.id): each.name for each in people},
        **{("kind", key): each.name for key, each in state.bestiary.creatures.items()},
    }


def _suffix_kept(linked: str, old: str) -> str:
    """Other programs need `.md` or `.png` to find the file, unless that was a part of the title."""
    return "" if slug(linked) == slug(old) else suffix_of(linked)


def rename_in_links(state: State, old: str, new: str, *, counted: bool = False) -> None:
    """Call it once the thing has its new name. A link whose name something else still has is left to that."""
    names = _names(state) | {("encounter", each.name): each.name for each in state.prepared}
    taken = {slug(each) for each in names.values()}
    holders = {key for key, each in names.items() if slug(each) == slug(old)}

    def retarget(note: Note, target: str, at: int) -> str:
        name, mark, heading = target.partition("#")
        if slug(old) in (slug(name), slug(name.removesuffix(suffix_of(name))), linked_name(name)):
            kept = holders - ({("note", note.id)} if not mark else set()) or (
                not mark and slug(old) in scenes_of(note.text) and _scene_at(note, at) != slug(old)
            )
            return target if kept else linkable(new) + _suffix_kept(name, old) + mark + heading
        if not counted or slug(name) in taken:
            return target
        party, versus, foes = sides_of(target)
        return party + versus + _within(foes, old, linkable(new))

    if slug(old) and slug(new) and slug(old) != slug(new):
        _relink(state, retarget)


def _follow_fighters(before: State, state: State) -> None:
    """Where a link's words for who fights no longer mean that adventurer, put the whole name."""
    old, new = fighter_names(before), fighter_names(state)
    if all(new.get(key, name) == name for key, name in old.items()):
        return
    titles = [*_names(state).values(), *(each.name for each in state.prepared)]

    def meant(text: str, names: dict[str, str]) -> list[Fighter]:
        try:
            return fighters(text, names)
        except BadInput:
            return []

    def retarget(note: Note, target: str, _: int) -> str:
        party, versus, foes = sides_of(target)
        if not versus or "#" in target or slug(target) in (*map(slug, titles), *scenes_of(note.text)):
            return target
        for key, start, end in reversed(meant(party, old)):
            if key in new and [each.id for each in meant(party[start:end], new)] != [key]:
                party = party[:start] + linkable(new[key]) + party[end:]
        return party + versus + foes

    _relink(state, retarget)


def _renamed_scenes(before: str, after: str) -> Iterator[tuple[str, str]]:
    """The old and new keys of headings that were reworded where they stood."""
    old, new = ([key for key in scenes_of(text) if key] for text in (before, after))
    for change, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if change != "replace":
            continue
        gone = [key for key in old[start:end] if key not in new]
        come = [key for key in new[new_start:new_end] if key not in old]
        if len(gone) == len(come):
            yield from zip(gone, come, strict=True)
            continue
        # Scenes were added or cut beside it, so it is known by its links and passages.
        by_content = {_content(after, key): key for key in come}
        yield from ((key, by_content[has]) for key in gone if (has := _content(before, key)) and has in by_content)


def _moved_namesakes(before: str, after: str) -> dict[str, str]:
    """Scenes with one title are numbered, so adding or cutting one renumbers the rest. One that is gone gets "~"."""
    old, new = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
    for text, groups in ((before, old), (after, new)):
        for key in scenes_of(text):
            groups[key.partition("~")[0]].append(key)
    moved: dict[str, str] = {}
    for name, keys in old.items():
        if len(new[name]) not in (0, len(keys)):
            by_content = {_content(after, key): key for key in reversed(new[name])}
            moved |= {key: by_content.get(_content(before, key), "~") for key in keys}
    return moved


def _content(text: str, key: str) -> tuple[str, ...]:
    scene = scenes_of(text)[key]
    return (*scene.passages, *(each.target for each in scene.links))


def _follow_scenes(state: State, old: Note) -> None:
    note = state.notes[old.id]
    renamed = dict(_renamed_scenes(old.text, note.text))
    if not (keys := _moved_namesakes(old.text, note.text) | renamed):
        return
    given = tuple(f"{keys.get(scene, scene)}/{rest}" for scene, rest in (each.split("/", 1) for each in note.given))
    visited = tuple(keys.get(each, each) for each in note.visited)
    state.notes = state.notes | {note.id: replace(note, given=given, visited=visited)}
    if (at := state.note_scene) and at.note == note.id:
        state.note_scene = replace(at, scene=keys.get(at.scene, at.scene))

    def retarget(within: Note, target: str, place: int) -> str:
        name, mark, heading = target.partition("#")
        ours = linked_name(name) == slug(note.name) if name and mark else within.id == note.id
        if ours and (key := renamed.get(slug(heading if mark else name))):
            if not mark and _scene_at(within, place) == key:
                return target  # under its own heading, it meant something else of that name
            return (name + mark if mark else "") + linkable(scenes_of(note.text)[key].title)
        return target

    _relink(state, retarget)


def follow_renames(before: State, state: State) -> None:
    """After any command: for the notes, scenes, handouts and creatures that it renamed."""
    if not state.notes:
        return
    reworded = [old for key, old in before.notes.items() if state.notes.get(key, old).text != old.text]
    names = _names(state) | {("person", key): each.name for key, each in state.world.creatures.items()}
    for key, old in _names(before).items():
        if names.get(key, old) != old:
            rename_in_links(state, old, names[key], counted=key[0] == "kind")
    _follow_fighters(before, state)
    for note in reworded:
        _follow_scenes(state, note)
