from contextlib import suppress

from django.template.loader import render_to_string
from django.utils import translation

from board_arcade.embedding.tags import register
from board_arcade.standalone.listings import standalone_listing, standalone_url
from board_arcade.web.language import arcade_language
from board_arcade.web.outages import OUTAGES


@register.simple_tag
def arcade_standalone_link(slug: str) -> str:
    with suppress(*OUTAGES), translation.override(arcade_language()):
        listing = standalone_listing(slug)
        context = {"url": listing and standalone_url(listing)}
        return render_to_string("board_arcade/catalog/standalone_link.html", context)
    return ""
