"""Taking an adventure's steps, one after another, until a person or a fight is needed."""

from msgspec import Struct
from msgspec.structs import replace

from strikerank.adventure import battles, cast, endings, scene_rolls, set_aside, step_effects
from strikerank.adventure.context import AdventureContext
from strikerank.adventure.destinations import nested_steps
from strikerank.adventure.progress import Cue, Passage
from strikerank.dice.bands import Result
from strikerank.errors import BadInput
from strikerank.fight.last_chance import stopping_for_the_dying
from strikerank.fight.tending import regroup, stop_the_bleeding
from strikerank.model.adventure import DEFEAT, MAX_COUNT, Choice, Event, Scene, Step, names, plain
from strikerank.model.world import MINUTE
from strikerank.rules.effects import end_scene, end_situation
from strikerank.rules.upkeep import pass_time

MOST_STEPS = 5000  # between two decisions
_MOST_OVERDUE = 100  # times that an event repeats for one long wait


class SceneOption(Struct):
    number: int
    choice: Choice
    open: bool


def options(scenario: AdventureContext) -> list[SceneOption]:
    """The scene's choices, or in a fight the fight's own. One that leads straight elsewhere is never used up."""
    progress = scenario.progress
    if progress.ending or progress.todo or progress.aside:
        return []
    if scenario.game.fight.phase != ("intent" if progress.fight else "over"):
        return []
    if progress.fight:
        choices, used = progress.fight.battle.choices, set(progress.fight.taken)
    else:
        choices = scenario.adventure.scene[progress.scene].choices
        used = {number for number in range(len(choices)) if f"{progress.scene}/{number}" in progress.taken}
    return [
        SceneOption(number, each, (each.again or bool(each.go) or number not in used) and _on_offer(scenario, each))
        for number, each in enumerate(choices)
    ]


def _on_offer(scenario: AdventureContext, choice: Choice) -> bool:
    """One whose roll nobody can try is not, unless the story can go on by failing it."""
    if not scenario.holds(choice):
        return False
    if not scene_rolls.nobody_can_try(scenario, choice):
        return True
    failed = replace(plain(choice), critical=(), special=(), success=(), fumble=())
    return any(
        each.go or each.end or each.stop or each.fight or each.set or each.clear or each.join
        or any(isinstance(by, str) or by > 0 for by in each.add.values())
        for each in nested_steps(scenario.adventure, (failed,))
    )  # fmt: skip


def choose(scenario: AdventureContext, option: SceneOption) -> None:
    progress, who = scenario.progress, ""
    clear_for_next_step(scenario)
    if progress.fight:
        progress.fight = replace(progress.fight, taken=(*progress.fight.taken, option.number))
        who = progress.fight.who
    elif (key := f"{progress.scene}/{option.number}") not in progress.taken:
        progress.taken += (key,)
    said = f"» {scenario.filled(option.choice.label)}"
    scenario.write(Passage("choice", said, shown=True))
    scenario.record(said)
    scenario.put_first([Cue(unconditional(option.choice), who)])


def unconditional(step: Step) -> Step:
    return replace(plain(step), when=(), unless=(), at_least={})


def clear_for_next_step(scenario: AdventureContext) -> None:
    """Once a person has acted, mark the page as read and clear away the last fight's foes."""
    scenario.progress.read = len(scenario.progress.page)
    if not scenario.game.fighting:
        battles.clear_the_field(scenario, staying=scenario.game.fight.set_out)


def waiting(scenario: AdventureContext) -> Cue | None:
    """The roll that people are to make, if that is what comes next."""
    progress = scenario.progress
    cue = progress.todo[0] if progress.todo else None
    if cue is None or cue.part != "test" or not cue.step.roll or cue.event or progress.mode == "auto":
        return None
    tried = scene_rolls.attempts(scenario, cue)
    if progress.mode == "solo" and (cue.step.hidden or not any(each.roller.enrolled for each in tried)):
        return None
    return cue if tried else None


def make_the_roll(scenario: AdventureContext, ruling: Result | None = None) -> None:
    cue, scenario.progress.todo = scenario.progress.todo[0], scenario.progress.todo[1:]
    scene_rolls.roll(scenario, cue, ruling)
    forget_the_roll(scenario)


