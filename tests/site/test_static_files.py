import asyncio
import gzip

import pytest

from arcade.static_files import StaticFirst

SCRIPT = b"export const answer = 42;\n" * 20


@pytest.fixture
def ask(settings, tmp_path):
    settings.STATIC_ROOT = tmp_path / "static"
    settings.STATIC_ROOT.mkdir()
    (settings.STATIC_ROOT / "main.js").write_bytes(SCRIPT)
    (settings.STATIC_ROOT / "main.js.gz").write_bytes(gzip.compress(SCRIPT))
    (tmp_path / "secret-key").write_text("secret")

    async def django(scope, receive, send):
        await send({"status": "from Django", "headers": []})
        await send({"body": b""})

    application = StaticFirst(django)

    def ask(path, method="GET", **headers):
        sent = []

        async def send(message):
            sent.append(message)

        pairs = [(name.replace("_", "-").encode(), x.encode()) for name, x in headers.items()]
        scope = {"type": "http", "method": method, "path": path, "headers": pairs}
        asyncio.run(application(scope, None, send))
        answered = {name.decode(): value.decode() for name, value in sent[0]["headers"]}
        return sent[0]["status"], answered, sent[1]["body"]

    return ask


def test_a_file_is_sent_with_what_browsers_and_other_sites_need(ask):
    status, headers, body = ask("/static/main.js", accept_encoding="gzip")
    assert (status, gzip.decompress(body)) == (200, SCRIPT)
    assert headers["Content-Type"].startswith("text/javascript")
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert headers["Access-Control-Allow-Origin"] == "*"
    assert ask("/static/main.js", accept_encoding="gzip", if_none_match=headers["ETag"])[0] == 304


def test_heads_ranges_and_posts(ask):
    assert ask("/static/main.js", "HEAD")[::2] == (200, b"")
    assert ask("/static/main.js", range="bytes=7-11")[::2] == (206, b"const")
    assert ask("/static/main.js", "POST")[0] == 405


def test_a_site_on_https_leaves_plain_requests_for_django_to_redirect(ask, settings):
    settings.SECURE_SSL_REDIRECT = True
    assert ask("/static/main.js")[0] == "from Django"
    assert ask("/static/main.js", x_forwarded_proto="https")[0] == 200


@pytest.mark.parametrize("path", ["/", "/static/", "/static/none.js", "/static/../secret-key"])
def test_all_else_goes_to_django(ask, path):
    assert ask(path)[0] == "from Django"
