"""Saving a creature's paper sheet. Only what was changed on the page changes."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from msgspec.structs import replace

from strikerank.campaign.commands.bestiary import add_to_bestiary
from strikerank.campaign.commands.command import TableCommand
from strikerank.campaign.commands.companions import give_companion
from strikerank.campaign.commands.edits import rename
from strikerank.campaign.context import CommandContext
from strikerank.errors import Refused
from strikerank.formats.paper.companions import read_retinue
from strikerank.formats.paper.filling import Filled, Standing, edited
from strikerank.formats.paper.form import Changes
from strikerank.formats.paper.magic import spell_names
from strikerank.model.content import Content
from strikerank.model.creature import Creature
from strikerank.model.names import listed, slug
from strikerank.model.sheet import Sheet
from strikerank.rules.body.damage import give_way
from strikerank.rules.character.classes import class_of
from strikerank.rules.combat.gear import let_go
from strikerank.rules.hooks import traits_of
from strikerank.rules.linking import rolled_spirit

Value = TypeVar("Value")
_MOST_TOLD = 8


def retainer_kinds(context: CommandContext) -> dict[str, Sheet]:
    """The packs' creatures and the bestiary's, by the slugs of their names."""
    sheets = (
        *context.library.content.creatures.values(),
        *(each.sheet for each in context.state.bestiary.creatures.values()),
    )
    return {slug(each.name): each for each in sheets}


def page_of(context: CommandContext, creature: Creature, changes: Changes) -> Filled:
    """Its sheet as it is now, with these changes."""
    fight = context.state.fight
    fighting = creature.id in fight.members and fight.phase != "over"
    standing: Standing = "fighting" if fighting else "in play" if creature.outfitted else ""
    notes, played = creature.settings.notes, context.game().rules
    filled = edited(
        creature.sheet, changes, context.library, name=creature.name, notes=notes, played=played, standing=standing
    )
    named = filled.form.boxes["name"]
    shelved = creature.id in context.state.bestiary.creatures
    if shelved:
        filled.sheet = read_retinue(filled.form, filled.sheet, retainer_kinds(context))
    if shelved and named.changed and (other := context.own_creature(filled.name)) and other.id != creature.id:
        named.problem = f"The bestiary already has a {other.name}."
    return filled


def _ranks(sheet: Sheet) -> list[int | None]:
    return [sheet.dex_strike_rank, *(each.strike_rank for each in sheet.weapons)]


def _armor_limits(content: Content, sheet: Sheet) -> Iterator[tuple[int, str]]:
    """The most points that it may wear, before any magic, by each thing that limits them."""
    yield from ((each.most_armor, each.name) for each in traits_of(sheet) if each.most_armor is not None)
    if (character_class := class_of(content, sheet.career.calling)) and character_class.most_armor is not None:
        yield character_class.most_armor, f"more would spoil a {character_class.name}’s spells"


def _refuse_armor(content: Content, creature: Creature, sheet: Sheet) -> None:
    points = max(
        (each.armor for each in sheet.locations if each.armor != creature.sheet.location[each.name].armor), default=0
    )
    if points and (taboo := creature.state("no armor")):
        raise Refused(f"{creature.name} has a taboo. {taboo.note}")
    hide = species.armor if (species := content.species.get(slug(sheet.nature.species))) else 0
    for most, why in _armor_limits(content, sheet):
        if points - hide > most:
            raise Refused(f"{creature.name} can wear no more than {most} points ({why}).")


def _under_new_names(table: Mapping[str, Value], renamed: Mapping[str, str]) -> dict[str, Value]:
    return {name: value for key, value in table.items() if (name := renamed.get(key, key))}


def _follow_weapons(creature: Creature, old: Sheet, renamed: Mapping[str, str]) -> None:
    """What play has done to a weapon follows it to its new name, or goes with it."""

    def names(some: tuple[str, ...], new: Mapping[str, str] = renamed) -> tuple[str, ...]:
        return tuple(filter(None, (new.get(each, each) for each in some)))

    gear, sheet, earned = creature.gear, creature.sheet, creature.experience
    gear.main_hand, gear.off_hand = (renamed.get(each, each) for each in (gear.main_hand, gear.off_hand))
    for each in sheet.natural_weapons:
        let_go(creature, each.name)
    gear.wear, gear.shots = _under_new_names(gear.wear, renamed), _under_new_names(gear.shots, renamed)
    gear.dropped, gear.stuck = _under_new_names(gear.dropped, renamed), names(gear.stuck)
    gear.spares = tuple(replace(each, name=name) for each in gear.spares if (name := renamed.get(each.name, each.name)))
    creature.settings.defense = renamed.get(creature.settings.defense, creature.settings.defense) or "best"
    creature.effects = tuple(
        replace(each, weapons=names(each.weapons)) if renamed.keys() & set(each.weapons) else each
        for each in creature.effects
        if not each.weapons or names(each.weapons)
    )
    parries = {old.weapon[was].parry_skill: sheet.weapon[now].parry_skill for was, now in renamed.items() if now}
    skills = (
        parries
        | dict(renamed)
        | dict.fromkeys(old.skills.keys() - sheet.skills.keys() - parries.keys() - renamed.keys(), "")
    )
    earned.checks, earned.open_checks = names(earned.checks, skills), names(earned.open_checks, skills)


def _follow_magic(creature: Creature, old: Sheet, filled: Filled, content: Content) -> None:
    """Spent points stay with their cult or crystal, and what is gone is no longer prepared."""
    magic, settings = creature.magic, creature.settings
    spent, magic.pools_spent = magic.pools_spent, {}
    for was, now in filled.cults.items():
        magic.set_spent(now, min(spent.get(was, 0), creature.sheet.cults[now].rune_points))
    creature.gear.used = _under_new_names(creature.gear.used, filled.items)
    lost = spell_names(old, content) - spell_names(creature.sheet, content)
    settings.preparation = settings.preparation and tuple(
        replace(each, item=filled.weapons.get(each.item, each.item))
        for each in settings.preparation
        if each.spell not in lost
    )


def _summary(filled: Filled) -> str:
    changed = [each for each in filled.form.boxes.values() if each.changed and each.key not in ("name", "notes")]
    told = [
        f"{each.label} from {each.was or each.usual or 'blank'} to {each.text or each.usual or 'blank'}"
        if each.kind == "number"
        else each.text[:80]
        if each.key.startswith("new-") and each.names
        else each.label
        for each in changed[:_MOST_TOLD]
    ]
    return listed([*told, f"{len(changed) - _MOST_TOLD} more"] if len(changed) > _MOST_TOLD else told)


class EditSheet(TableCommand, frozen=True):
    creature: str
    changes: Changes = Changes()

    label = "a change to a sheet"
    backstage = True

    def apply(self, context: CommandContext) -> None:
        creature = context.creature(self.creature)
        old, filled = creature.sheet, page_of(context, creature, self.changes)
        filled.check()
        if not self.anyway:
            if overtaken := [each.label for each in filled.form.boxes.values() if each.overtaken]:
                raise Refused(
                    f"{listed(overtaken)} changed in play after you typed there. Saving would overwrite that."
                )
            _refuse_armor(context.content, creature, filled.sheet)
        creature.settings.notes = filled.notes
        if filled.sheet != old:
            self._change(context, creature, filled)
        self._add_companions(context, creature, filled)
        if filled.name != creature.name:
            rename(context, creature, filled.name)

    def _add_companions(self, context: CommandContext, creature: Creature, filled: Filled) -> None:
        """One that has yet to come to the table brings the spirits of its sheet when it does."""
        if creature.id in context.state.bestiary.creatures:
            if filled.mount:
                add_to_bestiary(context, filled.mount, filled.mount.name)
            return
        with context.logged() as game:
            if filled.mount:
                give_companion(game, creature, filled.mount, "mount")
            for spirit in filled.spirits if creature.outfitted else ():
                give_companion(game, creature, rolled_spirit(game, creature, spirit), spirit.kind)

    def _change(self, context: CommandContext, creature: Creature, filled: Filled) -> None:
        old, creature.sheet = creature.sheet, filled.sheet
        _follow_weapons(creature, old, filled.weapons)
        _follow_magic(creature, old, filled, context.library.content.under(old.rules))
        if creature.id in context.state.world.creatures:
            give_way(creature)
        with context.logged() as game:
            game.tell(None, f"The GM changes {creature.name}’s sheet: {_summary(filled)}.")
            if _ranks(creature.sheet) != _ranks(old) and game.mid_round:
                game.tell(None, "Actions already on the track keep their place. The change counts from the next round.")
