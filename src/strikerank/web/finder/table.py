"""What concerns the whole table: undo, the scene, time, phones and the theme."""

from collections.abc import Iterator

from strikerank.campaign import solo_games
from strikerank.errors import BadInput
from strikerank.model.names import counted, slug
from strikerank.web.finder.creatures import OFF
from strikerank.web.finder.query import Query
from strikerank.web.finder.results import Open, Result, SetTheme, send
from strikerank.web.finder.scope import Scope

_SCENE_SYNONYMS = {"pitch-dark": ("darkness", "dark", "night"), "dim-light": ("dusk", "twilight", "moonlight")}
_UNITS = {
    "round": ("round",),
    "full turn": ("full turn", "turn"),
    "minute": ("minute", "min"),
    "hour": ("hour", "h", "hr"),
    "day": ("day",),
    "week": ("week",),
}
_END_IT_FIRST = "A fight is going on, and has to end first"
# Each is its command, what is typed for it, and its sentence.
_BETWEEN_FIGHTS = (
    ("tend-all", ("tend the wounded", "heal all", "heal party", "first aid all"), "Tend the wounded"),
    ("rest-until-healed", ("rest until healed",), "Rest until everyone is healed"),
    ("clear-field", ("clear the foes", "clear field", "remove foes"), "Take the foes off the table"),
)


def find(scope: Scope, query: Query) -> Iterator[Result]:
    for theme in ("dark", "light"):
        if (cost := query.cost_as(f"{theme} theme", (f"{theme} mode",))) is not None:
            yield Result(cost, f"Switch to the {theme} theme", SetTheme(theme))
    if not scope.solo:
        yield from _scene(scope, query)
        yield from _time(scope, query)
        yield from _phones(scope, query)


def history(scope: Scope, query: Query) -> Iterator[Result]:
    table = scope.site.table
    for verb, synonyms in (("undo", ("oops", "take back")), ("redo", ())):
        if (cost := query.cost_as(verb, synonyms)) is None:
            continue
        step = table.next_to(undo=verb == "undo")
        if step is None or (verb == "undo" and solo_games.at_the_start(table)):
            raise BadInput(f"There is nothing to {verb}.")
        # A step's label may name what a solo player has not seen.
        yield Result(
            cost,
            f"{verb.capitalize()} the last step",
            send(verb, step=step.id, dialog=""),
            "" if scope.solo else step.label,
        )


def _scene(scope: Scope, query: Query) -> Iterator[Result]:
    on = {slug(each.name): each for each in scope.state.world.effects}
    for off, rest in query.option(OFF):
        for key, each in (scope.game.content.scenes | on).items():
            cost = rest.cost_as(each.name, _SCENE_SYNONYMS.get(key, ()))
            if cost is None or (off and key not in on):
                continue
            command = send("set-scene", name=each.name, on=key not in on)
            if key not in on:
                yield Result(cost, f"Set the scene: {each.name}", command, each.note)
            else:
                yield Result(
                    cost, f"Take off the scene: {each.name}", command, "" if off else "It is on already", not off
                )


def _time(scope: Scope, query: Query) -> Iterator[Result]:
    detail = "" if scope.between_fights else _END_IT_FIRST
    for command, (name, *synonyms), sentence in _BETWEEN_FIGHTS:
        if (cost := query.cost_as(name, synonyms)) is not None:
            yield Result(cost + 4, sentence, send(command), detail)
    amount, counted_out = query.number()
    resting, waiting = (
        counted_out.say(("rest", "sleep", "camp")),
        counted_out.say(("wait", "pass", "time passes", "skip")),
    )
    for rests, said in ((True, resting), (False, waiting)):
        rest = said or (counted_out.plus(5 if rests else 6) if amount and not (resting or waiting) else None)
        for unit, phrases in _UNITS.items() if rest else ():
            if rest and (end := rest.say(phrases)) and end.done and amount != 0:
                length = counted(amount or 1, unit)
                sentence = f"Rest for {length}" if rests else f"Let {length} pass, without rest"
                yield Result(
                    end.cost, sentence, send("pass-time", amount=amount or 1, unit=unit, resting=rests), detail
                )


def _phones(scope: Scope, query: Query) -> Iterator[Result]:
    if (cost := query.cost_as("invite players", ("invite", "share", "qr code", "qr", "invitation"))) is None:
        return
    if scope.site.hosting.inviting:
        yield Result(cost, "Show the invitation", Open("players"), "The QR code and link for phones")
    else:
        detail = "Shares the table on this network, and shows a QR code"
        yield Result(cost, "Invite players", send("share", dialog="players"), detail)
