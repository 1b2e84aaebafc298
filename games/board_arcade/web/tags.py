"""Tags for the app's own templates. They are not public."""

from django import template
from django.conf import settings
from django.utils.html import format_html

from .language import arcade_language, nearest_spoken

register = template.Library()
register.simple_tag(arcade_language)


@register.simple_tag
def language_attributes() -> str:
    # These two differ only where check W013 warns, and the text is then mostly English.
    language = nearest_spoken(arcade_language())
    # Not get_language_bidi(), which describes LANGUAGE_CODE while USE_I18N is off.
    direction = "rtl" if language.partition("-")[0] in settings.LANGUAGES_BIDI else "ltr"
    return format_html('lang="{}" dir="{}"', language, direction)


@register.simple_tag
def root_attributes() -> str:
    """For an element in a host's page. htmx and Turbo then leave its links and forms alone."""
    return format_html('{} hx-boost="false" data-turbo="false"', language_attributes())
