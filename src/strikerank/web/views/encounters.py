"""Saved encounters in the Library, and what the Table shows of one."""

from collections import Counter
from typing import NamedTuple

from strikerank.campaign import fights
from strikerank.campaign.context import CommandContext
from strikerank.campaign.saved_encounters import on_the_table
from strikerank.campaign.state import Draft
from strikerank.fight import waves
from strikerank.model.battlefield import Battlefield
from strikerank.model.encounter import (
    LATEST_ROUND,
    Encounter,
    Group,
    Groups,
    Treasure,
    Wave,
    grade_of,
    head_count,
    shared_grade,
)
from strikerank.model.grade import with_grade
from strikerank.model.names import counted, listed
from strikerank.web.site import Site
from strikerank.web.views.campaign import CreaturePicker, catalog, catalog_sheets


class Choice(NamedTuple):
    key: str
    label: str
    on: bool = False


def _name(context: CommandContext, group: Group) -> str:
    return group.name or with_grade(grade_of(group), (group.sheet or context.sheet(group.creature)).name)


def _in_words(context: CommandContext, groups: Groups) -> str:
    counts = Counter[str]()
    for group in groups:
        counts[_name(context, group)] += group.count
    return listed(f"{name} ×{count}" if count > 1 else name for name, count in counts.items())


def _worth(treasure: Treasure) -> str:
    return listed((*([f"{treasure.lunars:,} L"] if treasure.lunars else []), *treasure.things))


def _when(wave: Wave) -> str:
    return f"in round {wave.round}" if wave.round else "when you call"


def _goal(leaders: str, rounds: int) -> str:
    ways = (leaders and f"by bringing down {leaders}", rounds and f"by holding out for {counted(rounds, 'round')}")
    return f"Won {' or '.join(each for each in ways if each)}." if any(ways) else ""


def _foe_choices(context: CommandContext, encounter: Encounter) -> list[Choice]:
    """Each group of foes, numbered if others have its name. Those whose fall wins the fight are on."""
    totals, seen, choices = Counter(_name(context, each) for each in encounter.every_foe), Counter[str](), []
    for group in encounter.every_foe:
        name = _name(context, group)
        seen[name] += 1
        number, count = f" {seen[name]}" if totals[name] > 1 else "", f" ×{group.count}" if group.count > 1 else ""
        choices.append(Choice(group.id, name + number + count, group.id in encounter.until))
    return choices


class WaveView:
    def __init__(self, context: CommandContext, wave: Wave) -> None:
        self.id, self.name, self.round, self.when = wave.id, wave.name, wave.round, _when(wave)
        allies = wave.allies and f"{_in_words(context, wave.allies)} (allies)"
        self.who = listed(each for each in (_in_words(context, wave.foes), allies) if each)
        self.title = f"{wave.name}: {self.who}" if wave.name else self.who


class EncounterView:
    def __init__(self, context: CommandContext, encounter: Encounter) -> None:
        self.name, self.notes, self.description = encounter.name, encounter.notes, encounter.description
        self.foes, self.waves = (
            _in_words(context, encounter.foes),
            [WaveView(context, each) for each in encounter.waves],
        )
        self.placed = bool(encounter.foes_at or any(each.at for each in encounter.foes))
        scenes, creatures = context.content.scenes, context.state.world.creatures
        light = listed(scenes[key].name for key in encounter.scene if key in scenes)
        named = listed(creatures[key].name for key in encounter.takes_part if key in creatures)
        self.leaders = _foe_choices(context, encounter)
        leaders = listed(each.label for each in self.leaders if each.on)
        ground = "On ground of its own." if encounter.ground != Battlefield() else ""
        said = (
            ground or ("On open ground." if self.placed else f"At {encounter.distance} m."),
            light and f"{light}.",
            named and f"For {named} alone.",
            encounter.allies and f"Allies: {_in_words(context, encounter.allies)}.",
            *(f"{each.title}, {each.when}." for each in self.waves),
            _goal(leaders, encounter.hold_for),
            encounter.treasure and f"Treasure: {_worth(encounter.treasure)}.",
        )
        self.particulars = [each for each in said if isinstance(each, str) and each]


