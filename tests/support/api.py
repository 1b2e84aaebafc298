"""A registered site's server, whose every answer is checked against openapi.json."""

import json
from datetime import UTC, datetime, timedelta
from functools import cache
from importlib.resources import files
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from django.test import Client, RequestFactory
from openapi_core import Config, OpenAPI
from openapi_core.contrib.django import DjangoOpenAPIRequest, DjangoOpenAPIResponse

from board_arcade.operations import overdue
from board_arcade.storage import reading

from .framing import Frame, act, play_out, register_site, voucher
from .hosting import each_acts, let_pass

DESCRIPTION = json.loads(files("board_arcade.hosting.api").joinpath("openapi.json").read_bytes())
SNAKES = "snakes-and-ladders"
NAMES = {"ana": "Ana Álvarez", "ben": "Ben Brook", "cy": "Cy Chen"}
TABLE = {"listing": SNAKES, "seats": [{"user": "ana"}, {"bot": "normal"}]}
# A good request to each endpoint that needs a token: its method, path and body.
CALLS = [
    ("POST", "tables/", TABLE),
    ("GET", "matches/", None),
    ("GET", "awaited/", None),
    ("GET", "user/?id=ana", None),
    ("PATCH", "user/?id=ana", {"keeps_off": True}),
    ("DELETE", "user/?id=ana", None),
]


def api_token(site, **changes):
    return voucher(site, **{"aud": "board-arcade-api", "sub": None, **changes})


def _closed(part):
    """The description without its room for later fields and endings, so that they fail a test."""
    if isinstance(part, list):
        return [*map(_closed, part)]
    if not isinstance(part, dict):
        return part
    closed = {name: _closed(value) for name, value in part.items()}
    if closed.get("additionalProperties") is True:
        del closed["additionalProperties"]
        # The schemas that extend Match have fields of their own, and close it themselves.
        if part is not DESCRIPTION["components"]["schemas"]["Match"]:
            closed["unevaluatedProperties"] = False
    if "x-extensible-enum" in closed:
        closed["enum"] = closed["x-extensible-enum"]
    return closed


@cache
def _described(address):
    """`address` is that of openapi.json, against which its server's URL is resolved."""
    config = Config(server_base_url=address, spec_validator_cls=None)
    return OpenAPI.from_dict(_closed(DESCRIPTION), config)


@cache
def _bad_method():
    """OpenAPI has no place for the answer to a method that is no operation, so this makes one."""
    operation = {"get": {"responses": {"405": {"$ref": "#/components/responses/BadMethod"}}}}
    one_path = {"servers": [{"url": "/"}], "paths": {"/": operation}}
    return OpenAPI.from_dict(_closed(DESCRIPTION) | one_path)


class Server:
    def __init__(self, key="blog", prefix="/"):
        self.site = register_site(key, f"https://{key}.example")
        self.root = f"{prefix}hosting/v1/"
        self.client = Client(enforce_csrf_checks=True)

    def call(self, method, path, body=None, *, token=None, headers=(), lenient=False):
        """Unless `lenient`, a request that succeeds must fit the description too."""
        data = b"" if body is None else body if isinstance(body, bytes) else json.dumps(body)
        headers = {"Authorization": f"Bearer {token or api_token(self.site)}", **dict(headers)}
        answer = self.client.generic(
            method, self.root + path, data, "application/json", headers=headers
        )
        self.check(answer, with_request=answer.status_code < 300 and not lenient)
        return answer

    def check(self, answer, with_request=False):
        if answer.status_code == 405:
            api, request = _bad_method(), RequestFactory().get("/")
        else:
            api = _described(f"http://testserver{self.root}openapi.json")
            request = answer.wsgi_request
        api.validate_response(DjangoOpenAPIRequest(request), DjangoOpenAPIResponse(answer))
        if with_request:
            api.validate_request(DjangoOpenAPIRequest(request))

    def ask_for_table(self, *users, **fields):
        seats = [{"user": user, "name": NAMES.get(user)} for user in users or ("ana", "ben")]
        return self.call("POST", "tables/", {"listing": SNAKES, "seats": seats, **fields})

    def open(self, *users, **fields):
        answer = self.ask_for_table(*users, **fields)
        assert answer.status_code == 201, answer.json()
        return answer.json()

    def page(self, **query):
        return self.call("GET", f"matches/?{urlencode(query)}").json()

    def user(self, method, user, body=None):
        return self.call(method, f"user/?{urlencode({'id': user})}", body)

    def export(self, user):
        return self.user("GET", user).json()

    def frame(self, user):
        return Frame(self.site, voucher(self.site, sub=user, name=NAMES.get(user)))

    def arrive(self, table, *users):
        for user in users:
            frame = self.frame(user)
            assert act(frame, code_of(table), "poll").status_code == 200
            assert act(frame, code_of(table), "seed", seed="").status_code == 200

    def play(self, *users, **fields):
        """Opens a table, and has its users play it to the end."""
        table = self.open(*users, **fields)
        self.arrive(table, *users)
        play_out(reading.load(code_of(table)))
        return table

    def resign(self, loser, winner, **fields):
        """A quicker way to a rated result."""
        table = self.open(loser, winner, rated=True, **fields)
        self.arrive(table, loser, winner)
        each_acts(code_of(table))
        assert act(self.frame(loser), code_of(table), "leave").status_code == 200
        return table

    def lapse(self, *comers, **fields):
        """Opens a table for Ana and Ben, and lets its time run out after `comers` have come."""
        table = self.open(starts_by=ahead(minutes=10), **fields)
        self.arrive(table, *comers)
        with pytest.MonkeyPatch.context() as patch:
            let_pass(patch, 11 * 60)
            assert overdue.settle() == 1
        return table


def ahead(**span):
    return (datetime.now(UTC) + timedelta(**span)).isoformat()


def code_of(table):
    return parse_qs(urlsplit(table["embed"]).query)["code"][0]


def refusal(answer):
    """Its status and message."""
    return answer.status_code, answer.json()["refused"]["message"]


def blamed(answer):
    """The field with which the message of a 400 begins."""
    assert answer.status_code == 400, answer.content
    return refusal(answer)[1].partition(": ")[0]


def column(match, field):
    return [seat[field] for seat in match["seats"]]
