"""What keeps a visitor from reading one language, or a host from keeping its translations."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.checks import CheckMessage, Warning

from board_arcade.web import language


def check_languages(**kwargs: Any) -> list[CheckMessage]:
    return [*_prefixes(), *_added_folder()]


def _prefixes() -> Iterator[CheckMessage]:
    # Asking about English first spares most sites the loading of every catalog.
    if not language.has_language_prefix() or language.served_variant("en"):
        return
    listed = filter(None, map(language.served_variant, dict(settings.LANGUAGES)))
    shown = map(language.arcade_language, {settings.LANGUAGE_CODE, *listed})
    if mixed := sorted(code for code in shown if language.nearest_spoken(code) != code):
        yield Warning(
            f"Board Arcade is not translated into {', '.join(mixed)}, and under i18n_patterns "
            "this site has no English addresses to fall back to. Its pages will mix languages.",
            'Move include("board_arcade.urls") out of i18n_patterns, or list English in LANGUAGES '
            f"and use LocaleMiddleware, or translate it: manage.py arcade_language {mixed[0]}",
            id="board_arcade.W013",
        )


def _added_folder() -> Iterator[CheckMessage]:
    folder = language.added_folder()
    if folder and folder == Path(settings.LOCALE_PATHS[0]):
        yield Warning(
            f"{folder} is first in LOCALE_PATHS, so makemessages would put your own strings "
            "there in place of Board Arcade's.",
            'Put a folder for your own strings before it, such as BASE_DIR / "locale".',
            id="board_arcade.W014",
        )
