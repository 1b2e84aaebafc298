import re
import secrets
from urllib.parse import urlsplit

import idna
from django.core.exceptions import ValidationError
from django.db import models
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from board_arcade.database import PrimaryModel

ALGORITHM = "HS256"
ARCADE = "board-arcade"
DEFAULT_PORTS = {"http": 80, "https": 443}
HOST_NAME = re.compile(r"[a-z0-9-]{1,63}(\.[a-z0-9-]{1,63})*")


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def origin_of(typed: str) -> str:
    """An address as a browser would name its origin. Raises `ValidationError`."""
    problem = _("“%(typed)s” is not an origin. Write one like https://example.com.")
    refusal = ValidationError(problem % {"typed": typed})
    try:
        url = urlsplit(typed.strip("\ufeff"))
        # Python's own "idna" codec follows older rules than browsers do, and makes "ß" into "ss".
        url = url._replace(netloc=idna.uts46_remap(url.netloc, std3_rules=False))
        host, port = ".".join(map(_in_ascii, (url.hostname or "").split("."))), url.port
    except ValueError:
        raise refusal from None
    if url.scheme not in DEFAULT_PORTS or url.username or not HOST_NAME.fullmatch(host):
        raise refusal
    is_usual_port = port in (None, DEFAULT_PORTS[url.scheme])
    return f"{url.scheme}://{host}" if is_usual_port else f"{url.scheme}://{host}:{port}"


def _in_ascii(label: str) -> str:
    return label if label.isascii() else "xn--" + label.encode("punycode").decode()


class HostSite(PrimaryModel):
    """Another site that may frame the games and vouch for its users."""

    name = models.CharField(_("name"), max_length=100)
    key = models.SlugField(
        _("key"),
        unique=True,
        help_text=_("Names the site in snippets and tokens. It cannot change."),
    )
    origins = models.TextField(
        _("allowed origins"), help_text=_("One on each line, such as https://example.com.")
    )
    secret = models.CharField(_("secret"), max_length=64, default=new_secret, editable=False)
    previous_secret = models.CharField(max_length=64, blank=True, editable=False)
    colours = models.JSONField(default=dict, editable=False)

    class Meta:
        ordering = ["name"]
        verbose_name = _("host site")
        verbose_name_plural = _("host sites")

    def __str__(self) -> str:
        return self.name

    def allowed_origins(self) -> list[str]:
        return list(dict.fromkeys(map(origin_of, self.origins.replace(",", " ").split())))

    def clean(self) -> None:
        if not self.origins:
            return
        try:
            # With only separators typed, origin_of says what is wrong with them.
            self.origins = "\n".join(self.allowed_origins() or [origin_of(self.origins)])
        except ValidationError as error:
            raise ValidationError({"origins": error.messages}) from error

    def accepted_secrets(self) -> list[str]:
        return [secret for secret in (self.secret, self.previous_secret) if secret]

    def rotate_secret(self) -> None:
        self.previous_secret, self.secret = self.secret, new_secret()
        self.save(update_fields=["secret", "previous_secret"])


def site_named_in(request: HttpRequest) -> HostSite | None:
    """The site whose key is in the address of a frame, or of a page that a frame has opened."""
    key = request.GET.get("host", "").replace("\0", "")
    return HostSite.objects.filter(key=key).first() if key else None
