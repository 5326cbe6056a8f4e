"""The checklist for a season's or a year's end: the GM's page, and one adventurer's part of it."""

from strikerank.campaign.commands.downtime import learners
from strikerank.campaign.context import CommandContext
from strikerank.campaign.year import checklist_for, due, outcome, plan_of
from strikerank.downtime import study, year_end
from strikerank.downtime.checklist import BOTH, Checklist, Step
from strikerank.downtime.year import Occasion, next_ending
from strikerank.fight.context import FightContext
from strikerank.model.creature import Creature
from strikerank.model.names import counted, listed, look_up
from strikerank.rules.character.runes import passions
from strikerank.rules.magic.divine import point_name
from strikerank.web.site import Site
from strikerank.web.views.subjects import offered_subjects

_TITLES = {"season": "Each season’s end", "year": "Each year’s end"}


class CultRow:
    def __init__(self, context: CommandContext, creature: Creature, index: int) -> None:
        plan, member = plan_of(context, creature.id), creature.sheet.cults[index]
        self.index, self.name = index, member.cult or "their god"
        self.left, self.full = creature.rune_points_in(index), member.rune_points
        self.points = counted(member.rune_points, point_name(creature.sheet))
        self.magic_points, self.lunars = plan.magic_points.get(index, ""), plan.lunars.get(index, "")


class AdventurerPart:
    """Nothing in it is about anyone else, so a phone may have its own."""

    def __init__(self, context: CommandContext, game: FightContext, creature: Creature, occasion: Occasion) -> None:
        plan, checklist = plan_of(context, creature.id), checklist_for(context, occasion.ending)
        steps, sheet = checklist.steps, creature.sheet
        self.id, self.name, self.purse, self.sits_out = creature.id, creature.name, sheet.lunars, plan.sits_out
        self.course, self.way, self.income, self.cost, self.age = (
            plan.course,
            plan.way,
            sheet.background.income,
            plan.cost,
            sheet.background.age,
        )
        self.key, self.title, self.steps = occasion.key, occasion.title, sorted(steps)
        self.usual_income, self.usual_cost = checklist.figures.get("income"), checklist.figures.get("cost")
        self.rolled = creature.id in context.state.year.rolled
        self.outcome = outcome(context, creature.id, occasion.ending) if self.rolled else ""
        self.cults = [CultRow(context, creature, index) for index in year_end.worshipped(creature, checklist)]
        self.for_a_point, self.offering = checklist.figures["magic-point"], checklist.figures["offering"]

        picked, room = year_end.picks(game, creature, checklist, plan), checklist.figures["picks"]
        self.picks = [*(plan.picks or picked), *[""] * room][:room] if "checks" in steps else []
        self.suggested = year_end.suggested_picks(game, creature)
        self.occupation = sheet.background.occupation
        self.must_pick = "" in self.picks and not look_up(game.content.occupations, self.occupation)
        others = year_end.checkable(game, creature, [*sheet.skills, *picked])
        self.other_skills = sorted(set(others) - set(self.suggested))

        lessons = year_end.lessons_of(game, creature, checklist)
        self.waiting = listed(dict.fromkeys(each.of.name for each in lessons))
        self.gains = ("fixed" if plan.fixed_gains else "rolled") if game.rules.growth.experience.sides else ""
        self.studying = listed(each.subject for each in creature.experience.courses if study.seconds_left(each))
        subjects = {each.name for each in offered_subjects(game, creature)} if "training" in steps else set()
        self.subjects = sorted((subjects | {plan.course}) - {"", *passions(creature)})
        self.ways = ["training", "research"] if game.rules.growth.research else ["training"]
        self.trade = year_end.trade(game, creature, plan)
        self.trades = sorted({*sheet.skills, self.trade} - {""})


class StepRow:
    def __init__(self, checklist: Checklist, step: Step) -> None:
        self.key, self.title, self.about, self.on = step.key, step.title, step.about, step.key in checklist.steps
        self.figures = [(each.key, each.label, checklist.figures[each.key], each.most) for each in step.figures]


class ChecklistSettings:
    def __init__(self, checklist: Checklist) -> None:
        self.ending, self.title, self.tables = checklist.ending, _TITLES[checklist.ending], checklist.tables
        self.steps = [StepRow(checklist, each) for each in checklist.offered]


class YearPage:
    """The first checklist that is due or, with none, the next one to come."""

    def __init__(self, site: Site, *_: str) -> None:
        context = site.table.on_show()
        waiting, (days, coming) = due(context), next_ending(context.state.world)
        self.due, self.occasion = bool(waiting), waiting[0] if waiting else coming
        self.later, self.days = max(0, len(waiting) - 1), counted(days, "day")
        self.party = [AdventurerPart(context, context.game(), each, self.occasion) for each in learners(context)]
        self.seated, self.open = sorted(context.seating.seated), context.state.downtime_open
        self.settings = [ChecklistSettings(checklist_for(context, ending)) for ending in BOTH]
        own = next(each for each in self.settings if each.ending == self.occasion.ending)
        self.steps = [each.title for each in own.steps if each.on] + [each.table for each in own.tables]
        self.tables = sorted(each.name for each in context.content.tables.values())
        self.summary = context.state.notes.get(context.state.year.summary)
