"""What the app consists of. It is rendered without a request, so nothing in it is personal."""

import hashlib
import json
from typing import Any

from django.template.loader import render_to_string
from django.templatetags.static import static

from board_arcade.catalog import for_tables
from board_arcade.catalog.models import Listing
from board_arcade.display.guide import guide_text
from board_arcade.look.current import current_look, stylesheet_url
from board_arcade.matches.state import Match
from board_arcade.tables.context import preview_context
from board_arcade.web.language import arcade_language, nearest_spoken

from . import assets, rolls
from .listings import icon_folder, url_of

ICONS = (("icon", 192, "any"), ("icon", 512, "any"), ("maskable", 512, "maskable"))


def page(listing: Listing) -> str:
    app = {part: url_of(listing.slug, part) for part in ("data", "worker")}
    return _render("page", listing, table=_table(listing, _opening(listing)), app=app)


def guide(listing: Listing) -> str:
    return _render("guide", listing, **guide_text(_opening(listing).setup))


def manifest(listing: Listing) -> str:
    home, page = url_of(listing.slug), current_look().palette.light.page
    return _json(
        {
            "id": home,
            "name": listing.text.title,
            "description": listing.text.summary,
            "lang": nearest_spoken(arcade_language()),
            "start_url": home,
            "scope": home,
            "display": "standalone",
            "background_color": page,
            "theme_color": page,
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
    endings = {order: rolls.ended(start, order) for order in rolls.finishing_orders(start)}
    return _json(
        {
            **rolls.lookup(start.setup),
            "wins": list({o[0]: rolls.situation(match) for o, match in endings.items()}.values()),
            "pace": start.settings.pace,
            "parts": {
                ",".join(map(str, order)): _part(listing, match)
                for order, match in {(): start, **endings}.items()
            },
        }
    )


def _opening(listing: Listing) -> Match:
    setup = listing.engine.usual_setup(listing.preset, solo=True)
    return rolls.opening(setup, listing.text.title)


def _table(listing: Listing, match: Match) -> dict[str, Any]:
    return preview_context(match, for_tables, url_of(listing.slug), url_of(listing.slug, "guide"))


def _part(listing: Listing, match: Match) -> str:
    table = _table(listing, match)
    # The page keeps the board that it has, and the script fills in the counts and the state.
    table["board"]["template"] = "board_arcade/table/no_board.html"
    table["config"]["update"] = None
    if "figures" in table:
        names = match.setup.presenter.statistics
        for seat, figures in table["figures"]:
            figures[-len(names) :] = [f"{{{name}:{seat['number']}}}" for name in names]
    context = {"table": table, "csrf_token": ""}
    return render_to_string("board_arcade/table/table.html", context)


def _render(name: str, listing: Listing, **context: Any) -> str:
    shared = {"listing": listing, "csrf_token": ""}
    return render_to_string(f"board_arcade/standalone/{name}.html", {**shared, **context})


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def caching_script(listing: Listing) -> str:
    """The service worker. It changes with any file, which tells a browser of a new version."""
    own = {
        "page": page(listing),
        "guide": guide(listing),
        "manifest": manifest(listing),
        "data": data(listing),
    }
    linked = assets.referenced_by(own["page"]) + assets.referenced_by(own["guide"])
    files = assets.gather([*linked, *(icon["src"] for icon in icons(listing))])
    files |= {url_of(listing.slug, part): text.encode() for part, text in own.items()}
    # These addresses change with their contents.
    files = dict.fromkeys(_look_files(), b"") | files
    script = assets.read(f"{assets.FOLDER}worker.js")
    digest = hashlib.sha256(script)
    for url in sorted(files):
        digest.update(url.encode() + hashlib.sha256(files[url]).digest())
    prefix = _cache_prefix(listing.slug)
    cache = prefix + digest.hexdigest()[:16]
    address = url_of(listing.slug, "manifest")
    return _with_config(script, prefix=prefix, cache=cache, manifest=address, files=sorted(files))


def _look_files() -> list[str]:
    look = current_look()
    logos = [logo.url for logo in (look.logo, look.dark_logo) if logo]
    return [url for url in (stylesheet_url(look.palette), *logos, look.icon_url) if url]


def removing_script(slug: str) -> str:
    return _with_config(assets.read(f"{assets.FOLDER}remover.js"), prefix=_cache_prefix(slug))


def _cache_prefix(slug: str) -> str:
    # Caches are shared by a whole origin, which may hold other listings and other arcades.
    return f"board-arcade:{url_of(slug)}:"


def _with_config(script: bytes, **app: object) -> str:
    return f"const APP = {json.dumps(app)};\n{script.decode()}"
