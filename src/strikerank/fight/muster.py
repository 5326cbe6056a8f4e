"""Who is in a fight: starting one, joining it and leaving it."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from strikerank.errors import BadInput
from strikerank.fight.agenda import set_intents
from strikerank.fight.context import FightContext
from strikerank.fight.opening import open_round
from strikerank.fight.preparation import master_of
from strikerank.fight.tactics import suggest
from strikerank.fight.tactics.formation import REAR_RANK, lines_up_behind
from strikerank.fight.ties import settle
from strikerank.model.audience import PUBLIC, private
from strikerank.model.battlefield import BODY
from strikerank.model.creature import Creature, Guard, Side
from strikerank.model.effect_data import Ridden, Riding
from strikerank.model.geometry import Point
from strikerank.model.names import listed
from strikerank.model.sheet import Sheet
from strikerank.model.world import World
from strikerank.rules.arrival import add_companion, outfit
from strikerank.rules.body.health import fights_on
from strikerank.rules.combat import mounts
from strikerank.rules.combat.ground import disengage, mount_of, place, rider_of, surprise
from strikerank.rules.combat.mounts import seat
from strikerank.rules.combat.room import make_room
from strikerank.rules.companions import companions_of
from strikerank.rules.effects import remove_where, review
from strikerank.rules.hooks import traits_of
from strikerank.rules.linking import link

MAX_COMBATANTS = 300
MAX_DISTANCE = 10_000


def recruit(world: World, sheets: Sequence[Sheet], side: Side, *, hidden: bool = False) -> list[Creature]:
    """Fresh creatures. Several of one kind are numbered."""
    counts = Counter(sheet.name for sheet in sheets)
    return [world.add(sheet, side, numbered=counts[sheet.name] > 1, hidden=hidden) for sheet in sheets]


def begin(
    game: FightContext,
    creatures: Sequence[Creature],
    distance: int,
    surprised: Side | None = None,
    places: Mapping[str, Point] | None = None,
) -> None:
    """Line the sides up `distance` meters apart, but for those who have `places`, and open the first round."""
    if not 0 <= distance <= MAX_DISTANCE:
        raise BadInput(f"The distance must be from 0 to {MAX_DISTANCE:,} meters, not {distance}.")
    if {creature.side for creature in creatures} != {"party", "foes"}:
        raise BadInput("A fight needs someone on each side.")
    # An absent mount comes only to a fight that starts in the saddle.
    _enlist(game, [*creatures, *_coming_too(game, creatures, with_mounts=False)])
    _line_up(game, distance, places or {}, surprised)
    for creature in game.combatants:
        creature.magic.has_cast, creature.magic.casting, creature.gear.chosen = (), None, False
        creature.engaged, creature.gear.dropped, creature.guard, creature.withdrawn = (), {}, Guard(), ""
        for trait in traits_of(creature.sheet):
            trait.fight_begins(game, creature)
    for creature in game.combatants:
        if creature.side == surprised:
            surprise(game, creature, _from_the_foe(game, creature) if places else distance)
    review(game, game.combatants)
    open_round(game)


def _line_up(game: FightContext, distance: int, places: Mapping[str, Point], surprised: Side | None) -> None:
    """A mount stands with its rider, and a companion by its master. Those who share a point spread out from it."""
    field, leaders = game.field, {each.id: rider_of(game, each) or master_of(game, each) for each in game.combatants}
    unplaced = [each for each in game.combatants if each.id not in places and leaders[each.id] is each]
    # The hidden come last and pair off with nobody, so that the lines do not show how many there are.
    unplaced.sort(key=lambda each: each.settings.hidden)
    sides = [[each for each in unplaced if each.side == side] for side in ("party", "foes")]
    rears = [_rear_rank(game, side) if distance > BODY and side and side[0].side != surprised else [] for side in sides]
    fronts = [[each for each in side if each not in rear] for side, rear in zip(sides, rears, strict=True)]
    seen = [sum(not each.settings.hidden for each in front) for front in fronts]
    pairs = min(filter(None, seen), default=1)
    for front, rear in zip(fronts, rears, strict=True):
        for number, creature in enumerate(front):
            field.put(creature, field.starting_point(creature.side, distance, number, pairs))
        for number, creature in enumerate(rear):
            # It is the middle of the line that they stand behind.
            field.put(creature, field.starting_point(creature.side, distance, (-1 - number) % pairs, pairs))
            field.put(creature, field.as_far_as(field.where(creature), field.away(creature, None, REAR_RANK)))
    for creature in game.combatants:
        if creature.id in places:
            field.put(creature, places[creature.id])
    for creature in game.combatants:
        if creature.effect(Ridden) or creature.id not in places:
            field.put(creature, field.where(leaders[creature.id]))


def _rear_rank(game: FightContext, side: Sequence[Creature]) -> list[Creature]:
    in_sight = [each for each in side if not each.settings.hidden]
    return [each for each in in_sight if lines_up_behind(game, each, in_sight)]


def _from_the_foe(game: FightContext, creature: Creature) -> int:
    """Hidden or not."""
    foes = (each for each in game.combatants if each.side != creature.side and fights_on(each))
    return min((game.field.distance(creature, each) for each in foes), default=MAX_DISTANCE)


def tell_of_the_start(game: FightContext, distance: int) -> None:
    """How far off the foes are is a secret while all of them are hidden."""
    foes = [each for each in game.combatants if each.side == "foes"]
    hidden = all(each.settings.hidden or game.field.within("unrevealed", game.field.where(each)) for each in foes)
    audience = private(*foes, otherwise="The fight begins.") if hidden else PUBLIC
    game.tell(None, f"The fight begins, with the sides {distance} m apart.", to=audience)


def tell_of_newcomers(game: FightContext, newcomers: Sequence[Creature]) -> None:
    """Players hear only of those in sight."""

    def sentence(some: Sequence[Creature]) -> str:
        return f"{listed(each.name for each in some)} {'joins' if len(some) == 1 else 'join'} the fight."

    seen, hidden = (
        [each for each in newcomers if not each.settings.hidden],
        [each for each in newcomers if each.settings.hidden],
    )
    game.tell(None, sentence(newcomers), to=private(*hidden, naming=seen, otherwise=sentence(seen) if seen else ""))


def join(
    game: FightContext, creatures: Sequence[Creature], distance: int, places: Mapping[str, Point] | None = None
) -> None:
    """Newcomers arrive at their `places`, or `distance` meters from the other side, and act in this round."""
    field, there = game.field, set(game.fight.members)
    creatures = [each for each in creatures if each.id not in there]
    for creature in creatures:
        creature.withdrawn = ""
        point = (places or {}).get(creature.id) or field.entry_point(creature, game.foes_of(creature), distance)
        field.put(creature, point)
    companions = _coming_too(game, creatures, with_mounts=True)
    for companion in companions:
        companion.withdrawn = ""
        field.put(companion, field.where(master_of(game, companion)))
    _enlist(game, [*creatures, *companions])
    make_room(field, game.combatants)
    _plan_for(game, [each for each in game.combatants if each.id not in there])


def _plan_for(game: FightContext, creatures: list[Creature]) -> None:
    for creature_id, intents in suggest(game, creatures).items():
        set_intents(game, game.world.creatures[creature_id], intents)


def bring(game: FightContext, companion: Creature) -> None:
    """Have a companion at the table with its owner, now and whenever the owner comes."""
    assert companion.link is not None
    companion.link, owner = replace(companion.link, left_behind=False), master_of(game, companion)
    if owner.id in game.fight.members and companion.id not in game.fight.members:
        join(game, [companion], 0, {companion.id: game.field.where(owner)})
    elif companion.id in game.fight.members:
        make_room(game.field, game.combatants)
        if not game.fight.done_by(companion.id):
            _plan_for(game, [companion])
    review(game, [companion])


def _coming_too(game: FightContext, creatures: Sequence[Creature], *, with_mounts: bool) -> list[Creature]:
    """The companions that these bring to the table."""
    owners = {each.id for each in creatures}
    there = owners.union(game.fight.members)
    return [
        each
        for each in game.world.creatures.values()
        if (tie := each.link)
        and tie.owner in owners
        and each.id not in there
        and not (each.dead or tie.left_behind)
        and (with_mounts or tie.kind != "mount")
    ]


def _enlist(game: FightContext, creatures: Sequence[Creature]) -> None:
    """A newcomer whose own war mount comes too starts in the saddle."""
    game.fight.members += tuple(creature.id for creature in creatures)
    newcomers = [creature for creature in creatures if not creature.outfitted]
    for creature in newcomers:
        creature.withdrawn = ""
        outfit(game, creature)
    for creature in newcomers:
        if (mount := _claim_mount(game, creature)) and not mount.sheet.tactics.peaceful:
            seat(game, creature, mount)
    if len(game.fight.members) > MAX_COMBATANTS:
        raise BadInput(f"A fight can have at most {MAX_COMBATANTS} combatants.")


def _claim_mount(game: FightContext, rider: Creature) -> Creature | None:
    """A rider with no mount yet takes one at the table that is nobody's, and of the kind that its sheet gives."""
    kind = game.content.creatures.get(rider.sheet.nature.mount)
    if kind is None or rider.link or companions_of(game.world, rider, "mount"):
        return None
    for each in game.friends_of(rider):
        free = not (each.link or each.enrolled or companions_of(game.world, each))
        if free and each.sheet.name == kind.name and not mounts.refusal(game, rider, each):
            link(game.world, rider, each, "mount")
            return each
    return None


