"""Template tags that put a game, a table, a leaderboard or the catalog inside a host's page.

They never see the request, so what they write is the same for every visitor and safe to cache.
Their scripts fetch the rest from `parts`.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.html import format_html_join

from board_arcade.catalog.choices import ChoicesForm, catalog_card
from board_arcade.catalog.models import Listing
from board_arcade.catalog.starting import opening_table
from board_arcade.display.summaries import summarise
from board_arcade.engine.guard import GameFailed
from board_arcade.engine.registry import installed_games
from board_arcade.matches.codes import read_id
from board_arcade.standings.leaderboards import board_context, published
from board_arcade.storage.models import Table
from board_arcade.storage.results import MatchResult
from board_arcade.web.language import arcade_language
from board_arcade.web.outages import OUTAGES

from . import arguments
from .parts import folded_lists

logger = logging.getLogger(__name__)

Found = TypeVar("Found")

register = template.Library()


@register.simple_tag(takes_context=True)
def arcade_game(context: template.Context, slug: str, theme: str = "", **chosen: object) -> str:
    """`chosen` may hold `players`, `level` and the listing's unlocked options."""
    listing = next(iter(unless_down(Listing.objects.public().named(slug).working)), None)
    with translation.override(arcade_language()):
        table = None
        problems: list[str] = []
        if listing:
            with suppress(GameFailed):
                fields, problems = arguments.read(listing, chosen)
                table = _shared_table(listing, fields)
        problems = [f'{{% arcade_game "{slug}" %}}: {problem}' for problem in problems]
        for problem in problems:
            logger.error("%s", problem)
        shown = {"listing": listing, "table": table, "problems": problems if settings.DEBUG else []}
        return render(context, "embedding/inline_game", theme=theme, **shown)


@register.simple_tag(takes_context=True)
def arcade_catalog(context: template.Context, theme: str = "") -> str:
    listings = unless_down(Listing.objects.public().working)
    with translation.override(arcade_language()):
        cards = [catalog_card(ChoicesForm(listing, {}), None) for listing in listings]
        return render(context, "embedding/inline_catalog", cards=cards, theme=theme)


@register.simple_tag(takes_context=True)
def arcade_your_games(context: template.Context, theme: str = "") -> str:
    """Writes only a link, above which the script puts the visitor's own lists."""
    with translation.override(arcade_language()):
        return render(context, "embedding/inline_your_games", theme=theme)


@register.simple_tag(takes_context=True)
def arcade_table(context: template.Context, table: MatchResult | str, theme: str = "") -> str:
    """Writes only a link, which the script replaces with the table as the visitor may see it."""
    pk = read_id(table.id if isinstance(table, MatchResult) else table)
    rows = Table.objects.filter(pk=pk or 0, game__in=list(installed_games())).defer("secret")
    found = unless_down(lambda: list(rows))
    with translation.override(arcade_language()):
        placeholder = _placeholder(found[0]) if found else None
        return render(context, "embedding/inline_table", table=placeholder, theme=theme)


@register.simple_tag(takes_context=True)
def arcade_leaderboard(context: template.Context, slug: str, theme: str = "") -> str:
    def boards() -> list[dict[str, Any]]:
        return [board_context(listing, "") for listing in published(slug).working()]

    with translation.override(arcade_language()):
        found = unless_down(boards)
        return (
            render(context, "embedding/inline_leaderboard", theme=theme, **found[0])
            if found
            else ""
        )


@register.simple_tag(takes_context=True)
def arcade_scripts(context: template.Context) -> str:
    """Loads the scripts, for a page that inserts the other tags in a way that runs none."""
    return render(context, "embedding/scripts")


def _shared_table(listing: Listing, fields: dict[str, str]) -> dict[str, Any]:
    """An opening position whose forms lead to the game's own page, since it has no CSRF token."""
    table = opening_table(ChoicesForm(listing, fields))
    table["urls"].update(act=listing.page_url, friends=listing.page_url)
    source = reverse("board_arcade:embed-part", args=[listing.slug], query=fields)
    chosen = format_html_join("", '<input type="hidden" name="{}" value="{}">', fields.items())
    invites = reverse("board_arcade:invite-part", args=[listing.slug])
    lists = folded_lists([listing.key], listing)
    for_script = {"source": source, "invites": invites, "lists": lists, "tag": listing}
    return {**table, **for_script, "method": "get", "chosen": chosen}


def _placeholder(table: Table) -> dict[str, Any]:
    game = installed_games()[table.game]
    return {
        "title": summarise([table])[0].title,
        "game": game.name,
        "stylesheet": game.stylesheet,
        "shape": "placeholder",
        "room": True,
        "link": reverse("board_arcade:table", args=[table.code]),
        "source": reverse("board_arcade:part", args=[table.code]),
        "config": {
            "listing": table.listing_slug,
            "language": translation.get_language(),
            "has_choices": game.has_choices,
        },
    }


def unless_down(read: Callable[[], list[Found]]) -> list[Found]:
    """Keeps the host's page working while our database is down."""
    try:
        return read()
    except OUTAGES as error:
        logger.warning("A tag could not use the database: %r", error)
        return []


def render(page: template.Context, name: str, **context: Any) -> str:
    # The nonce belongs to the host's own response, which must repeat it in a header.
    context["csp_nonce"] = page.get("csp_nonce")
    return render_to_string(f"board_arcade/{name}.html", context)
