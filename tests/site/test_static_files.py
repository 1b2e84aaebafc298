"""Static files and sockets, which are answered before Django."""

import asyncio
import gzip
import os

import pytest

from arcade.entrance import Entrance

SCRIPT = b"export const answer = 42;\n" * 20


@pytest.fixture
def folder(settings, tmp_path):
    (folder := tmp_path / "static").mkdir()
    (folder / "main.js").write_bytes(SCRIPT)
    (folder / "tune.mp3").write_bytes(b"la la")
    (folder / ".env").write_text("secret")
    (tmp_path / "secret-key").write_text("secret")
    settings.STATICFILES_DIRS, settings.ALLOWED_HOSTS = [folder], ["games.test"]
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    return folder


async def django(scope, receive, send):
    await send({"type": "from Django", "status": "from Django", "headers": []})
    await send({"body": b""})


def exchange(kind, path, method="GET", host="games.test", **headers):
    sent = []

    async def send(message):
        sent.append(message)

    pairs = [(name.replace("_", "-").encode(), x.encode()) for name, x in headers.items()]
    pairs.append((b"host", host.encode()))
    scope = {"type": kind, "method": method, "path": path, "headers": pairs, "query_string": b""}
    asyncio.run(Entrance(django)(scope, lambda: asyncio.sleep(0), send))
    return sent


@pytest.fixture
def ask(folder):
    def ask(*args, **headers):
        sent = exchange("http", *args, **headers)
        answered = {name.decode().title(): value.decode() for name, value in sent[0]["headers"]}
        return sent[0]["status"], answered, b"".join(each["body"] for each in sent[1:])

    return ask


def test_a_file_is_sent_with_what_browsers_and_other_sites_need(ask):
    status, headers, body = ask("/static/main.js", accept_encoding="gzip")
    assert (status, gzip.decompress(body)) == (200, SCRIPT)
    assert (headers["Content-Length"], headers["Content-Encoding"]) == (str(len(body)), "gzip")
    assert headers["Content-Type"].startswith("text/javascript")
    assert headers["Vary"] == "Accept-Encoding"
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert headers["Access-Control-Allow-Origin"] == "*"
    again = ask("/static/main.js", accept_encoding="gzip", if_none_match=headers["Etag"])
    assert again[::2] == (304, b"")


def test_only_text_is_compressed_and_only_for_those_who_ask(ask):
    assert ask("/static/main.js")[::2] == (200, SCRIPT)
    assert ask("/static/tune.mp3", accept_encoding="gzip")[::2] == (200, b"la la")


def test_heads_ranges_and_posts(ask):
    gzipped = {"accept_encoding": "gzip"}
    assert ask("/static/main.js", "HEAD", **gzipped)[::2] == (200, b"")
    assert ask("/static/main.js", range="bytes=7-11", **gzipped)[::2] == (206, b"const")
    assert ask("/static/main.js", "POST", **gzipped)[0] == 405


def test_a_new_version_of_the_same_size_and_date_is_sent_anew(ask, folder):
    os.utime(folder / "main.js", (1, 1))
    old = ask("/static/main.js")[1]["Etag"]
    (folder / "main.js").write_bytes(new := SCRIPT.replace(b"42", b"43"))
    os.utime(folder / "main.js", (1, 1))
    assert ask("/static/main.js", if_none_match=old)[::2] == (200, new)


def test_the_first_folder_wins_and_a_folder_may_have_a_prefix(ask, folder, settings, tmp_path):
    (own := tmp_path / "own").mkdir()
    (own / "main.js").write_text("own")
    settings.STATICFILES_DIRS = [own, folder, ("theirs", folder)]
    assert (ask("/static/main.js")[2], ask("/static/theirs/main.js")[2]) == (b"own", SCRIPT)


@pytest.mark.parametrize("path", ["/games/static/main.js", "/static/main.js"])
def test_under_a_prefix_the_proxy_may_keep_it_or_not(ask, settings, path):
    settings.FORCE_SCRIPT_NAME, settings.STATIC_URL = "/games", "/games/static/"
    assert ask(path)[::2] == (200, SCRIPT)


@pytest.mark.parametrize(
    "path", ["/", "/static/", "/static/none.js", "/static/.env", "/static/../secret-key"]
)
def test_all_else_goes_to_django(ask, path):
    assert ask(path)[0] == "from Django"


def test_django_refuses_another_host_name_and_redirects_plain_http(ask, settings):
    assert ask("/static/main.js", host="other.test")[0] == "from Django"
    settings.SECURE_SSL_REDIRECT = True
    assert ask("/static/main.js")[0] == "from Django"
    assert ask("/static/main.js", x_forwarded_proto="https")[0] == 200


@pytest.mark.parametrize(
    ("host", "answer"), [("games.test:8443", "from Django"), ("other.test", "websocket.close")]
)
def test_a_socket_needs_one_of_the_sites_names(folder, host, answer):
    assert exchange("websocket", "/tables/A/arcade-socket/", host=host)[0]["type"] == answer
