"""What a frame shows for a slug, also once its listing has been renamed, hidden or deleted."""

from contextlib import suppress
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Q
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from board_arcade import timing
from board_arcade.catalog import for_tables
from board_arcade.catalog.choices import valid_or_default, wished
from board_arcade.catalog.models import Listing
from board_arcade.catalog.starting import opening_table, solo_table
from board_arcade.engine.guard import GameFailed, Guard
from board_arcade.engine.registry import installed_games
from board_arcade.matches.decide.opening import opening_match
from board_arcade.matches.state import UNFINISHED, Header
from board_arcade.players.sites import HostSite
from board_arcade.storage.models import Table
from board_arcade.tables.context import preview_context

from .models import DeletedSlug


class Framed(NamedTuple):
    key: UUID | None
    """The listing's key. The frame keeps its guest and room under it, because slugs change."""
    slugs: list[str]
    """What invites may call the listing, its present name first."""
    table: dict[str, Any]
    listing: Listing | None = None
    """None when it is off the catalog, and only matches under way may go on."""


def framed(request: HttpRequest, slug: str, site: HostSite | None) -> Framed | None:
    with suppress(GameFailed):
        return _framed(request, slug, site)
    return None


def _framed(request: HttpRequest, slug: str, site: HostSite | None) -> Framed | None:
    for listing in Listing.objects.public().named(slug).working():
        if site:
            table = opening_table(valid_or_default(listing, request.GET))
        else:
            table = solo_table(request, wished(request, listing))
        return Framed(listing.key, slugs_of(listing), table, listing)
    # The listing is hidden, but another site's guests can reach their matches only in the frame.
    if site and (running := table_under_way(slug)):
        game = installed_games()[running.game]
        with Guard(game.name):
            match = opening_match(Header(game, solo=True), game.largest_setup({}, solo=True))
        blank = preview_context(match, for_tables, "", "")
        others = _hidden_slugs(running.listing) if running.listing else []
        return Framed(running.listing, [slug, *others], blank)
    return None


def slugs_of(listing: Listing) -> list[str]:
    return [listing.slug, *listing.former_slugs.values_list("slug", flat=True)]


def _hidden_slugs(key: UUID) -> list[str]:
    if listing := Listing.objects.filter(key=key).first():
        return slugs_of(listing)
    return list(DeletedSlug.objects.filter(listing=key).values_list("slug", flat=True))


def table_under_way(slug: str) -> Table | None:
    named = (
        Q(listing__in=Listing.objects.named(slug).values("key"))
        | Q(listing__in=DeletedSlug.objects.filter(slug=slug).values("listing"))
        | Q(listing_slug=slug)
    )
    tables = Table.objects.filter(named, stage__in=UNFINISHED, game__in=list(installed_games()))
    return tables.order_by("-opened_at").first()


def words() -> dict[str, str]:
    """What a frame says outside its table. `data-language` has the script ask for them again."""
    return {
        "have_code": _("Got a code?"),
        "code": _("The code of a room or a seat"),
        "go": _("Go to the table"),
        "closed": _("No new games for now. Games under way can finish."),
        "lost_invite": _("No table has that code. Check it, or ask for the link again."),
        "offline": _("You are offline. Trying to reconnect…"),
        "unavailable": _("This game is not available right now."),
    }


def script_config(frame: Framed | None, site: HostSite | None) -> dict[str, Any]:
    config = {
        "origins": site.allowed_origins() if site else [],
        "wait": timing.PARENT_WAIT,
        "words": reverse("board_arcade:frame-words"),
    }
    if frame is None:
        return config
    slug = frame.slugs[0]
    return {
        **config,
        "key": frame.key,
        "listing": slug,
        "slugs": frame.slugs,
        "enter": site and reverse("board_arcade:enter", args=[site.key]),
        "start": reverse("board_arcade:embed-part", args=[slug]),
        "room": reverse("board_arcade:play", args=[slug]),
        "tables": reverse("board_arcade:part", args=["0" * 10]).replace("0" * 10, "{code}"),
    }


@receiver(pre_delete, sender=Listing)
def keep_slugs_for_matches_under_way(instance: Listing, using: str, **kwargs: Any) -> None:
    deleted = DeletedSlug.objects.using(using)
    for slug in slugs_of(instance):
        deleted.update_or_create(slug=slug, defaults={"listing": instance.key})
    under_way = Table.objects.using(using).filter(stage__in=UNFINISHED, listing__isnull=False)
    deleted.exclude(listing__in=under_way.values("listing")).delete()
