"""openapi.json is valid, complete, and strict enough for the other tests to fail against."""

import json

import pytest
from openapi_core import Config, OpenAPI
from openapi_core.contrib.django import DjangoOpenAPIRequest, DjangoOpenAPIResponse
from openapi_core.exceptions import OpenAPIError
from openapi_spec_validator import OpenAPIV31SpecValidator, validate

from board_arcade.matches.state import Ending
from tests.support.api import CALLS, DESCRIPTION, Server, refusal
from tests.support.routes import templates

pytestmark = pytest.mark.django_db

METHODS = {
    path: [name.upper() for name in item if name != "parameters"]
    for path, item in DESCRIPTION["paths"].items()
}


def test_it_is_valid_and_served_to_anyone():
    answer = Server().call("GET", "openapi.json", headers={"Authorization": ""})
    validate(answer.json(), cls=OpenAPIV31SpecValidator)
    assert answer.json() == DESCRIPTION
    assert answer["Access-Control-Allow-Origin"] == "*"


def test_it_has_every_route_and_every_ending():
    routes = {each for each in templates() if each.startswith("/hosting/")}
    assert routes == {f"/hosting/v1{path}" for path in METHODS}
    assert DESCRIPTION["components"]["schemas"]["Ending"]["x-extensible-enum"] == ["", *Ending]


@pytest.mark.parametrize("path", ["/tables/", "/matches/", "/user/"])
def test_a_path_takes_only_the_methods_described(path):
    answer, allowed = Server().call("PUT", path[1:]), ", ".join(METHODS[path])
    assert refusal(answer) == (405, f"Use {allowed}.")
    assert answer["Allow"] == allowed


def test_the_calls_that_other_tests_go_through_are_all_that_need_a_token():
    called = {(method, "/" + path.partition("?")[0]) for method, path, _ in CALLS}
    described = {(method, path) for path, methods in METHODS.items() for method in methods}
    assert described - called == {("GET", "/openapi.json")}


def objects_in(data):
    if isinstance(data, dict):
        yield data
        data = [value for name, value in data.items() if name != "options"]
    for item in data if isinstance(data, list) else ():
        yield from objects_in(item)


def test_an_answer_does_not_fit_once_any_field_is_added_dropped_or_retyped():
    blog = Server()
    blog.lapse("ana")
    answers = [blog.ask_for_table(), blog.call("GET", "matches/"), blog.call("GET", "user/")]
    blog.resign("ben", "cy")
    for answer in [*answers, blog.user("GET", "cy")]:
        data = answer.json()
        for found in {tuple(each): each for each in objects_in(data)}.values():
            spoilt = [{**found, "extra": 1}, *({**found, name: [None]} for name in found)]
            spoilt += [{n: v for n, v in found.items() if n != x} for x in found.keys() - {"seed"}]
            sound = dict(found)
            for fields in [*spoilt, sound]:
                found.clear()
                found.update(fields)
                answer.content = json.dumps(data)
                assert fits(blog, answer) == (fields is sound), fields


def test_a_client_that_goes_by_the_published_file_takes_new_fields_and_endings():
    blog = Server()
    blog.resign("ben", "cy")
    published = OpenAPI.from_dict(
        DESCRIPTION, Config(server_base_url=f"http://testserver{blog.root}")
    )
    answers = [blog.ask_for_table(), blog.call("GET", "matches/"), blog.call("GET", "user/")]
    for answer in [*answers, blog.user("GET", "cy")]:
        data = answer.json()
        for found in [*objects_in(data)]:
            found.update(extra=1, ending="new")
        answer.content = json.dumps(data)
        request = DjangoOpenAPIRequest(answer.wsgi_request)
        published.validate_response(request, DjangoOpenAPIResponse(answer))
        assert not fits(blog, answer)


def test_an_answer_does_not_fit_with_another_status_or_without_its_header():
    blog = Server()
    opened, refused = blog.ask_for_table(), blog.call("GET", "matches/", token="x")
    opened.status_code = 202
    del refused["WWW-Authenticate"]
    assert not fits(blog, opened)
    assert not fits(blog, refused)


def fits(server, answer):
    try:
        server.check(answer)
    except OpenAPIError:
        return False
    return True