def own_mount(game: FightContext, rider: Creature) -> Creature | None:
    """The first of its mounts that is fit to ride, and of those one that is at the table."""
    fit = (each for each in companions_of(game.world, rider, "mount") if not _unfit(game, rider, each))
    return min(
        fit, key=lambda each: (each.withdrawn == "away", bool(each.link and each.link.left_behind)), default=None
    )


def _unfit(game: FightContext, rider: Creature, mount: Creature) -> str:
    """Why it could not carry its owner, were it at the table."""
    if mount_of(game, rider) is mount:
        return ""
    return mounts.refusal(game, rider, replace(mount, withdrawn="") if mount.withdrawn == "away" else mount)


def mount_sheet(game: FightContext, rider: Creature) -> Sheet | None:
    """That of the mount that it would ride: its own, or if it has none the kind that its sheet gives."""
    if companions_of(game.world, rider, "mount"):
        mount = own_mount(game, rider)
        return mount.sheet if mount else None
    return None if rider.link else game.content.creatures.get(rider.sheet.nature.mount)


def rides_to_war(game: FightContext, rider: Creature) -> bool:
    """Whether it is on foot, and has a mount to hand that will fight."""
    sheet, mount = mount_sheet(game, rider), own_mount(game, rider)
    left_behind = mount and mount.link and mount.link.left_behind
    return bool(sheet and not sheet.tactics.peaceful and not left_behind and not rider.effect(Riding))


