"""Template helpers."""

from json import dumps
from typing import Any

from django.template import Context, Library
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from strikerank.campaign.saving import codec
from strikerank.model.names import slug
from strikerank.web.views.cards import Card

register = Library()
_CARDS: dict[tuple[bytes, int], SafeString] = {}
_CARDS_KEPT = 2000


@register.simple_tag(takes_context=True)
def term(context: Context, name: str, text: str = "") -> SafeString:
    """A rules term that explains itself when pointed at, tapped or entered."""
    found = context["terms"].get(slug(name))
    if found is None:
        return format_html("{}", text or name)
    page = f" (p. {found.page})" if found.page else ""
    return format_html(
        '<button type="button" class="term" popovertarget="term-{}" title="{}{}">{}</button>',
        *(slug(name), found.text, page, text or name),
    )


@register.simple_tag
def values(**fields: Any) -> str:
    """For hx-vals. The template escapes it like any other text."""
    return dumps(fields)


@register.filter
def json(value: object) -> str:
    return codec.encode(value).decode()


@register.simple_tag(takes_context=True)
def card_html(context: Context, card: Card) -> SafeString:
    """Most cards are as they were a step ago, and in a large fight rendering them is most of the work."""
    key = codec.encode(card), id(context["terms"])  # each edition explains a term in its own way
    if (html := _CARDS.get(key)) is None:
        if len(_CARDS) > _CARDS_KEPT:
            _CARDS.clear()
        html = _CARDS[key] = render_to_string("table/card.html", {"card": card, "terms": context["terms"]})
    return html
