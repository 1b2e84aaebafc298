"""Seeded nonsense in every form and query. The test client raises whatever would be a 500."""

import random
from urllib.parse import urlencode

import pytest

from board_arcade.ludo.game import Ludo
from board_arcade.storage.models import Table
from tests.support import junk
from tests.support.framing import register_site
from tests.support.staging import Guest, is_over, stage, stored
from tests.support.visiting import client_of, path_of

pytestmark = pytest.mark.django_db

FORM = "application/x-www-form-urlencoded"
OPTION_FIELDS = [f"option-{option.name}" for option in Ludo.options]
OTHER_FIELDS = [
    *("players", "colour", "level", "room", "another", "listed", "version", "confirmed", "step"),
    *("code", "q", "category", "page", "guest", "voucher", "site", "lang"),
    *("username", "password", "next"),
    *OPTION_FIELDS,
]


def encoded(fields):
    return urlencode(fields, errors="surrogatepass")


def multipart(fields, chance):
    parts = []
    for name, value in fields.items():
        upload = '; filename="x"' if name != "do" and chance.random() < 0.1 else ""
        parts.append(f'--b\r\nContent-Disposition: form-data; name="{name}"{upload}\r\n\r\n{value}')
    return "\r\n".join([*parts, "--b--\r\n"]).encode(errors="surrogatepass")


def post(client, path, fields, chance):
    whole = multipart(fields, chance)
    kind, body = chance.choice(
        [
            (FORM, encoded(fields)),
            (FORM, encoded(fields)),
            ("multipart/form-data; boundary=b", whole),
            # This charset turns plain bytes into lone surrogates.
            (
                "multipart/form-data; boundary=b; charset=unicode_escape",
                whole.replace(b"\0", rb"\ud800"),
            ),
            ("multipart/form-data", whole),
            (chance.choice([FORM, "application/json"]), chance.randbytes(100)),
        ]
    )
    headers = {"Accept": chance.choice(["application/json"] * 3 + ["text/html"])}
    return client.generic("POST", path, body, kind, headers=headers)


def some_fields(chance):
    names = chance.sample(OTHER_FIELDS, chance.choice([1, 3, len(OTHER_FIELDS)]))
    return {name: junk.text(chance) for name in names}


@pytest.mark.parametrize("start", [False, True], ids=["lobby", "playing"])
def test_nonsense_in_a_command_is_refused_and_changes_nothing(start):
    chance, guests = random.Random(1), [Guest("Ana"), Guest("Ben")]
    match = stage("ludo", guests, start=start)
    client = client_of(guests[0])
    for verb in [*junk.NEED_FIELDS, "join"] * 3:
        fields = {**some_fields(chance), **{name: junk.text(chance) for name in junk.FIELDS}}
        if verb in ("rename", "join"):
            fields.update(person=match.seats[0], another="on")
        response = post(client, path_of(match, "act"), {**fields, "do": verb}, chance)
        # A field that came as a file counts as empty, which some commands allow.
        if response.status_code < 400:
            assert verb in ("seed", "join", "rename")
            match = stored(match)
        assert response.status_code < 500
        assert stored(match).version == match.version


@pytest.mark.parametrize("field", OPTION_FIELDS)
def test_nonsense_in_one_option_is_refused_although_the_rest_is_right(field):
    ana = Guest()
    match, client = stage("ludo", [ana], solo=False, start=False), client_of(ana)
    right = {"do": "configure", "seats": 4, "clock": 15}

    def configure(fields):
        headers = {"Accept": "application/json"}
        return client.generic("POST", path_of(match, "act"), encoded(fields), FORM, headers=headers)

    for text in junk.TEXTS:
        refusal = configure({**right, field: text}).json()["refused"]
        assert refusal["code"] == ("impossible_options" if field == "option-board" else "malformed")
    assert stored(match).version == match.version
    assert configure(right).json()["refused"] is None
    assert stored(match).settings.clock == 15


@pytest.mark.parametrize(
    "path", ["/games/ludo/play/", "/games/ludo/first-tap/", "/host-sites/blog/enter/", "/sign-in/"]
)
def test_nonsense_in_another_form_is_no_error(path, settings):
    if path != "/sign-in/":
        # Another host has no such guard.
        settings.MIDDLEWARE = [each for each in settings.MIDDLEWARE if "Utf8Only" not in each]
    chance = random.Random(path)
    register_site()
    for _ in range(20):
        before, query = Table.objects.count(), encoded(some_fields(chance))
        status = post(client_of(), f"{path}?{query}", some_fields(chance), chance).status_code
        assert status < 500
        assert status < 400 or Table.objects.count() == before


def test_nonsense_in_a_query_or_a_header_is_no_error():
    chance = random.Random(1)
    match = stage("snakes-and-ladders", [Guest()], until=is_over)
    pages = ["/", "/join/", "/games/snakes-and-ladders/", "/embed/ludo/", "/catalog.json"]
    names = ["X-Arcade-Token", "X-Arcade-Language", "X-Forwarded-For", "Referer", "Cookie"]
    for path in [*pages, path_of(match, "replay")] * 6:
        value = junk.text(chance).encode(errors="surrogatepass").decode("latin-1")
        url = f"{path}?{encoded(some_fields(chance))}"
        assert client_of().get(url, headers={chance.choice(names): value}).status_code < 500
    assert stored(match).version == match.version
