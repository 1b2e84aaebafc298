from contextlib import suppress

from django.template.loader import render_to_string
from django.utils import translation

from board_arcade.cups.views import arcade_cup
from board_arcade.embedding.tags import register
from board_arcade.standalone.listings import standalone_listing, url_of
from board_arcade.web.language import arcade_language
from board_arcade.web.outages import OUTAGES

register.simple_tag(arcade_cup, takes_context=True)


@register.simple_tag
def arcade_standalone_link(slug: str) -> str:
    with suppress(*OUTAGES), translation.override(arcade_language()):
        context = {"url": url_of(slug) if standalone_listing(slug) else ""}
        return render_to_string("board_arcade/catalog/standalone_link.html", context)
    return ""
