"""What the app consists of. It is rendered without a request, so nothing in it is personal."""

import json
from typing import Any

from django.template.loader import render_to_string
from django.templatetags.static import static

from board_arcade.catalog import for_tables
from board_arcade.catalog.models import Listing
from board_arcade.display.guide import guide_text
from board_arcade.matches.deadlines import PACES
from board_arcade.matches.state import Match
from board_arcade.tables.context import preview_context
from board_arcade.web.language import arcade_language, nearest_spoken

from . import rolls
from .listings import icon_folder, url_of

# The light and dark --ba-page of theme.css, for the window that a browser draws around the app.
PAGE_COLOURS = {"light": "#f7f1e5", "dark": "#161a26"}
ICONS = (("icon", 192, "any"), ("icon", 512, "any"), ("maskable", 512, "maskable"))


def page(listing: Listing) -> str:
    app = {part: url_of(listing.slug, part) for part in ("data", "worker")}
    return _render("page", listing, table=_table(listing, _opening(listing)), app=app)


def guide(listing: Listing) -> str:
    return _render("guide", listing, **guide_text(_opening(listing).setup))


def manifest(listing: Listing) -> str:
    home = url_of(listing.slug)
    return _json(
        {
            "id": home,
            "name": listing.text.title,
            "description": listing.text.summary,
            "lang": nearest_spoken(arcade_language()),
            "start_url": home,
            "scope": home,
            "display": "standalone",
            "background_color": PAGE_COLOURS["light"],
            "theme_color": PAGE_COLOURS["light"],
            "icons": icons(listing),
        }
    )


def icons(listing: Listing) -> list[dict[str, str]]:
    return [
        {
            "src": static(f"{icon_folder(listing)}/{name}-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for name, size, purpose in ICONS
    ]


def data(listing: Listing) -> str:
    start = _opening(listing)
    wins = [rolls.won(start, seat) for seat in range(start.setup.seats)]
    parts = {
        pace: {
            "playing": _part(listing, start, pace),
            "won": [_part(listing, match, pace) for match in wins],
        }
        for pace in PACES
    }
    return _json(
        {
            **rolls.lookup(start.setup),
            "wins": [rolls.situation(match) for match in wins],
            "pace": start.settings.pace,
            "parts": parts,
        }
    )


def _opening(listing: Listing) -> Match:
    setup = listing.engine.largest_setup(listing.preset, solo=True)
    return rolls.opening(setup, listing.text.title)


def _table(listing: Listing, match: Match) -> dict[str, Any]:
    return preview_context(match, for_tables, url_of(listing.slug), url_of(listing.slug, "guide"))


def _part(listing: Listing, match: Match, pace: str) -> str:
    table = _table(listing, match._replace(settings=match.settings._replace(pace=pace)))
    # The page keeps the board that it has, and the script fills in the counts and the state.
    table["board"]["template"] = "board_arcade/table/no_board.html"
    table["config"]["update"] = None
    if "figures" in table:
        names = ["place"] * bool(match.placed) + [*match.setup.presenter.statistics]
        rows = [[f"{{{name}:{seat}}}" for name in names] for seat in range(match.setup.seats)]
        table["figures"] = table["figures"]._replace(rows=rows)
    context = {"table": table, "csrf_token": ""}
    return render_to_string("board_arcade/table/table.html", context)


def _render(name: str, listing: Listing, **context: Any) -> str:
    shared = {"listing": listing, "colours": PAGE_COLOURS, "csrf_token": ""}
    return render_to_string(f"board_arcade/standalone/{name}.html", {**shared, **context})


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)
