"""The campaign's own encounters: keeping one, and making one from a table as it stands."""

from collections.abc import Container, Mapping

from msgspec.structs import replace

from strikerank.campaign.context import CommandContext
from strikerank.campaign.note_renames import rename_in_links
from strikerank.errors import BadInput
from strikerank.fight.context import FightContext
from strikerank.fight.encounters import check_size
from strikerank.fight.preparation import master_of
from strikerank.model.creature import Creature
from strikerank.model.effect_data import Riding
from strikerank.model.encounter import MOST_WAVES, Encounter, Group, Wave
from strikerank.model.names import slug
from strikerank.model.order import Order
from strikerank.model.sheet import Sheet
from strikerank.rules.combat.ground import rider_of


def keep(context: CommandContext, encounter: Encounter, replaces: str = "") -> None:
    """As a new one, or in the place of the one that it `replaces`."""
    state, name = context.state, " ".join(encounter.name.split())
    if not name or not encounter.foes:
        raise BadInput("An encounter needs a name and at least one foe who is there from the start.")
    check_size(encounter)
    if len(encounter.waves) > MOST_WAVES:
        raise BadInput(f"An encounter can have at most {MOST_WAVES} waves.")
    if name != replaces and any(each.name == name for each in state.prepared):
        raise BadInput(f"There is already an encounter called {name}.")
    foes = {each.id for each in encounter.every_foe}
    encounter = replace(encounter, name=name, until=tuple(key for key in encounter.until if key in foes))
    by_name = {each.name: each for each in state.prepared} | {replaces or name: encounter}
    state.prepared = tuple(by_name.values())
    rename_in_links(state, replaces, name)
    if replaces and state.draft and state.draft.encounter.name == replaces:
        state.draft = replace(state.draft, encounter=replace(state.draft.encounter, name=name))


def _unrolled(sheet: Sheet, original: Sheet) -> Sheet:
    """As it was before the dice that its kind leaves to each creature were rolled."""
    if not original.nature.rolled:
        return sheet
    return replace(sheet, characteristics=original.characteristics, magic_points=original.magic_points)


def by_kind(context: CommandContext, group: Group) -> Group:
    """Named by its kind, so that it follows later edits there, unless its figures are its own."""
    if (sheet := group.sheet) is None:
        return group
    key, packed = slug(sheet.name), context.library.content.creatures
    kinds = [(each.id, each.sheet, each.settings.notes) for each in context.state.bestiary.creatures.values()]
    for kind, original, notes in (*kinds, *([(key, packed[key], "")] if key in packed else [])):
        if original.name == sheet.name and _unrolled(sheet, original) == original.graded(sheet.career.grade):
            grade = "" if sheet.career.grade == original.career.grade else sheet.career.grade
            notes = "" if group.notes == notes else group.notes
            return replace(group, creature=kind, sheet=None, notes=notes, grade=grade)
    return replace(group, creature="")


def _group(game: FightContext, creature: Creature, *, adventurer: bool) -> Group:
    at, order = game.world.battlefield.where(creature), game.fight.orders.get(creature.id)
    if order and order.kind in ("hold", "shoot") and order.at == at:
        order = Order(order.kind)
    if adventurer:
        return Group(creature.id, at=at, order=order)
    settings, name = creature.settings, "" if creature.unnamed else creature.name
    hidden = settings.hidden and not settings.hidden_by_area
    return Group(creature.id, "", 1, creature.sheet, name, at, order, hidden, settings.notes)


def on_the_table(game: FightContext) -> list[Creature]:
    """Those whom an encounter keeps. A companion comes with its master, and an adventurer's mount with its rider."""
    able = (each for each in game.combatants if not each.dead and not each.withdrawn)
    return [
        each for each in able if master_of(game, each) is each and not (each.side == "party" and rider_of(game, each))
    ]


def from_the_table(
    context: CommandContext, base: Encounter, adventurers: Container[str], arrivals: Mapping[str, Wave]
) -> Encounter:
    """The `base`, with the ground, light and people of the context's table. `arrivals` gives some of those a wave."""
    game = context.game()
    staging, everyone = game.fight.staging, on_the_table(game)
    party = [each for each in everyone if each.side == "party" and each.id in adventurers]
    on_their_own_feet = (each for each in game.combatants if each.link and not (each.dead or rider_of(game, each)))
    companions = [each for each in on_their_own_feet if master_of(game, each) in party]

    def groups(side: str, wave: Wave | None) -> tuple[Group, ...]:
        some = (each for each in everyone if each.side == side and each not in party and arrivals.get(each.id) == wave)
        return tuple(_group(game, each, adventurer=False) for each in some)

    def now(key: str) -> tuple[str, ...]:
        """The groups that one of the encounter's has become."""
        return staging.members.get(key, (key,))

    def aimed(group: Group) -> Group:
        order = group.order or staging.orders.get(group.id)
        return replace(group, order=replace(order, target=now(order.target)[0]) if order and order.target else order)

    there = dict.fromkeys(arrivals[each.id] for each in everyone if each.id in arrivals)
    waves = (replace(each, foes=groups("foes", each), allies=groups("party", each)) for each in there)
    on = {slug(each.name) for each in game.world.effects}
    encounter = replace(
        base,
        party=tuple(_group(game, each, adventurer=True) for each in (*party, *companions)),
        allies=groups("party", None),
        foes=groups("foes", None),
        waves=(*waves, *staging.waves),
        ground=game.world.battlefield,
        scene=tuple(key for key in game.content.scenes if key in on),
        mounted=any(each.effect(Riding) for each in party) if party else base.mounted,
        until=tuple(each for key in staging.until for each in now(key)),
        rules="",
        description="",
    )
    return encounter.with_each(lambda group: by_kind(context, aimed(group)))


def with_sheets(context: CommandContext, encounter: Encounter) -> Encounter:
    """With each creature as the bestiary or the packs have it today."""

    def found(group: Group) -> Group:
        if group.sheet or not group.creature:
            return group
        own = context.state.bestiary.creatures.get(group.creature)
        notes = group.notes or (own.settings.notes if own else "")
        return replace(group, sheet=context.sheet(group.creature).graded(group.grade), notes=notes)

    return encounter.with_each(found)
