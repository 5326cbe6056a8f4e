"""The Roll panel. Its name says who is chosen: `roll`, `roll:WHO` or `roll:WHO:AGAINST`."""

from contextlib import suppress

from strikerank.campaign.adventuring import solo
from strikerank.campaign.context import CommandContext
from strikerank.campaign.rollers import find_roller
from strikerank.errors import Refused
from strikerank.fight.context import FightContext
from strikerank.model.audience import numbers_known
from strikerank.model.creature import Creature
from strikerank.model.parts import percent
from strikerank.rules.abilities import USUAL_MULTIPLIER, ability_chance
from strikerank.rules.character.runes import passions
from strikerank.rules.modifiers import characteristic
from strikerank.web.site import Site
from strikerank.web.views.campaign import catalog
from strikerank.web.views.creature_tabs import offered_abilities

Choices = list[tuple[str, str]]


class RollerView:
    """One side of a roll, with its chances as they stand."""

    def __init__(self, game: FightContext, creature: Creature) -> None:
        sheet, chances = creature.sheet, {}
        for name in offered_abilities(game, creature):
            with suppress(Refused):
                chances[name] = percent(ability_chance(game, creature, name))
        self.name, self.chances = creature.name, [(name, f"{name} {each}%") for name, each in chances.items()]
        listed = dict.fromkeys([*sorted(sheet.skills), *sheet.runes, *passions(creature)])
        self.own = [(name, name, chances[name]) for name in listed if name in chances]
        self.own += [
            (name, f"{name}×{USUAL_MULTIPLIER}", chances[name]) for name in sheet.characteristics if name in chances
        ]
        self.figures = [(name, characteristic(creature, name)) for name in sheet.characteristics]


class RollerPicker:
    """A menu of who rolls, or of whom they roll `against`. `nobody` labels the choice of none, if there is one."""

    def __init__(self, form: str, chosen: str, *, against: bool = False, nobody: str = "") -> None:
        self.side, self.field = ("against", "other") if against else ("who", "creature")
        self.id, self.label, self.chosen, self.nobody = f"{form}-{self.side}", self.side.title(), chosen, nobody


def _groups(site: Site, context: CommandContext) -> dict[str, Choices]:
    """Everyone on offer, under headings. A solo player gets nobody whose numbers are secret."""
    state, alone = context.state, solo(context.state)
    present = context.game().combatants
    away = [each for each in context.roster if each.id not in state.fight.members]
    groups = {
        title: [(each.id, each.name) for each in creatures if numbers_known(each) or not alone]
        for title, creatures in (("At the table", present), ("Away", away))
    }
    if not alone:
        rows = catalog(site)
        groups["Your bestiary"] = [(row.key, row.name) for row in rows if row.key in state.bestiary.creatures]
        groups["Ready-made"] = [(row.key, row.name) for row in rows if row.key not in state.bestiary.creatures]
    return {title: choices for title, choices in groups.items() if choices}


class RollDialog:
    title = "Roll"

    def __init__(self, site: Site, who: str = "", against: str = "", *_: str) -> None:
        context = site.table.on_show()
        game, retry, groups = context.game(), context.state.retry, _groups(site, context)
        keys = [key for choices in groups.values() for key, _ in choices]
        present = [game.world.creature(key) for key, _ in groups.get("At the table", ())]
        self.groups = list(groups.items())
        self.who_chosen, self.against_chosen = (key if key in keys else "" for key in (who, against))
        self.who = self.against = None
        self.pickers = {
            "resistance_who": RollerPicker("resistance", self.who_chosen, nobody="Anyone"),
            "resistance_against": RollerPicker("resistance", self.against_chosen, against=True, nobody="Anything"),
        }
        if keys:
            first = find_roller(context, self.who_chosen or keys[0])
            rivals = [each.id for each in present if each.side != first.side]
            others = rivals or [each.id for each in present if each is not first] or keys
            second = find_roller(context, self.against_chosen or others[0])
            self.who, self.against = RollerView(game, first), RollerView(game, second)
            self.pickers |= {
                "ability_who": RollerPicker("ability", first.id),
                "opposed_who": RollerPicker("opposed", first.id),
                "opposed_against": RollerPicker("opposed", second.id, against=True),
            }
        self.anyone_here = bool(present)
        self.party = [(each.id, each.name) for each in present if each.side == "party" and not (each.dead or each.link)]
        self.abilities = sorted({name for each in present for name in offered_abilities(game, each)})
        self.retry = retry.ability if retry else ""
