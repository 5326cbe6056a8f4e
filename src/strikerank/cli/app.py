"""The commands by name. Each is imported only when it is wanted."""

from collections.abc import Sequence
from importlib import import_module

from cyclopts import App, CycloptsError, Parameter, UnusedCliTokensError

from strikerank.cli.table import plain
from strikerank.errors import BadInput
from strikerank.model.names import suggestion

_HELP = """An unofficial RuneQuest table that does the bookkeeping.

With no command it opens the table. Every command has its own `--help`, and takes `--json`.

```
strikerank
strikerank roll 1D8+1+1D4
strikerank check 65
strikerank attack vasana rock-lizard --weapon broadsword
strikerank fight pregens --vs rock-lizard:7
strikerank play broken-tower
```
"""

# Each command's module, and its name there.
_COMMANDS = {
    "table": ("table", "table"),
    "roll": ("roll", "roll"),
    "check": ("check", "check"),
    "resist": ("check", "resist"),
    "list": ("listing", "listing"),
    "show": ("show", "show"),
    "export": ("export", "export"),
    "attack": ("attack", "attack"),
    "fight": ("fight", "app"),
    "odds": ("odds", "app"),
    "build": ("build", "build"),
    "play": ("play", "play"),
    "check-adventure": ("play", "check"),
}


def _version() -> str:
    from importlib.metadata import version

    return f"strikerank {version('strikerank')}"


def _build(wanted: Sequence[str]) -> App:
    app = App(
        name="strikerank",
        help=_HELP,
        usage="strikerank [COMMAND] [OPTIONS]",
        version=_version,
        default_command=plain,
        default_parameter=Parameter(negative=(), show_default=False),
        result_action="return_none",
        suppress_keyboard_interrupt=False,
        print_error=False,
        exit_on_error=False,
        verbose=False,
    )
    for place, name in enumerate(wanted):
        module, attribute = _COMMANDS[name]
        app.command(getattr(import_module(f"strikerank.cli.{module}"), attribute), name=name)
        app[name].sort_key = place
    return app


def run(arguments: Sequence[str]) -> None:
    wanted = arguments[:1] if arguments and arguments[0] in _COMMANDS else list(_COMMANDS)
    try:
        _build(wanted)(list(arguments))
    except CycloptsError as error:
        raise BadInput(_usage_error(error, arguments)) from None


def _usage_error(error: CycloptsError, arguments: Sequence[str]) -> str:
    first = arguments[0]
    if first.startswith("-") and (late := [word for word in arguments if word in _COMMANDS]):
        return f"Options go after the command: strikerank {late[0]} ... {first}"
    if first not in _COMMANDS and not first.startswith("-"):
        return f"There is no command called '{first}'.{suggestion(first, _COMMANDS)}"
    if isinstance(error, UnusedCliTokensError):
        cause = f"Did not expect '{' '.join(error.unused_tokens or ())}'. A name with spaces needs quotes."
    else:
        cause = str(error).strip()
    return f"{cause}\nSee '{' '.join(['strikerank', *(error.command_chain or ())])} --help'."
