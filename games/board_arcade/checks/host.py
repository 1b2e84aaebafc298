"""What the app's pages need from the site around them."""

from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.sessions.middleware import SessionMiddleware
from django.core.checks import CheckMessage, Error, Warning
from django.template import TemplateDoesNotExist
from django.template.loader import get_template
from django.urls import NoReverseMatch, Resolver404, get_script_prefix, resolve, reverse
from django.utils.module_loading import import_string


def check_host(**kwargs: Any) -> list[CheckMessage]:
    return [*_middleware(), *_urls(), *_templates(), *_static_files()]


def _middleware() -> Iterator[CheckMessage]:
    installed = [each for each in map(_import, settings.MIDDLEWARE) if isinstance(each, type)]
    for needed in (SessionMiddleware, AuthenticationMiddleware):
        if not any(issubclass(each, needed) for each in installed):
            yield Error(
                f"Board Arcade needs {needed.__name__} to know who is playing.",
                f"Add {needed.__module__}.{needed.__name__} to MIDDLEWARE.",
                id="board_arcade.E005",
            )


def _import(path: str) -> object:
    try:
        return import_string(path)
    except ImportError:
        return None


def _urls() -> Iterator[CheckMessage]:
    try:
        url = reverse("board_arcade:game", args=["ludo"])
        found = resolve("/" + url.removeprefix(get_script_prefix()))
    except (NoReverseMatch, Resolver404):
        yield Warning(
            "Board Arcade's URLs are not included.",
            'Add path("arcade/", include("board_arcade.urls")) to your urlpatterns.',
            id="board_arcade.W001",
        )
        return
    if "board_arcade" not in found.app_names:
        yield Warning(
            f"Another URL pattern answers {url} before Board Arcade can.",
            'Move include("board_arcade.urls") above catch-all patterns, such as Wagtail\'s.',
            id="board_arcade.W002",
        )


def _templates() -> Iterator[CheckMessage]:
    try:
        get_template("board_arcade/page.html")
    except TemplateDoesNotExist:
        yield Error(
            "Board Arcade's templates cannot be found.",
            'Set "APP_DIRS": True for the DjangoTemplates backend in TEMPLATES.',
            id="board_arcade.E006",
        )


def _static_files() -> Iterator[CheckMessage]:
    for name in ("WHITENOISE_KEEP_ONLY_HASHED_FILES", "SERVESTATIC_KEEP_ONLY_HASHED_FILES"):
        if getattr(settings, name, False):
            yield Warning(
                "Board Arcade's scripts import each other by their plain names, which manifest "
                f"storage does not rewrite and {name} removes.",
                f"Set {name} = False.",
                id="board_arcade.W003",
            )