def forget_the_roll(scenario: AdventureContext) -> None:
    progress = scenario.progress
    progress.rolls, progress.nominee, progress.answers = progress.rolls + 1, "", {}


def run_steps(scenario: AdventureContext) -> None:
    """Take steps until a person or a fight is needed. None runs in mid-round, or in a fight not the adventure's."""
    progress = scenario.progress
    for _ in range(MOST_STEPS):
        fight, underway = scenario.game.fight, progress.fight
        cast.note_hostility(scenario)
        if fight.phase == "acting" or (fight.phase == "intent" and not underway) or waiting(scenario):
            return
        if len(progress.todo) > MOST_STEPS:
            break
        if not scenario.adventurers and not progress.ending and not underway:
            finish(scenario, DEFEAT)
        elif progress.todo:
            take_the_next_step(scenario)
        elif battles.waits_for_pursuit(scenario):
            return
        elif underway and (how := battles.outcome(scenario, underway)):
            battles.conclude(scenario, how)
        elif underway and underway.round < fight.round:
            battles.open_the_round(scenario, underway)
        elif underway or progress.ending or progress.aside or not _cue_what_is_due(scenario):
            return
    raise BadInput(f"The adventure goes round in circles in scene '{progress.scene}', with no choice to stop it.")


def take_the_next_step(scenario: AdventureContext) -> None:
    cue, scenario.progress.todo = scenario.progress.todo[0], scenario.progress.todo[1:]
    _PARTS[cue.part](scenario, cue)


def _cue_what_is_due(scenario: AdventureContext) -> bool:
    return _cue_events(scenario) or _passed_over(scenario, scenario.adventure.scene[scenario.progress.scene])


def _effects(scenario: AdventureContext, cue: Cue) -> None:
    step = cue.step
    if not scenario.holds(step):
        return
    if step.give and scenario.progress.ending and endings.already_paid(scenario, step, step.give):
        step = replace(step, give=None, say="", secret="")
    if step.pick:
        cue = replace(cue, who=step_effects.picked(scenario, step.pick))
    if step.set or step.clear or step.add:
        step_effects.change_flags(scenario, step)
    scenario.say(step.say, cue.who)
    scenario.tell_gm(step.secret, cue.who)
    if step.join or step.leave:
        step_effects.change_company(scenario, step)
    battles.reinforce(scenario, step.arrive)
    if step.give or step.take or step.damage or step.kill or step.condition or step.lift or step.tend:
        step_effects.affect(scenario, step, cue.who)
    if step.stop or step.go or step.end:
        scenario.put_first([replace(cue, step=Step(stop=step.stop, go=step.go, end=step.end), part="exit")])
    scenario.queue_next(step.do + (scenario.adventure.routine[step.use].do if step.use else ()), cue)
    if step.tests:
        scenario.put_first([replace(cue, part="test")])
    if seconds := step.minutes * MINUTE + step.rounds * scenario.game.rules.round_seconds:
        _wait(scenario, seconds)


