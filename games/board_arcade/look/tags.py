"""Tags through which the app's own templates read the look. They are not public."""

from typing import Any

from django import template

from board_arcade.players.sites import HostSite
from board_arcade.web.links import absolute_url

from .current import current_look, last_read_look, stylesheet_url
from .models import Look


def arcade_look(context: template.Context) -> Look:
    """The look, read once for a page and all that it includes."""
    if context.get("arcade_without_database"):
        return last_read_look()
    # Each included template gets a new layer of `render_context`. Only the first is shared.
    page: Any = context.render_context.dicts[0]
    look: Look = page.get(Look) or page.setdefault(Look, current_look())
    return look


def share_picture(context: template.Context, look: Look, meta: dict[str, Any]) -> dict[str, Any]:
    """A page's picture for link previews. The logo stands for the arcade as a whole."""
    if (meta.get("is_whole_arcade") or "image" not in meta) and (path := look.poster_url):
        return {"image": absolute_url(context.request, path), "image_alt": look}  # type: ignore[attr-defined]
    return meta


def colours_url(look: Look, site: HostSite | None = None) -> str:
    """The stylesheet with the owner's colours, or with those of the site that frames the page."""
    return stylesheet_url(look.palette.changed(site.colours if site else {}))