class EncounterForm(EncounterView):
    """Its details, to edit."""

    def __init__(self, context: CommandContext, encounter: Encounter) -> None:
        super().__init__(context, encounter)
        self.distance, self.surprised, self.vary = encounter.distance, encounter.surprised, encounter.vary
        self.hidden = bool(encounter.foes) and all(each.hidden for each in encounter.foes)
        self.grade = shared_grade(encounter.foes)
        self.mounted, self.hold_for = encounter.mounted, encounter.hold_for or ""
        self.lunars, self.things = encounter.treasure.lunars or "", "\n".join(encounter.treasure.things)
        self.uncounted = _in_words(context, tuple(each for each in encounter.foes if not each.creature))
        self.scene = [Choice(key, each.name, key in encounter.scene) for key, each in context.content.scenes.items()]
        self.party = [
            Choice(each.id, each.name, each.id in encounter.takes_part)
            for each in context.state.world.creatures.values()
            if (each.enrolled and not each.dead) or each.id in encounter.takes_part
        ]


def _unsaved(draft: Draft | None) -> str:
    return "" if draft is None else draft.encounter.name or "a new encounter"


class EncountersTab:
    latest_round = LATEST_ROUND

    def __init__(self, site: Site, editing: Encounter, new_name: str = "") -> None:
        self.new_name = new_name
        context, rows, sheets = site.table.on_show(), catalog(site), catalog_sheets(site)
        counts = {
            each.creature: head_count(one for one in editing.foes if one.creature == each.creature)
            for each in editing.foes
        }
        rows.sort(key=lambda each: (not counts.get(each.key), sheets[each.key].adventurer))
        self.draft, self.arranging = EncounterForm(context, editing), _unsaved(context.state.draft)
        self.prepared = [EncounterView(context, each) for each in context.state.prepared]
        self.picker = CreaturePicker([(each, counts.get(each.key, 0)) for each in rows], ("foes",), {})
        self.kinds = [(each.key, each.name) for each in rows]
        rules, packed = context.game().rules, context.content.encounters.items()
        self.samples = [
            (key, EncounterView(context, each))
            for key, each in reversed(packed)
            if each.rules in ("", rules.name, rules.family)
        ]


def encounters_tab(site: Site, editing: str = "", new_name: str = "", *_: str) -> EncountersTab | None:
    """`editing` is an encounter's name. At `new/NAME`, a new one's form has that name filled in."""
    if editing == "new" and new_name:
        return EncountersTab(site, Encounter(), new_name)
    found = next((each for each in site.table.state.prepared if each.name == editing), None)
    return EncountersTab(site, found or Encounter()) if found or not editing else None


class StagingView:
    """What the GM alone is shown of the encounter that is being played, and the ways to save one."""

    def __init__(self, context: CommandContext) -> None:
        game, state = context.game(), context.state
        fight, staging, over = game.fight, game.fight.staging, game.fight.phase == "over"
        coming = {each.id for each in waves.timed(game)}
        self.number, self.arranging = state.fights, _unsaved(state.draft)
        self.waves = [(WaveView(context, each), each.id in coming) for each in staging.waves]
        there = (game.find(each) for key in staging.until for each in staging.members.get(key, ()))
        later = (group for wave in staging.waves for group in wave.foes if group.id in staging.until)
        leaders = listed((*(each.name for each in there if each), *(_name(context, each) for each in later)))
        self.goal = "" if fight.decided else _goal(leaders, staging.hold_for)
        self.treasure = _worth(staging.treasure) if over and fight.winner == "party" else ""
        self.carriers = [(each.id, each.name) for each in fights.finders(context)] if staging.treasure.things else []
        unplayed = over or (fight.round, fight.phase) == (1, "intent")
        self.can_save = unplayed and any(each.side == "foes" for each in on_the_table(game))
        self.can_arrange = over
        self.shown = bool(over or self.waves or self.goal or self.arranging)


class ArrangingView:
    """The draft's own controls, in the place of the turn."""

    latest_round = LATEST_ROUND

    def __init__(self, context: CommandContext, draft: Draft) -> None:
        others = [each for each in on_the_table(context.game()) if each.id not in draft.adventurers]
        self.name, self.others = draft.encounter.name, [(each.id, each.name) for each in others]
        self.has_foes = any(each.side == "foes" and each.id not in draft.arrivals for each in others)
        self.waves = [
            (wave.name, _when(wave), listed(each.name for each in others if draft.arrivals.get(each.id) == wave))
            for wave in dict.fromkeys(draft.arrivals[each.id] for each in others if each.id in draft.arrivals)
        ]
