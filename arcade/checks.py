"""Finds a broken template of the owner's at the start, before a visitor meets it."""

from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core.checks import CheckMessage, Error, register
from django.template import TemplateSyntaxError
from django.template.loader import get_template


@register()
def check_own_templates(**kwargs: Any) -> Iterator[CheckMessage]:
    if not settings.SITE_DIR:
        return
    folder = settings.SITE_DIR / "templates"
    for file in sorted([*folder.rglob("[!.]*.html"), *folder.rglob("[!.]*.txt")]):
        try:
            get_template(file.relative_to(folder).as_posix())
        except TemplateSyntaxError as error:
            yield Error(f"{file}: {error}", id="arcade.E001")
        except UnicodeDecodeError:
            yield Error(f"{file} is not in UTF-8. Save it in that encoding.", id="arcade.E001")