def saddle_up(game: FightContext, rider: Creature, chosen: Creature | None = None) -> Creature:
    """Put a rider on its own mount, or the `chosen` of them, at once. The mount is brought in, and returned."""
    if rider.id not in game.fight.members:
        raise BadInput(f"{rider.name} is not at the table.")
    own = companions_of(game.world, rider, "mount")
    if chosen and chosen not in own:
        raise BadInput(f"{chosen.name} is not {rider.name}’s mount.")
    if own:
        mount = chosen or own_mount(game, rider) or own[0]
        if why := _unfit(game, rider, mount):
            raise BadInput(why)
    elif sheet := mount_sheet(game, rider):
        mount = _claim_mount(game, rider) or add_companion(game, rider, sheet, "mount")
    else:
        raise BadInput(f"{rider.name} has no mount.")
    if mount.id not in game.fight.members:
        bring(game, mount)
    place(game, mount, game.field.where(rider))
    seat(game, rider, mount)
    return mount


def dismiss(game: FightContext, creature: Creature) -> None:
    """Take it out of the fight and the world, with its companions."""
    take_off_table(game, creature)
    for each in (*companions_of(game.world, creature), creature):
        game.world.creatures.pop(each.id, None)


def take_off_table(game: FightContext, creature: Creature) -> None:
    """Take it off the table, with its companions and every hold that it had on others. It stays in the world."""
    fight, world = game.fight, game.world
    for companion in companions_of(world, creature):
        take_off_table(game, companion)
    disengage(game, creature)
    remove_where(game, creature, lambda effect: effect.bond, quietly=True)
    fight.members = tuple(key for key in fight.members if key != creature.id)
    fight.agenda = [act for act in fight.agenda if act.actor != creature.id]
    fight.intents.pop(creature.id, None)
    fight.orders = {key: each for key, each in fight.orders.items() if creature.id not in (key, each.target)}
    creature.withdrawn, creature.magic.casting, creature.nursing = "away", None, None
    fight.agenda = [act for act in fight.agenda if act.intent.target != creature.id or not act.finishing]
    for other in world.creatures.values():
        remove_where(game, other, lambda effect: effect.other == creature.id, quietly=True)
        if other.nursing and other.nursing.patient == creature.id:
            other.nursing = None
    if fight.phase == "intent":
        stranded = [key for key, chain in fight.intents.items() if any(each.target == creature.id for each in chain)]
        fight.intents |= suggest(game, [world.creatures[key] for key in stranded])
    settle(game)
