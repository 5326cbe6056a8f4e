"""Starting a fight, adding to it and ending it. Someone playing alone does none of these."""

from collections import Counter
from collections.abc import Iterator, Mapping

from strikerank.errors import BadInput
from strikerank.model.encounter import USUAL_DISTANCE
from strikerank.model.grade import GRADES, Grade, with_grade
from strikerank.model.names import listed, split_count
from strikerank.model.plurals import COUNTS
from strikerank.web.finder.query import PARTIAL, Query
from strikerank.web.finder.results import Open, Result, send
from strikerank.web.finder.scope import MOST_RESULTS, Scope
from strikerank.web.finder.words import FILLERS, TIMES
from strikerank.web.views.campaign import CatalogRow, ready_parties

_MOST_KINDS = 3
_NO_COUNT = 35  # "wolf" is the wolf at the table before it is one more
_WINNERS = (
    ("party", "the adventurers win", ("adventurers win", "party wins", "victory")),
    ("foes", "the foes win", ("foes win", "defeat")),
    (None, "no winner", ("no winner",)),
)
Group = tuple[tuple[CatalogRow, Grade, int], ...]


def find(scope: Scope, query: Query) -> Iterator[Result]:
    if scope.solo:
        return
    yield from newcomers(scope, query)
    for rest in query.ways(("start", "play", "run", "encounter", "start encounter")):
        yield from _encounters(scope, rest)
    if not scope.between_fights:
        yield from _endings(query)


def _count(query: Query) -> tuple[int | None, Query]:
    """The count beside the name that has just been taken: "3 wolves", "three wolves", "wolf x3" or "wolf 3"."""
    at = max((at for at in range(query.start) if at not in query.taken), default=-1)
    before, after = query.word_at(at), query.word_at(query.end)
    if before.isdecimal() or before in COUNTS:
        return int(before) if before.isdecimal() else COUNTS.index(before) + 1, query.skip(at)
    if TIMES.fullmatch(after):
        return int(after[1:]), query.skip(query.end)
    if after.isdecimal():
        return int(after), query.skip(query.end).plus(_NO_COUNT)
    return None, query


def _grade(query: Query) -> tuple[Grade, Query]:
    """The grade just before the name that has been taken: "elite broos"."""
    grade = next((each for each in GRADES if each == query.word_at(query.start - 1)), None)
    return (grade, query.skip(query.start - 1)) if grade else ("", query)


def _another_follows(query: Query) -> bool:
    """Whether a count or "and" comes next, so that "2 rock lizards" is not two Rocks and a Lizard."""
    word = next((word for at, word in enumerate(query.typed) if at >= query.start and at not in query.taken), "")
    return word.isdecimal() or word in ("and", "a", "an", *COUNTS, *GRADES)


def _groups(scope: Scope, query: Query, kinds: int = _MOST_KINDS) -> Iterator[tuple[Group, bool, int]]:
    """Each way to read the query, from left to right, as creatures: them, whether any was counted, and the cost."""
    first = next(at for at, word in enumerate(query.typed) if at not in query.taken and word not in FILLERS)
    found = []
    for row in scope.catalog:
        for said in query.take(scope.context.sheet(row.key).name):
            grade, graded = _grade(said)
            count, rest = _count(graded)
            if first in rest.taken and count != 0:
                found.append((row, grade, count, rest))
    for row, grade, count, rest in sorted(found, key=lambda each: (len(each[3].left), each[3].cost))[
        : MOST_RESULTS + 1
    ]:
        if rest.done:
            yield ((row, grade, count or 1),), count is not None or bool(grade), rest.cost
        elif kinds > 1 and _another_follows(rest):
            for others, _, cost in _groups(scope, rest, kinds - 1):
                yield ((row, grade, count or 1), *others), True, cost


def _distance(query: Query) -> tuple[int, Query]:
    said = query.say(("m", "meter", "metre"))
    if said and (meters := said.word_at(said.start - 1)).isdecimal():
        rest = said.skip(said.start - 1).ways(("away", "apart", "off"))[-1]
        if not rest.done:  # else it is the start of "3 minotaurs"
            return int(meters), rest
    return USUAL_DISTANCE, query


def _one_of_the_party(scope: Scope, group: Group) -> str:
    """Any ready-made adventurer in the group who is in the campaign. Several, or a graded one, are others."""
    ours = {each.sheet.name for each in (*scope.party, *scope.sitting_out)}
    sheets = (scope.context.sheet(row.key) for row, grade, count in group if count == 1 and not grade)
    return next((each.name for each in sheets if each.adventurer and each.name in ours), "")


def against_a_friend(name: str) -> BadInput:
    return BadInput(
        f"“{name}” is of the party, and a link starts a fight only against foes. "
        "In any fight, an adventurer’s Action tab can turn a weapon on a friend."
    )


