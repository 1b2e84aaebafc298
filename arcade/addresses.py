"""Reads where the site is reached: ARCADE_PUBLIC_URL, ARCADE_ALLOWED_HOSTS and PORT."""

import re
from contextlib import suppress
from urllib.parse import SplitResult, urlsplit

import idna
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

from .environment import variable

LOCAL_HOSTS = ("localhost", "127.0.0.1", "[::1]")


def public_url() -> SplitResult | None:
    """The site's address. Its path, if it has one, is the prefix of all the site's pages."""
    if not (text := variable("ARCADE_PUBLIC_URL")):
        return None
    url = _parsed(text)
    if url and "*" not in url.netloc and re.fullmatch(r"(/[\w~-][\w.~-]*)*", url.path, re.ASCII):
        return url
    raise ImproperlyConfigured(
        "ARCADE_PUBLIC_URL must look like https://games.example.com or "
        f"https://example.com/games, not {text!r}."
    )


def other_names() -> list[SplitResult]:
    names = []
    for text in re.findall(r"[^\s,;]+", variable("ARCADE_ALLOWED_HOSTS")):
        url = _parsed(text if "://" in text else f"https://{text}")
        if not url or url.path:
            raise ImproperlyConfigured(
                "ARCADE_ALLOWED_HOSTS must list host names, such as "
                f"games.example.com,www.example.com. {text!r} is not one."
            )
        names.append(url)
    return names


def allowed_host(url: SplitResult) -> str:
    """The address's host as ALLOWED_HOSTS takes it, where a first dot stands for subdomains."""
    return "*" if url.netloc == "*" else split_domain_port(re.sub(r"^\*\.", ".", url.netloc))[0]


def origin(url: SplitResult) -> str:
    return f"{url.scheme}://{url.netloc}"


def port() -> int | None:
    text = variable("PORT")
    if text and not (re.fullmatch(r"[0-9]{1,5}", text) and 0 < int(text) < 65_536):
        raise ImproperlyConfigured(f"PORT must be a number from 1 to 65535, not {text!r}.")
    return int(text) if text else None


def _parsed(text: str) -> SplitResult | None:
    """A web address with its host as browsers send it, or None if it is no such address."""
    with suppress(ValueError):
        url = urlsplit(re.sub(r"(?<=://)\.", "*.", text, count=1).rstrip("/"))
        host = url.netloc.lower().removesuffix(f":{url.port}").removesuffix(".")
        host = host if host.isascii() else idna.encode(host, uts46=True).decode()
        is_usual_port = url.port in (None, {"http": 80, "https": 443}.get(url.scheme))
        url = url._replace(netloc=host if is_usual_port else f"{host}:{url.port}")
        extras = url.query or url.fragment or url.port == 0
        if url.scheme in ("http", "https") and allowed_host(url) and not extras:
            return url
    return None
