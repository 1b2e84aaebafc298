"""Reads the environment variables about accounts. The settings import this, so it has no models."""

from email.utils import parseaddr
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

import django
from django.core.exceptions import ImproperlyConfigured

from ..environment import variable

YES, NO = ("1", "true", "yes", "on"), ("", "0", "false", "no", "off")
USUAL_PORTS = {"smtp": 587, "smtps": 465, "smtp+plain": 25}
SMTP_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
SMTP_SECONDS = 20
# The value holds a password, so this does not repeat it.
BAD_EMAIL_URL = (
    "EMAIL_URL must look like smtp://user:password@mail.example.com:587?from=games@example.com, "
    "or start with smtps:// or smtp+plain://. In a password, write / ? # as %2F %3F %23."
)


def allows_sign_up() -> bool:
    if (text := variable("ARCADE_SIGN_UP")).lower() not in (*YES, *NO):
        raise ImproperlyConfigured(f"ARCADE_SIGN_UP must be on or off, not {text!r}.")
    return text.lower() in YES


def mail_settings() -> dict[str, Any]:
    """The settings that EMAIL_URL stands for, or none if it is not set."""
    if not (text := variable("EMAIL_URL")):
        return {}
    server, sender = _parse(text)
    if not variable("ARCADE_PUBLIC_URL"):
        raise ImproperlyConfigured("EMAIL_URL needs ARCADE_PUBLIC_URL, for the links in a mail.")
    common = {"DEFAULT_FROM_EMAIL": sender, "SERVER_EMAIL": sender}
    if django.VERSION >= (6, 1):
        return {**common, "MAILERS": {"default": {"BACKEND": SMTP_BACKEND, "OPTIONS": server}}}
    names = {"username": "host_user", "password": "host_password"}
    options = {f"EMAIL_{names.get(key, key).upper()}": value for key, value in server.items()}
    return {**common, **options, "EMAIL_BACKEND": SMTP_BACKEND}


def _parse(text: str) -> tuple[dict[str, Any], str]:
    """The options of Django's SMTP backend, and the sender."""
    try:
        url = urlsplit(text)
        usual_port = USUAL_PORTS[url.scheme]
        port = url.port or usual_port
    except (KeyError, ValueError):
        raise ImproperlyConfigured(BAD_EMAIL_URL) from None
    # A plus in an address is not a space.
    query = dict(parse_qsl(url.query.replace("+", "%2B")))
    if not url.hostname or url.path.strip("/") or url.fragment or set(query) - {"from"}:
        raise ImproperlyConfigured(BAD_EMAIL_URL)
    username = unquote(url.username or "")
    sender = query.get("from", username)
    if "@" not in parseaddr(sender)[1]:
        raise ImproperlyConfigured("EMAIL_URL needs a sender: end it with ?from=games@example.com.")
    server = {
        "host": url.hostname,
        "port": port,
        "username": username,
        "password": unquote(url.password or ""),
        "use_tls": url.scheme == "smtp",
        "use_ssl": url.scheme == "smtps",
        "timeout": SMTP_SECONDS,
    }
    return server, sender
