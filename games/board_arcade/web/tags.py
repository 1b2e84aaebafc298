"""Tags for the app's own templates. They are not public."""

from django import template
from django.utils import translation
from django.utils.html import format_html

from .language import arcade_language

register = template.Library()
register.simple_tag(arcade_language)


@register.simple_tag
def language_attributes() -> str:
    language = arcade_language()
    with translation.override(language):
        direction = "rtl" if translation.get_language_bidi() else "ltr"
    return format_html('lang="{}" dir="{}"', language, direction)


@register.simple_tag
def root_attributes() -> str:
    """For an element in a host's page. htmx and Turbo then leave its links and forms alone."""
    return format_html('{} hx-boost="false" data-turbo="false"', language_attributes())
