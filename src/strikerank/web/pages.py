"""The GM's pages. Every answer is the whole table, which the browser merges into what it shows."""

from collections.abc import Callable
from typing import Any
from urllib.parse import unquote

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from strikerank.campaign.dice_line import MAX_LENGTH
from strikerank.campaign.table import Table
from strikerank.errors import Refused, StrikerankError
from strikerank.web.app import site_of
from strikerank.web.forms import read_command
from strikerank.web.views.board import board
from strikerank.web.views.dialogs import dialog
from strikerank.web.views.log import log_lines
from strikerank.web.views.turn import typed_slots

# What acts on the history itself, and so is no command.
_HISTORY: dict[str, Callable[[Table], None]] = {"undo": Table.undo, "redo": Table.redo, "afresh": Table.decline_offer}


def _show(request: HttpRequest, opened: str, **extra: Any) -> HttpResponse:
    table = site_of(request).table
    with table.lock:
        context = {**board(table), "dialog": dialog(table, opened), **extra}
    return render(request, "app.html" if "HX-Request" in request.headers else "page.html", context)


@require_GET
def table_page(request: HttpRequest) -> HttpResponse:
    return _show(request, request.GET.get("dialog", ""))


@require_POST
def do(request: HttpRequest, name: str) -> HttpResponse:
    """A form that names a `dialog` goes there if it succeeds. Otherwise the open one stays."""
    table = site_of(request).table
    opened = unquote(request.headers.get("Open-Dialog", ""))
    try:
        if name in _HISTORY:
            _HISTORY[name](table)
            return _show(request, opened)
        entries = table.do(read_command(name, request.POST))
    except Refused as refusal:
        fields = [(key, value) for key, values in request.POST.lists() for value in values]
        return _show(request, opened, problem=str(refusal), overrule={"command": name, "fields": fields})
    except StrikerankError as error:
        return _show(request, opened, problem=str(error))
    return _show(request, request.POST.get("dialog", opened), outcome=log_lines(list(enumerate(entries))))


@require_POST
def draft(request: HttpRequest) -> HttpResponse:
    """Saves the dice line as it is typed, and says what it means so far."""
    table = site_of(request).table
    line, question = request.POST.get("line", "")[:MAX_LENGTH], request.POST.get("question", "")
    with table.lock:
        try:
            if question != str(table.desk.question) or not table.keep_draft(table.desk.question, line):
                return HttpResponse(status=204)
        except StrikerankError:
            return HttpResponse(status=204)  # resolving the line will report it
        slots = typed_slots(table.sitting(), line, everyone=request.POST.get("everyone") == "true")
    return render(request, "table/slots.html", {"line": slots, "terms": table.library.content.terms})


@require_GET
def log_page(request: HttpRequest) -> HttpResponse:
    table = site_of(request).table
    with table.lock:
        context = {"title": table.state.fight.title, "log": log_lines(table.log()[::-1])}
    return render(request, "log.html", {**context, "terms": table.library.content.terms})
