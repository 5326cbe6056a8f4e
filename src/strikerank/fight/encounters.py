"""Starting a fight from an encounter. The table, adventures, the command line and the odds all begin theirs here."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from strikerank.errors import BadInput
from strikerank.fight.context import FightContext
from strikerank.fight.entrances import Parts, bring, create, spread_out, take_parts
from strikerank.fight.muster import MAX_COMBATANTS, begin, rides_to_war, saddle_up, tell_of_the_start
from strikerank.fight.preparation import master_of
from strikerank.fight.tactics import suggest
from strikerank.model.creature import Creature
from strikerank.model.effect_data import ThisRound
from strikerank.model.encounter import Encounter, Group, Staging, head_count
from strikerank.model.geometry import Point
from strikerank.model.names import slug
from strikerank.rules.body.health import fights_on
from strikerank.rules.character.variation import varied


def check_size(encounter: Encounter) -> None:
    others = head_count(encounter.groups) - head_count(encounter.party)
    if others + max(1, head_count(encounter.party)) > MAX_COMBATANTS:
        raise BadInput(f"A fight can have at most {MAX_COMBATANTS} combatants, the party and any waves included.")


def start(
    game: FightContext,
    encounter: Encounter,
    party: Sequence[Creature],
    foes: Sequence[Creature] = (),
    known: Mapping[str, Creature] | None = None,
) -> None:
    """Set the scene and open the first round, in a fight that has nobody in it yet.

    The `party` take the encounter's places. Any `foes` are there besides its own, and each is a group by its id.
    The `known` are creatures that exist already, each by the group of foes that it is.
    """
    if not party or not (foes or encounter.foes):
        raise BadInput("A fight needs someone on each side.")
    creatures, places = set_out(game, encounter, party, foes, known)
    begin(game, creatures, encounter.distance, encounter.surprised, places)
    tell_of_the_start(game, _apart(game) if places else encounter.distance)
    if encounter.surprised and not any(each.effect(ThisRound) for each in creatures):
        game.tell(None, "At that distance surprise costs nothing.", "surprise")
    if encounter.mounted:
        mount_up(game)
        game.fight.intents = suggest(game, game.combatants)  # the first plans were made on foot


def set_out(
    game: FightContext,
    encounter: Encounter,
    party: Sequence[Creature],
    foes: Sequence[Creature] = (),
    known: Mapping[str, Creature] | None = None,
) -> tuple[list[Creature], dict[str, Point]]:
    """Lay the ground and make the creatures. Returns everyone, and the places of those who are not to line up."""
    world, scenes = game.world, game.content.scenes
    encounter = with_variation(game, encounter)
    world.battlefield, world.sketched = encounter.ground, False
    there = {slug(each.name) for each in world.effects}
    world.effects += tuple(scenes[key] for key in encounter.scene if key in scenes and key not in there)
    game.fight.staging = Staging(
        encounter.waves,
        encounter.distance,
        until=encounter.until,
        hold_for=encounter.hold_for,
        treasure=encounter.treasure,
    )
    known = known or {}
    ours = _cast(game, party, encounter) + bring(game, encounter.allies, "party", (*party, *foes, *known.values()))
    theirs = [(each, Group(each.id)) for each in foes]
    for group in (each for each in encounter.foes if each.id in known):
        known[group.id].settings.hidden = group.hidden
        theirs.append((known[group.id], group))
    theirs += create(game, tuple(each for each in encounter.foes if each.id not in known), "foes")
    creatures = [creature for creature, _ in (*ours, *theirs)]
    places = spread_out(game, creatures, _points(game, ours, encounter.party_at))
    facing = _points(game, theirs, encounter.foes_at)
    if places and theirs and not facing:
        entry = world.battlefield.entry_point(theirs[0][0], [each for each, _ in ours], max(1, encounter.distance))
        facing = _points(game, theirs, entry)
    places = spread_out(game, creatures, places | facing)
    take_parts(game, (*ours, *theirs), places)
    return creatures, places


def with_variation(game: FightContext, encounter: Encounter) -> Encounter:
    """With each foe's characteristics rolled, if it asks for that. Those of a wave are rolled now too."""
    if not encounter.vary:
        return encounter

    def rolled(groups: Sequence[Group]) -> tuple[Group, ...]:
        each_one = (group for group in groups for _ in range(group.count))
        return tuple(replace(each, count=1, sheet=each.sheet and varied(game, each.sheet)) for each in each_one)

    foes = rolled(encounter.foes)
    waves = tuple(replace(each, foes=rolled(each.foes)) for each in encounter.waves)
    return replace(encounter, foes=foes, waves=waves, vary=False)


def _cast(game: FightContext, party: Sequence[Creature], encounter: Encounter) -> Parts:
    """Each takes its own place, else one meant for its kind, else that of someone who is not there."""
    vacant = [group for group in encounter.party for _ in range(group.count)]
    taken: dict[str, Group] = {}
    for group in encounter.party:
        # A companion's place and order are for nobody else.
        if (companion := game.find(group.id)) and companion.link and group.sheet is None:
            taken[group.id] = group
            vacant.remove(group)
    tests: tuple[Callable[[Creature, Group], bool], ...] = (
        lambda creature, group: group.id == creature.id,
        lambda creature, group: group.sheet is not None and group.sheet.name == creature.sheet.name,
        lambda creature, group: creature.is_adventurer or not (creature.link or creature.sheet.nature.kinds),
    )
    for suits in tests:
        for creature in party:
            found = None if creature.id in taken else next((each for each in vacant if suits(creature, each)), None)
            if found:
                taken[creature.id] = found
                vacant.remove(found)
    return [(each, taken.get(each.id) or Group(each.id)) for each in party]


def _points(game: FightContext, parts: Parts, usual: Point | None) -> dict[str, Point]:
    """Those with no place stand by the last of their side who has one. If nobody has, they all line up."""
    usual = usual or next((group.at for _, group in reversed(parts) if group.at), None)
    # A companion with no place of its own stands by its master.
    placed = ((each, group) for each, group in parts if group.at or master_of(game, each) is each)
    return {each.id: group.at or usual for each, group in placed} if usual else {}


def _apart(game: FightContext) -> int:
    """Between the nearest of those in sight, if both sides have any."""
    sides = [[each for each in game.combatants if each.side == side] for side in ("party", "foes")]
    ours, theirs = ([each for each in side if not each.settings.hidden] or side for side in sides)
    return min(game.field.distance(one, other) for one in ours for other in theirs)


def mount_up(game: FightContext) -> None:
    """Put those of the party who are on their feet on their mounts, if those will fight."""
    for creature in game.combatants:
        if creature.side == "party" and fights_on(creature) and not creature.prone and rides_to_war(game, creature):
            saddle_up(game, creature)
