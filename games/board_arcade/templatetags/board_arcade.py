from typing import Any

from board_arcade.embedding.tags import register
from board_arcade.standalone.listings import standalone_url


@register.inclusion_tag("board_arcade/catalog/standalone_link.html")
def arcade_standalone_link(slug: str) -> dict[str, Any]:
    return {"url": standalone_url(slug)}
