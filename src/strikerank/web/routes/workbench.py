"""What the builder's controls do to a half-made character."""

from msgspec import DecodeError, json
from msgspec.structs import replace

from strikerank.campaign.players.bench import GM, Bench
from strikerank.campaign.players.newcomers import party_builds, party_level
from strikerank.campaign.table import Table
from strikerank.creation.builder import METHODS, build, surprise
from strikerank.creation.choices import Bought, Choices, choices_from
from strikerank.creation.editing import Edit, edited, leftovers, settled, with_value
from strikerank.creation.method import Whim
from strikerank.creation.pointbuy.method import PointBuy
from strikerank.creation.rolled import Rolled
from strikerank.errors import BadInput
from strikerank.model.names import find, slug
from strikerank.packs.reading import parse_toml
from strikerank.rules.editions import edition

MAX_FILE_BYTES = 100_000
_MOST_EDITS = 30


def _blank(table: Table, method: str = "") -> Choices:
    """By the method and at the power level of those on the roster, since a group makes its characters alike."""
    builds, rules = party_builds(table), table.state.rules
    used = (METHODS.get(slug(each.method)) for each in reversed(builds))
    way = METHODS[method] if method else next((each for each in used if each and rules in each.editions), Rolled())
    level = party_level(builds) if isinstance(way, PointBuy) else 1
    rules = rules if rules in way.editions else way.editions[0]
    return Choices(method=way.name, rules=rules, point_buy=Bought(level=level))


def on_bench(table: Table, owner: str) -> Choices:
    return table.benches.get(owner, Bench()).choices or _blank(table)


def _keep(table: Table, owner: str, choices: Choices, *, sweeping: bool = False) -> None:
    """Any change withdraws it from the GM, who would otherwise approve what they had not seen."""
    bench = table.benches.get(owner, Bench())
    if choices != bench.choices:
        earlier = on_bench(table, owner) if sweeping else bench.earlier
        choices = choices if owner == GM else replace(choices, waive=())
        table.keep_bench(owner, Bench(choices, earlier, added=bench.added))


def apply_edits(table: Table, owner: str, sent: str) -> None:
    """One that is refused does not cost the others."""
    try:
        edits = json.decode(sent or "[]", type=list[Edit])[:_MOST_EDITS]
    except (DecodeError, RecursionError):
        raise BadInput("That change could not be read. A name has at most 200 letters.") from None
    if not edits:
        return
    choices, refusals = on_bench(table, owner), []
    before = build(choices, table.library).fields
    fields = {each.key: each for each in (*before, *leftovers(choices, before))}
    for edit in edits:
        try:
            if edit.key in fields:
                choices = edited(choices, fields[edit.key], edit, Whim(table.seed_for(choices)))
        except BadInput as error:
            refusals.append(error)
    choices = settled(choices, before, build(choices, table.library).fields)
    _keep(table, owner, choices, sweeping=any(each.do == "roll" for each in edits))
    if refusals:
        raise refusals[0]


def act(table: Table, owner: str, action: str, value: str) -> None:
    choices, library = on_bench(table, owner), table.library
    match action:
        case "method" if (method := find(value, METHODS, "way of making a character")) != choices.method:
            changed = replace(_blank(table, method), name=choices.name, description=choices.description)
        case "rules":
            changed = replace(choices, rules=edition(value).name)
            changed = settled(changed, build(choices, library).fields, build(changed, library).fields)
        case "surprise":
            changed = surprise(choices, library, table.seed_for(choices))
        case "clear":
            changed = _blank(table, choices.method)
        case "back":
            changed = table.benches.get(owner, Bench()).earlier or choices
        case "open":
            changed = _opened(table, value)
        case "waive":
            changed = with_value(choices, "waive", list(dict.fromkeys((*choices.waive, value))))
        case "enforce":
            changed = replace(choices, waive=tuple(each for each in choices.waive if slug(each) != slug(value)))
        case _:
            return
    _keep(table, owner, changed, sweeping=action not in ("waive", "enforce"))


def _opened(table: Table, text: str) -> Choices:
    if len(text.encode()) > MAX_FILE_BYTES:
        raise BadInput(f"A build file has at most {MAX_FILE_BYTES:,} bytes.")
    data = parse_toml(text.removeprefix("\ufeff"))
    if "method" not in data:
        raise BadInput("That is not a build file: it has no method.")
    choices = choices_from(data)
    built = build(choices, table.library)
    named = replace(choices, method=find(choices.method, METHODS, "method"), rules=built.sheet.rules)
    return settled(named, (), built.fields)
