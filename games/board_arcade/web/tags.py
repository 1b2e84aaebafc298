"""Tags for the app's own templates. They are not public."""

from contextlib import suppress

from django import template
from django.utils.html import format_html

from board_arcade.engine.guard import GameFailed, Guard

from .language import arcade_language, marks

register = template.Library()
register.simple_tag(arcade_language)


@register.simple_tag(takes_context=True)
def games_template(context: template.Context, name: str, **values: object) -> str | None:
    """Includes one of a game's own templates. It gives None if that fails."""
    assert context.template
    with suppress(GameFailed), Guard(f"the template {name}"), context.push(values):
        return context.template.engine.get_template(name).render(context)
    return None


@register.simple_tag
def language_attributes() -> str:
    return format_html('lang="{lang}" dir="{dir}"', **marks())


@register.simple_tag
def root_attributes() -> str:
    """For an element in a host's page. htmx and Turbo then leave its links and forms alone."""
    return format_html('{} hx-boost="false" data-turbo="false"', language_attributes())
