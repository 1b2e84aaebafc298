"""What a frame shows for a slug, also once its listing has been renamed, hidden or deleted."""

from contextlib import suppress
from typing import Any, NamedTuple
from uuid import UUID

from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from board_arcade import timing
from board_arcade.catalog import for_tables
from board_arcade.catalog.choices import valid_or_default, wished
from board_arcade.catalog.models import Listing
from board_arcade.catalog.starting import opening_table, solo_table
from board_arcade.engine.guard import GameFailed, Guard
from board_arcade.engine.registry import installed_games
from board_arcade.matches.decide.opening import opening_match
from board_arcade.matches.state import Header
from board_arcade.players.sites import HostSite, origin_of
from board_arcade.tables.context import preview_context
from board_arcade.web.access import keeps_guests_out
from board_arcade.web.homes import Home

from .lost_slugs import deleted_slugs_of, slugs_of, tables_under
from .parts import folded_lists


class Framed(NamedTuple):
    key: UUID | None
    """The listing's key. The frame keeps its guest and room under it, because slugs change."""
    slugs: list[str]
    """What invites may call the listing, its present name first."""
    table: dict[str, Any]
    listing: Listing | None = None
    """None when it is off the catalog, and only matches under way may go on."""
    is_blank: bool = False
    """Whether `table` only holds a place, until the script has fetched the visitor's own."""
    earlier: tuple[tuple[UUID, str], ...] = ()
    """The key and game of each other listing that had this slug, and has matches under way."""

    @property
    def stylesheets(self) -> list[str]:
        games = [installed_games()[game] for _key, game in self.earlier]
        wanted = [self.table["stylesheet"], *(game.stylesheet for game in games)]
        return [each for each in dict.fromkeys(wanted) if each]

    @property
    def lists(self) -> dict[str, str]:
        return folded_lists([self.key, *(key for key, _game in self.earlier)], self.listing)


def framed(request: HttpRequest, slug: str, site: HostSite | None) -> Framed | None:
    with suppress(GameFailed):
        if site is None:
            return _on_own_site(request, slug)
        frame = _published(request, slug) or _hidden(slug)
        return frame and _with_earlier_listings(frame)
    return None


def _on_own_site(request: HttpRequest, slug: str) -> Framed | None:
    for listing in Listing.objects.public().named(slug).working():
        table = solo_table(request, wished(request, listing))
        return Framed(listing.key, slugs_of(listing), table, listing)
    return None


def _published(request: HttpRequest, slug: str) -> Framed | None:
    for listing in Listing.objects.public().named(slug).working():
        is_blank = keeps_guests_out(request)
        if is_blank:
            table = _blank_table(listing.game)
        else:
            table = opening_table(valid_or_default(listing, request.GET))
        return Framed(listing.key, slugs_of(listing), table, listing, is_blank)
    return None


def _hidden(slug: str) -> Framed | None:
    """The listing is off the catalog, but guests can reach their matches only in the frame."""
    running = tables_under([slug]).first()
    if running is None or running.listing is None:
        return None
    listing = Listing.objects.filter(key=running.listing).first()
    others = slugs_of(listing) if listing else deleted_slugs_of([running.listing])
    return Framed(running.listing, [slug, *others], _blank_table(running.game), is_blank=True)


def _blank_table(name: str) -> dict[str, Any]:
    """A game's opening position, with nothing in it that comes from a listing."""
    game = installed_games()[name]
    with Guard(name):
        match = opening_match(Header(game, solo=True), game.usual_setup({}, solo=True))
    return preview_context(match, for_tables, "", "")


def _with_earlier_listings(frame: Framed) -> Framed:
    others = tables_under(frame.slugs).exclude(listing=frame.key).order_by()
    rows = others.values_list("listing", "game").distinct()
    if not (earlier := tuple((key, game) for key, game in rows if key)):
        return frame
    slugs = [*frame.slugs, *deleted_slugs_of([key for key, _game in earlier])]
    return frame._replace(earlier=earlier, slugs=list(dict.fromkeys(slugs)))


def words() -> dict[str, str]:
    """What a frame says outside its table. `data-language` has the script ask for them again."""
    return {
        "your_games": _("Your games"),
        "open_rooms": _("Open rooms"),
        "have_code": _("Got a code?"),
        "code": _("The code of a room or a seat"),
        "go": _("Go to the table"),
        "closed": _("No new games for now. Games under way can finish."),
        "lost_invite": _("No table has that code. Check it, or ask for the link again."),
        "other_game": _("That code is for another game."),
        "offline": _("You are offline. Trying to reconnect…"),
        "unavailable": _("This game is not available right now."),
        "members_only": _("Please sign in to play."),
        "sign_in": _("Sign in"),
        "sandboxed": _(
            "The game cannot run on this page, because its frame is sandboxed without"
            " “allow-same-origin”."
        ),
        "no_new_tab": _("This page does not let the game open a new tab."),
    }


def script_config(site: HostSite | None) -> dict[str, Any]:
    return {
        "origins": site.allowed_origins() if site else [],
        "wait": timing.PARENT_WAIT,
        "words": reverse("board_arcade:frame-words"),
        "enter": site and reverse("board_arcade:enter", args=[site.key]),
    }


def table_config(request: HttpRequest, frame: Framed, site: HostSite | None) -> dict[str, Any]:
    slug, earlier = frame.slugs[0], [key for key, _game in frame.earlier]
    return {
        "key": frame.key,
        "earlier": earlier,
        "is_open": bool(frame.listing and not frame.listing.no_new_games),
        "listing": slug,
        "slugs": frame.slugs,
        "homes": _homes(request, frame.listing, site) if frame.listing else {},
        "start": reverse("board_arcade:embed-part", args=[slug]),
        "room": reverse("board_arcade:play", args=[slug]),
        "tables": reverse("board_arcade:part", args=["0" * 10]).replace("0" * 10, "{code}"),
    }


def _homes(request: HttpRequest, listing: Listing, site: HostSite | None) -> dict[str, str]:
    """The listing's home by language, and otherwise under "". One on another site is left empty."""
    homes = {}
    for language in ("", *listing.translations):
        with translation.override(language or None):
            home = listing.homepage
        homes[language] = home.address if home and _is_on(request, site, home) else ""
    return homes


def _is_on(request: HttpRequest, site: HostSite | None, home: Home) -> bool:
    if site is None:
        return home.is_on_this_site(request)
    try:
        return origin_of(home.address) in site.allowed_origins()
    except ValidationError:
        # A path names a page of the arcade's own site.
        return False
