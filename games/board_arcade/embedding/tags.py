"""Template tags that put a game or the catalog inside a host's page."""

from typing import Any

from django import template
from django.core.exceptions import ImproperlyConfigured
from django.http import HttpRequest

from board_arcade.catalog.models import Listing
from board_arcade.catalog.starting import solo_table
from board_arcade.catalog.views import cards_for

register = template.Library()


@register.inclusion_tag("board_arcade/embedding/inline_game.html", takes_context=True)
def arcade_game(context: template.Context, slug: str, theme: str = "") -> dict[str, Any]:
    listing = Listing.objects.public().named(slug).first()
    # A hidden listing must not break the page around it.
    table = listing and solo_table(_request(context), listing)
    nonce = context.get("csp_nonce")
    return {"listing": listing, "table": table, "theme": theme, "csp_nonce": nonce}


@register.inclusion_tag("board_arcade/embedding/inline_catalog.html", takes_context=True)
def arcade_catalog(context: template.Context, theme: str = "") -> dict[str, Any]:
    return {"cards": cards_for(_request(context), Listing.objects.public()), "theme": theme}


def _request(context: template.Context) -> HttpRequest:
    request = getattr(context, "request", None) or context.get("request")
    if not isinstance(request, HttpRequest):
        raise ImproperlyConfigured("Board Arcade's tags need a template rendered with a request.")
    return request
