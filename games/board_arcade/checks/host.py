"""What the app's pages need from the site around them."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.sessions.middleware import SessionMiddleware
from django.contrib.staticfiles.storage import ManifestFilesMixin
from django.core.checks import CheckMessage, Error, Warning
from django.template import TemplateDoesNotExist
from django.template.loader import get_template
from django.urls import NoReverseMatch, Resolver404, get_script_prefix, resolve, reverse
from django.utils.module_loading import import_string

from board_arcade import conf
from board_arcade.standalone import assets


def check_host(**kwargs: Any) -> list[CheckMessage]:
    addresses = () if _has_manifest() else _static_addresses()
    return [*_middleware(), *_urls(), *_templates(), *addresses]


def check_manifest_storage(**kwargs: Any) -> list[CheckMessage]:
    """Only for `check --deploy`, because opening such a storage may download its manifest."""
    return list(_static_addresses()) if _has_manifest() else []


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
        url = reverse("board_arcade:game", args=["any-game"])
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
        hint = 'Set "APP_DIRS": True for the DjangoTemplates backend in TEMPLATES.'
        if not (folder := Path(apps.get_app_config("board_arcade").path, "templates")).is_dir():
            hint = (
                f"{folder} is not a folder. In a checkout it is a symbolic link, which Git makes "
                "only if core.symlinks is true. Install Board Arcade without --editable."
            )
        yield Error("Board Arcade's templates cannot be found.", hint, id="board_arcade.E006")


# board_arcade.W003 is no longer raised. Its id stays reserved.


def _has_manifest() -> bool:
    storage = _import(str(settings.STORAGES.get("staticfiles", {}).get("BACKEND")))
    return isinstance(storage, type) and issubclass(storage, ManifestFilesMixin)


def _static_addresses() -> Iterator[CheckMessage]:
    """A standalone game is saved on a device by the addresses of its files."""
    try:
        if not conf.settings.STANDALONE:
            return
        url = assets.script_url()
    except Exception:
        # A storage may lack its files or credentials in a build, and must not stop collectstatic.
        return
    if assets.is_signed(url):
        yield Warning(
            "Static files have signed addresses, which expire, so no standalone game can be saved.",
            "Make static files public and unsigned. In django-storages, use S3StaticStorage or "
            'set "querystring_auth": False in the OPTIONS of the "staticfiles" storage.',
            id="board_arcade.W015",
        )
    if not assets.keeps_folders(url):
        yield Warning(
            f"The address of a static file does not keep its folders: {url.partition('?')[0]}. "
            "No standalone game can be saved without them.",
            "Use a static storage whose addresses end in each file's own path.",
            id="board_arcade.W016",
        )
