from typing import Any

from board_arcade.embedding.tags import register
from board_arcade.standalone.listings import standalone_listing, url_of


@register.inclusion_tag("board_arcade/standalone/link.html")
def arcade_standalone_link(slug: str) -> dict[str, Any]:
    return {"url": standalone_listing(slug) and url_of(slug)}
