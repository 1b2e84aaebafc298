"""What a frame shows for a slug, also once its listing has been renamed, hidden or deleted."""

from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Q
from django.http import HttpRequest
from django.urls import reverse

from board_arcade import timing
from board_arcade.catalog import for_tables
from board_arcade.catalog.models import Listing
from board_arcade.catalog.starting import opening_table, solo_table
from board_arcade.engine.registry import installed_games
from board_arcade.matches.decide.opening import opening_match
from board_arcade.matches.state import UNFINISHED, Header
from board_arcade.players.sites import HostSite
from board_arcade.storage.models import Table
from board_arcade.tables.context import preview_context


class Framed(NamedTuple):
    key: UUID | None
    """The listing's key. The frame keeps its guest and room under it, because slugs change."""
    slugs: list[str]
    """What invites may call the listing, its present name first."""
    table: dict[str, Any]
    listing: Listing | None = None
    """None when it is off the catalog, and only matches under way may go on."""


def framed(request: HttpRequest, slug: str, site: HostSite | None) -> Framed | None:
    if listing := Listing.objects.public().named(slug).first():
        table = opening_table(listing, request.GET) if site else solo_table(request, listing)
        return Framed(listing.key, _slugs(listing), table, listing)
    # The listing is hidden, but another site's guests can reach their matches only in the frame.
    if site and (running := table_under_way(slug)):
        game = installed_games()[running.game]
        setup = game.set_up({}, max(game.seat_counts), solo=True)
        blank = preview_context(opening_match(Header(game, solo=True), setup), for_tables, "", "")
        hidden = Listing.objects.filter(key=running.listing).first() if running.listing else None
        return Framed(running.listing, [slug, *(_slugs(hidden) if hidden else [])], blank)
    return None


def _slugs(listing: Listing) -> list[str]:
    return [listing.slug, *listing.former_slugs.values_list("slug", flat=True)]


def table_under_way(slug: str) -> Table | None:
    named = Q(listing__in=Listing.objects.named(slug).values("key")) | Q(listing_slug=slug)
    tables = Table.objects.filter(named, stage__in=UNFINISHED, game__in=list(installed_games()))
    return tables.order_by("-opened_at").first()


def script_config(shown: Framed, site: HostSite | None) -> dict[str, Any]:
    slug = shown.slugs[0]
    return {
        "key": shown.key,
        "listing": slug,
        "slugs": shown.slugs,
        "origins": site.allowed_origins() if site else [],
        "wait": timing.PARENT_WAIT,
        "enter": site and reverse("board_arcade:enter", args=[site.key]),
        "start": reverse("board_arcade:embed-part", args=[slug]),
        "room": reverse("board_arcade:play", args=[slug]),
        "tables": reverse("board_arcade:part", args=["0" * 10]).replace("0" * 10, "{code}"),
    }
