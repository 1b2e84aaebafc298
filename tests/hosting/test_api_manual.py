"""The examples of docs/site-owners/http-api.md, as they are printed."""

import json
import re

import pytest

from tests.support.api import DESCRIPTION, Server
from tests.support.manual import defined_in, manual

pytestmark = pytest.mark.django_db

PAGE = "site-owners/http-api.md"
# These are different for every table.
VARYING = ("due_at", "match", "url", "embed")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", manual(PAGE), re.S)


def test_each_request_works_with_the_printed_token():
    blog, answers = Server(), []
    headers = defined_in(PAGE, "api_headers.py")["api_headers"](blog.site.secret)
    for request in blocks("http"):
        head, _, body = request.partition("\n\n")
        method, path = head.split()[:2]
        answer = blog.call(method, path.removeprefix(blog.root), body.encode(), headers=headers)
        answers.append(answer)
    assert [answer.status_code for answer in answers] == [201, 200, 200, 200, 204, 204]
    table = json.loads(blocks("json")[0])
    assert answers[0].json() | {name: table[name] for name in VARYING} == table


def test_the_other_printed_answers_are_real():
    blog = Server()
    _, page, export, error = map(json.loads, blocks("json"))
    assert blog.export(42) == export
    assert blog.ask_for_table(42, 42).json() == error
    blog.resign("ben", "ana")
    answer = blog.call("GET", "matches/")
    ben, ana = answer.json()["matches"][0]["seats"]
    for real, printed in zip([ana, ben], page["matches"][0]["seats"], strict=True):
        assert all(real[name] == printed[name] for name in ("bot", "won", "place", "quit"))
    answer.content = json.dumps(page)
    blog.check(answer)


def test_it_lists_every_error():
    codes = re.findall(r'"code": {"const": "(\w+)"}', json.dumps(DESCRIPTION))
    assert sorted(re.findall(r"^\| \d{3} \| `(\w+)`", manual(PAGE), re.M)) == sorted(codes)