def _wait(scenario: AdventureContext, seconds: int) -> None:
    """Pass time, first tending anyone who bleeds. Nobody hears of those elsewhere. In a fight only rounds pass."""
    if scenario.game.fighting:
        return
    _update_timers(scenario)
    with scenario.logged() as game:
        left = seconds
        with stopping_for_the_dying(game):
            stop_the_bleeding(game)
            until = game.world.clock + seconds
            try:
                pass_time(game, seconds)
            finally:
                left = until - game.world.clock
        regroup(game.combatants)
        # The rest of the wait comes after the round of the last chance.
        if (rounds := left // game.rules.round_seconds - 1) > 0:
            scenario.put_first([Cue(Step(rounds=min(rounds, MAX_COUNT)))])
        if game.events:
            here = game.fight.members
            game.events[:] = [each for each in game.events if each.who is None or each.who.id in here]
    _cue_events(scenario)


def _test(scenario: AdventureContext, cue: Cue) -> None:
    step = cue.step
    if step.fight and scenario.progress.fight:
        battles.reinforce(scenario, step.fight.foes)
    elif step.fight:
        battles.start(scenario, cue, step.fight)
    elif step.roll:
        scene_rolls.roll(scenario, cue)
    else:
        (scene_rolls.cast if step.cast else scene_rolls.table if step.table else scene_rolls.chance)(scenario, cue)


def _exit(scenario: AdventureContext, cue: Cue) -> None:
    step = cue.step
    if step.go:
        enter(scenario, step.go)
    elif step.end:
        finish(scenario, step.end)
    elif step.stop and scenario.progress.fight:
        scenario.progress.todo = ()
        battles.conclude(scenario, step.stop)


def _drop_the_rest(scenario: AdventureContext) -> None:
    battles.conclude(scenario, "truce")
    if scenario.progress.aside:
        set_aside.forget(scenario, scenario.progress.aside)
    scenario.progress.todo = ()
    forget_the_roll(scenario)


def _passed_over(scenario: AdventureContext, scene: Scene) -> bool:
    """If the scene makes no sense as things stand, queue what happens in its place."""
    reason = next(filter(scenario.true, names(scene.unless)), None)
    if reason:
        _drop_the_rest(scenario)
        scenario.tell_gm(f"“{scene.title}” is passed over: {scenario.adventure.flags.get(reason) or reason}.")
        scenario.queue_next(scene.otherwise)
    return bool(reason)


def _turn_to(scenario: AdventureContext, title: str, page: int | None) -> None:
    """Leave the scene for a new heading, dropping whatever was still to happen in it."""
    progress = scenario.progress
    _drop_the_rest(scenario)
    for creature in scenario.game.combatants:
        end_situation(scenario.game, creature)
    scenario.turn_page(progress.read)
    scenario.write(Passage("heading", title, progress.open_book, page))
    scenario.record(f"{title}.", secret=not progress.open_book, heading=title)


def enter(scenario: AdventureContext, name: str) -> None:
    progress, scene = scenario.progress, scenario.adventure.scene[name]
    endings.close_the_ending(scenario)
    progress.scene = name
    if _passed_over(scenario, scene):
        return
    _turn_to(scenario, scene.title, scene.page)
    progress.visited += () if name in progress.visited else (name,)
    scenario.say(scene.text)
    scenario.tell_gm(scene.secret)
    scenario.queue_next(scene.do)


def finish(scenario: AdventureContext, name: str) -> None:
    ending = scenario.adventure.ending[name]
    _turn_to(scenario, ending.title, ending.page)
    scenario.progress.ending, scenario.progress.timers = name, {}
    end_scene(scenario.game)
    scenario.say(ending.text)
    scenario.say(endings.roll_call(scenario).replace("{", "(").replace("}", ")"))
    scenario.queue_next(ending.do)


def _period(scenario: AdventureContext, event: Event) -> int:
    return event.after_minutes * MINUTE + event.after_rounds * scenario.game.rules.round_seconds


def _update_timers(scenario: AdventureContext) -> list[Event]:
    """Start the timers of events whose conditions now hold, and stop the others. Returns those running."""
    progress, now = scenario.progress, scenario.game.world.clock
    events = [each for each in scenario.adventure.events if not progress.ending and each.name not in progress.stopped]
    running = [each for each in events if f"event/{each.name}" not in progress.taken and scenario.holds(each)]
    progress.timers = {each.name: progress.timers.get(each.name, now + _period(scenario, each)) for each in running}
    return running


def _cue_events(scenario: AdventureContext) -> bool:
    """Queue the events that are due. Each is checked again in its turn, so that one can call off the rest."""
    progress, now, due = scenario.progress, scenario.game.world.clock, []
    for event in _update_timers(scenario):
        at, period = progress.timers[event.name], _period(scenario, event)
        if at <= now and event.repeats and period:
            times = (now - at) // period + 1
            progress.timers[event.name] += times * period
            due += [(at + each * period, event) for each in range(min(times, _MOST_OVERDUE))]
        elif at <= now:
            progress.taken += (f"event/{event.name}",)
            due.append((at, event))
    due.sort(key=lambda each: each[0])
    scenario.put_first(Cue(plain(event), event=event.name or "An event") for _, event in due)
    return bool(due)


_PARTS = {"deeds": _effects, "test": _test, "exit": _exit}