def newcomers(scope: Scope, query: Query) -> Iterator[Result]:
    meters, query = _distance(query)
    for asked, said in query.option(("add", "fight", "new fight", "start fight", "more", "another")):
        for hidden, rest in said.option(("hidden",)):
            for friendly, end in rest.option(("ally", "friend", "friendly", "party")):
                for group, counted, cost in () if end.done else _groups(scope, end):
                    sheet = scope.context.sheet(group[0][0].key)
                    cost += 0 if asked or counted else _NO_COUNT
                    if friendly:
                        yield _joining(group, "party", meters, cost, hidden=False)
                    elif sheet.adventurer and not counted and not hidden:
                        # One who is in the campaign already is found by name, and is not made again.
                        if not _one_of_the_party(scope, group):
                            yield _joining(group, "party", meters, cost, hidden=False)
                    elif group[1:] and _one_of_the_party(scope, group):
                        continue
                    elif scope.between_fights:
                        yield from _new_fights(scope, group, meters, cost, hidden=hidden)
                    else:
                        yield _joining(group, "foes", meters, cost, hidden=hidden)


def fought_by(scope: Scope, fighters: Mapping[str, str], query: Query) -> Iterator[Result]:
    """New fights against the foes in the query, for these adventurers alone. They are names by id."""
    meters, query = _distance(query)
    real = any(scope.state.world.creature(key).settings.real_dice for key in fighters)
    for hidden, rest in query.option(("hidden",)):
        for group, _, cost in () if rest.done else _groups(scope, rest):
            if cost < PARTIAL and (friend := _one_of_the_party(scope, group)):
                raise against_a_friend(friend)
            fields = {"distance": meters, "hidden": hidden, **_fields("foes", group)}
            yield Result(
                cost,
                f"Start a fight against {_in_words(group)}",
                send("new-fight", dialog="", keep_party=True, real_dice=real, takes_part=" ".join(fighters), **fields),
                f"Only {listed(fighters.values())}, {meters} m apart",
            )


def _in_words(group: Group) -> str:
    return listed(with_grade(grade, row.name) + (f" ×{count}" if count > 1 else "") for row, grade, count in group)


def _fields(side: str, group: Group) -> Counter[str]:
    each = (Counter({f"{side}.{with_grade(grade, row.key)}": count}) for row, grade, count in group)
    return sum(each, Counter[str]())


def _joining(group: Group, side: str, meters: int, cost: int, *, hidden: bool) -> Result:
    return Result(
        cost,
        f"Add {_in_words(group)} to the {'adventurers' if side == 'party' else 'foes'}",
        send("add-combatants", distance=meters, hidden=hidden, **_fields(side, group)),
        f"{meters} m from the other side{', hidden from the players' if hidden else ''}",
    )


def _new_fights(scope: Scope, foes: Group, meters: int, cost: int, *, hidden: bool) -> Iterator[Result]:
    fields = {"distance": meters, "hidden": hidden, **_fields("foes", foes)}
    sentence = f"Start a fight against {_in_words(foes)}"
    how = f"{meters} m apart{', with the foes hidden from the players' if hidden else ''}"
    if scope.party:
        real = any(each.settings.real_dice for each in scope.party)
        names = listed(each.name for each in scope.party) if len(scope.party) <= MOST_RESULTS else "The adventurers"
        yield Result(
            cost, sentence, send("new-fight", dialog="", keep_party=True, real_dice=real, **fields), f"{names}, {how}"
        )
        return
    if not scope.context.roster:
        for place, members in enumerate(ready_parties(scope.context).values()):
            party = {f"party.{kind}": count for kind, count in map(split_count, members)}
            names = listed(each.name for each in scope.context.library.side(members))
            yield Result(cost + place, sentence, send("new-fight", dialog="", **party, **fields), f"{names}, {how}")
    yield Result(cost + 10, "Set up a new fight…", Open("new"), "No adventurer is at the table, so pick the sides")


def _encounters(scope: Scope, query: Query) -> Iterator[Result]:
    for each in scope.state.prepared:
        if (cost := query.cost_as(each.name)) is not None:
            command = send("start-prepared", name=each.name, dialog="")
            yield Result(cost + 5, f"Start the encounter “{each.name}”", command, "Prepared by you")
    for key, sample in scope.game.content.encounters.items():
        if (cost := query.cost_as(sample.name, ("sample", "sample fight"))) is not None:
            command = send("start-encounter", name=key, dialog="")
            yield Result(cost + 24, f"Play the sample fight “{sample.name}”", command, sample.description)


def _endings(query: Query) -> Iterator[Result]:
    cost = query.cost_as("end fight", ("stop fight", "finish fight", "fight over", "end combat", "end battle"))
    if cost is not None:
        yield Result(cost + 2, "End the fight…", Open("end"), "Say who has won next")
    for winner, verdict, phrases in _WINNERS:
        said = query.ways(("end", "end fight"))[-1].say(phrases)
        if said and said.done:
            yield Result(said.cost + 10, f"End the fight: {verdict}", send("end-fight", winner=winner))
        elif cost is not None:
            yield Result(cost + 10, f"End the fight: {verdict}", send("end-fight", winner=winner))
