"""Picks the one language that a visitor reads.

Django would mix languages where the arcade has no catalog: a few short strings, such as "Search",
are in Django's own.
"""

from django.conf import settings
from django.http import HttpRequest
from django.urls import LocalePrefixPattern, URLResolver, get_resolver, get_urlconf
from django.utils import translation
from django.utils.translation import gettext_noop

LANGUAGE_HEADER = "X-Arcade-Language"

# The arcade speaks a language once this is translated into it.
MARKER = gettext_noop("Roll the dice")
# Close languages may share the marker's translation, but hardly this one's too.
_LONG_SENTENCE = gettext_noop("Board games to play in your browser, against bots or with friends.")


def language_of(request: HttpRequest) -> str:
    """A table's script names the language of its page. Otherwise the host has chosen."""
    asked = request.headers.get(LANGUAGE_HEADER, "").strip().lower().replace("_", "-")
    try:
        return arcade_language(translation.get_supported_language_variant(asked))
    except LookupError:
        return arcade_language()


def arcade_language(wanted: str | None = None) -> str:
    """The language to show someone who wants `wanted`, which is by default the active one."""
    wanted = wanted or translation.get_language() or settings.LANGUAGE_CODE
    nearest = nearest_spoken(wanted)
    return nearest if nearest == wanted or has_addresses(nearest) else wanted


def nearest_spoken(wanted: str) -> str:
    """`wanted` if the arcade speaks it, or else the site's default language, or else English."""
    default = settings.LANGUAGE_CODE.lower()
    if _base(wanted) == "en":
        return wanted
    sample = _sample(wanted)
    if sample[0] == MARKER:
        return default if _base(default) == "en" else "en"
    # Django fills the gaps in any catalog from the default language's.
    is_borrowed = _base(wanted) != _base(default) and sample == _sample(default)
    return default if is_borrowed else wanted


def has_addresses(language: str) -> bool:
    """Under `i18n_patterns`, only the languages that the site lists have any."""
    try:
        translation.get_supported_language_variant(language, strict=True)
    except LookupError:
        return not any(
            isinstance(each.pattern, LocalePrefixPattern) and "board_arcade" in each.app_dict
            for each in get_resolver(get_urlconf()).url_patterns
            if isinstance(each, URLResolver)
        )
    return True


def _sample(language: str) -> tuple[str, str]:
    with translation.override(language):
        return translation.gettext(MARKER), translation.gettext(_LONG_SENTENCE)


def _base(language: str) -> str:
    return language.lower().partition("-")[0]
