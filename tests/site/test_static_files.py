import asyncio
import gzip
import runpy
import sys

import pytest

from board_arcade import asgi

SCRIPT = b"export const answer = 42;\n" * 20


@pytest.fixture
def ask(settings, tmp_path, monkeypatch):
    settings.STATIC_ROOT = tmp_path / "static"
    settings.STATIC_ROOT.mkdir()
    (settings.STATIC_ROOT / "main.js").write_bytes(SCRIPT)
    (settings.STATIC_ROOT / "main.js.gz").write_bytes(gzip.compress(SCRIPT))
    (tmp_path / "secret-key").write_text("secret")

    async def django(scope, receive, send):
        await send({"status": "from Django", "headers": []})
        await send({"body": b""})

    monkeypatch.setattr(asgi, "with_arcade", lambda *args, **options: django)
    monkeypatch.delitem(sys.modules, "arcade.asgi", raising=False)
    application = runpy.run_module("arcade.asgi")["application"]

    def ask(path, method="GET", **headers):
        sent = []

        async def send(message):
            sent.append(message)

        pairs = [(name.replace("_", "-").encode(), x.encode()) for name, x in headers.items()]
        scope = {"type": "http", "method": method, "path": path, "headers": pairs}
        asyncio.run(application({**scope, "query_string": b""}, None, send))
        answered = {name.decode().title(): value.decode() for name, value in sent[0]["headers"]}
        return sent[0]["status"], answered, b"".join(each["body"] for each in sent[1:])

    return ask


def test_a_file_is_sent_with_what_browsers_and_other_sites_need(ask):
    status, headers, body = ask("/static/main.js", accept_encoding="gzip")
    assert (status, gzip.decompress(body)) == (200, SCRIPT)
    assert headers["Content-Type"].startswith("text/javascript")
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert headers["Access-Control-Allow-Origin"] == "*"
    assert ask("/static/main.js", accept_encoding="gzip", if_none_match=headers["Etag"])[0] == 304


def test_heads_ranges_and_posts(ask):
    assert ask("/static/main.js", "HEAD")[::2] == (200, b"")
    assert ask("/static/main.js", range="bytes=7-11")[::2] == (206, b"const")
    assert ask("/static/main.js", "POST")[0] == 405


@pytest.mark.parametrize("path", ["/", "/static/", "/static/none.js", "/static/../secret-key"])
def test_all_else_goes_to_django(ask, path):
    assert ask(path)[0] == "from Django"
