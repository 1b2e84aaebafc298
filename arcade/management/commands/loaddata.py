import json
from collections.abc import Callable
from functools import cached_property, partial
from io import StringIO
from typing import Any

from django.core.management import CommandError
from django.core.management.commands import loaddata


class Command(loaddata.Command):
    """Django's command, for files that an editor has saved. It reports a fault in one line."""

    def handle(self, *fixture_labels: str, **options: Any) -> None:
        try:
            super().handle(*fixture_labels, **options)
        except CommandError:
            raise
        except Exception as error:
            # Django leaves out the cause when a file is not JSON. --traceback shows the rest.
            said, cause = str(error).rstrip(), str(error.__cause__ or "")
            raise CommandError(said if cause in said else f"{said} {cause}") from error

    @cached_property
    def compression_formats(self) -> dict[str | None, Any]:
        formats: dict[str | None, Any] = super().compression_formats
        return {name: (partial(_as_text, opener), mode) for name, (opener, mode) in formats.items()}


def _as_text(opener: Callable[..., Any], path: str, mode: str | None) -> StringIO:
    with opener(path, mode) as file:
        data = getattr(file, "buffer", file).read()
    try:
        return StringIO(data.decode(json.detect_encoding(data)))
    except UnicodeError as error:
        raise CommandError(f"The fixture '{path}' is not in UTF-8, so save it as that.") from error
