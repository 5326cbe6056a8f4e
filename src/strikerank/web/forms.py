"""From a posted form to a command."""

import re
from typing import Any

import msgspec
from django.http import QueryDict
from msgspec import inspect

from strikerank.campaign.commands import COMMANDS
from strikerank.campaign.commands.command import Command
from strikerank.dice.expression import plain_dashes
from strikerank.errors import BadInput
from strikerank.packs.reading import convert


def read_command(name: str, form: QueryDict) -> Command:
    """A blank field is one left out. `foes.wolf=3` fills a table, and a whole record comes as JSON."""
    if name not in COMMANDS:
        raise BadInput(f"There is no command called '{name}'.")
    shape = inspect.type_info(COMMANDS[name])
    assert isinstance(shape, inspect.StructType)
    data: dict[str, Any] = {}
    for field in shape.fields:
        kind = field.type.types[0] if isinstance(field.type, inspect.UnionType) else field.type
        typed = str(form.get(field.name, ""))
        if isinstance(kind, inspect.DictType):
            prefix = f"{field.name}."
            data[field.name] = {key.removeprefix(prefix): form[key] or "0" for key in form if key.startswith(prefix)}
        elif isinstance(kind, inspect.CollectionType):
            if field.name in form:
                data[field.name] = form.getlist(field.name)
        elif isinstance(kind, inspect.StrType) and field.name in form:
            data[field.name] = typed
        elif typed.strip():
            data[field.name] = _record(typed) if isinstance(kind, inspect.StructType) else _scalar(typed)
    return convert(data, COMMANDS[name], strict=False)


def _scalar(typed: str) -> str:
    """'+20', '05' and '65%' are numbers to a person."""
    text = plain_dashes(typed).strip()
    number = re.fullmatch(r"([+-]?[0-9]{1,12})%?", text)
    return str(int(number[1])) if number else "true" if text == "on" else text


def _record(typed: str) -> object:
    try:
        return msgspec.json.decode(typed)
    except (msgspec.DecodeError, RecursionError):
        raise BadInput("That choice could not be read. Reload the page.") from None
