"""Finds and reads the static files that a standalone page needs."""

import re
from collections.abc import Iterable
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import parse_qs, unquote, urldefrag, urljoin, urlsplit

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import staticfiles_storage
from django.templatetags.static import static

FOLDER = "board_arcade/js/standalone/"
# In the names of the query parameters that S3, CloudFront, Google Cloud and Azure sign with.
SIGNATURE = re.compile("sig|token|expires", re.IGNORECASE)
CSS_REFERENCE = re.compile(r"""(?:\burl\(\s*["']?|@import\s*["'])([^"')\s]+)""")


class Unreadable(Exception):
    """The static storage did not give a file that a page refers to."""


def script_url() -> str:
    """The Storage API has no base URL, so one script's address stands for them all."""
    return static(f"{FOLDER}main.js")


def is_signed(url: str) -> bool:
    return any(map(SIGNATURE.search, parse_qs(urlsplit(url).query)))


def keeps_folders(url: str) -> bool:
    return FOLDER in urlsplit(url).path


def can_be_saved() -> bool:
    """Checks W015 and W016 tell the host why not."""
    url = script_url()
    return keeps_folders(url) and not is_signed(url)


class _References(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.urls: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        wanted = {"src"} if tag == "a" else {"src", "href"}
        self.urls += [value for name, value in attrs if name in wanted and value]


def referenced_by(html: str) -> list[str]:
    parser = _References()
    parser.feed(html)
    return parser.urls


def gather(urls: Iterable[str]) -> dict[str, bytes]:
    """The static files among `urls`, and what the stylesheets refer to, with their contents."""
    base = script_url().partition("?")[0].rpartition(FOLDER)[0]
    files: dict[str, bytes] = {}
    waiting = list(urls)
    while waiting:
        url = urldefrag(waiting.pop()).url
        if url in files or not url.startswith(base):
            continue
        name = unquote(urlsplit(url.removeprefix(base)).path)
        files[url] = read(name)
        # Ours refer to nothing, but a host's game may have pictures or fonts in its stylesheet.
        if name.endswith(".css"):
            waiting += [urljoin(url, found) for found in CSS_REFERENCE.findall(files[url].decode())]
    return files


def read(name: str) -> bytes:
    """From the sources, or from storage for a name that only `collectstatic` makes."""
    if path := finders.find(name):
        return Path(path).read_bytes()
    try:
        with staticfiles_storage.open(name) as file:
            return bytes(file.read())
    except Exception as error:
        # A remote storage raises its own library's errors.
        raise Unreadable(f"{name}: {error!r}") from error
