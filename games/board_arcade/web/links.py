from urllib.parse import urljoin

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.http import HttpRequest
from django.utils.translation import gettext as _

from board_arcade.conf import settings


def absolute_url(request: HttpRequest, path: str) -> str:
    return request.build_absolute_uri(urljoin(settings.PUBLIC_URL, path))


def under_prefix(address: str, prefix: str) -> str:
    """Puts the site's prefix before a path that an owner typed without it."""
    lacks_it = address.startswith("/") and not f"{address}/".startswith(prefix)
    return prefix + address[1:] if lacks_it else address


def validate_address(typed: str) -> None:
    """Accepts a path on this site or the address of a web page, and so nothing that runs code."""
    # Browsers read "//" and "/\" as the start of another host's name.
    is_path = typed.startswith("/") and typed[1:2] not in ("/", "\\")
    try:
        URLValidator(["http", "https"])(f"https://example.com{typed}" if is_path else typed)
    except ValidationError:
        problem = _("“%(typed)s” is not an address. Write one like /page/ or https://example.com/.")
        raise ValidationError(problem % {"typed": typed}) from None
