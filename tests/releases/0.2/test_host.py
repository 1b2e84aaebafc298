"""A site that was written from the manual of release 0.2 keeps running.

`host/` has that manual's code blocks exactly as they were printed, in a new Django project. Its
`api/` holds the requests and answers of http-api.md.
"""

import re
from pathlib import Path

import pytest

from tests.releases.probing import probe_host, read_json, unkept_checks, without_additions

HERE = Path(__file__).parent
PUBLIC = read_json(HERE / "public.json")
TABLE_URL = r"https://games\.example\.com/arcade/tables/(\w+)/"
SEAT = {
    **dict.fromkeys(["user", "place", "score", "entrant"]),
    **dict.fromkeys(["won", "is_bot", "quit"], False),
    **dict.fromkeys(["name", "site", "site_user", "bot_level"], ""),
    **dict.fromkeys(["entrant_site", "entrant_site_user"], ""),
}


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    return probe_host(HERE, tmp_path_factory.mktemp("release"))


def person(seat, user):
    return SEAT | {"seat": seat, "name": user.title(), "user": user, "entrant": user}


def bot(seat, level):
    return SEAT | {"seat": seat, "is_bot": True, "bot_level": level}


def printed(name):
    return read_json(HERE / f"host/api/{name}.json")


def assert_as_printed(found, example, *differing):
    """Ids, addresses and times differ from the manual's, so they need only be there."""
    assert all(found[key] for key in differing)
    assert without_additions(found, example) == example | {key: found[key] for key in differing}


def test_checks_are_silent_and_each_id_keeps_its_meaning(seen):
    assert "no issues (0 silenced)" in seen["check"]
    assert unkept_checks(seen, PUBLIC["Check ids"]) == []


def test_pig_and_split_pass_check_game(seen):
    assert seen["contracts"] == {"pig": [1, []], "split": None}


def test_pig_is_played_to_a_hundred(seen):
    pig = seen["pig"]
    (winner,) = pig["record"]["winners"]
    assert pig["record"]["scores"][winner] >= 100 > pig["record"]["scores"][1 - winner]
    assert "hold" in pig["record"]["actions"]
    assert "This turn: 0" in pig["first page"]
    assert "Points lost" in pig["last page"]
    assert "as often as you dare" in pig["guide"]


def test_split_is_played_on_its_board(seen):
    split = seen["split"]
    assert split["record"]["actions"][-1] == "to 9 9"
    assert split["first page"].count('r="21"') == 40
    assert "put A on 9, B on 9." in split["last page"]


@pytest.mark.parametrize(("game", "number"), [("pig", 1), ("split", 2)])
def test_the_record_the_signals_and_the_signed_result_agree(seen, game, number):
    (started, finished), record = seen[game]["signals"], seen[game]["record"]
    assert record["format"] == 2
    assert "The record is consistent." in seen[game]["replayed"]
    assert re.fullmatch(TABLE_URL, started["url"])
    assert started == {
        **{"id": record["dice"]["match"], "game": game, "listing": game, "options": {}},
        **{"number": None, "ended_at": None, "ending": "", "reference": "", "site": ""},
        **{"started_at": finished["started_at"], "url": finished["url"], "rated": False},
        "seats": [person(0, "ana"), bot(1, "normal")],
    }
    scores = record.get("scores") or [None, None]
    assert (finished["number"], finished["ending"]) == (number, "won")
    assert finished["seats"] == [
        seat | {"won": place == 1, "place": place, "score": score}
        for seat, place, score in zip(started["seats"], record["places"], scores, strict=True)
    ]
    claims = seen[game]["claims"]
    assert set(claims) >= set(PUBLIC["Claims of a signed result"])
    assert set(claims["seats"][0]) >= set(PUBLIC["Fields of a signed result's seat"])
    assert [seat["place"] for seat in claims["seats"]] == record["places"]


def test_the_cup_runs_through_a_resignation_and_no_shows(seen):
    cup = seen["cup"]
    codes = [re.fullmatch(TABLE_URL, url)[1] for url in cup["printed"]]
    assert len(set(codes)) == 4
    assert cup["open after 59 minutes"] in codes
    stayed = {
        match["reference"]: (
            match["ending"],
            {seat["entrant"]: seat["place"] for seat in match["seats"] if not seat["quit"]},
        )
        for match in cup["ended"]
    }
    assert stayed == {
        "cup/spring/4": ("won", {"ana": 1, "ben": 2}),
        "cup/spring/5": ("won", {"dan": 1}),
        "cup/spring/6": ("won", {"fay": 1}),
        "cup/spring/7": ("no_show", {}),
        "cup/spring/2": ("won", {"dan": 1, "ana": 2}),
        "cup/spring/1": ("won", {"fay": 1, "dan": 2}),
    }
    unstarted = [match["reference"] for match in cup["ended"] if not match["started_at"]]
    assert unstarted == ["cup/spring/6", "cup/spring/7"]
    assert re.findall(r"(?:Champion|Final): (\w+)", cup["page"]) == ["fay", "dan", "fay"]


def test_open_table_seats_users_and_a_bot_once_for_each_reference(seen):
    reserved, table = seen["reserved"], seen["reserved"]["table"]
    assert table["seats"] == [person(0, "ana"), bot(1, "hard"), person(2, "ben")]
    assert (table["reference"], table["ending"], table["rated"]) == ("cup-7/semi-1", "", False)
    assert table["options"]["quick"] is True
    assert reserved["again"] == table["id"]
    assert "seats" in reserved["refusal"]
    assert reserved["socket"] == "lobby"


def test_queries_give_what_the_signals_gave(seen):
    ladder = seen["ladder"]
    assert ladder["newest"] + ladder["older"] == ladder["ended"][::-1]
    assert len(ladder["newest"]) == 2
    assert ladder["after the first"] == ladder["ended"][1:4]


def test_five_rated_matches_put_both_players_on_the_leaderboard(seen):
    ladder, board = seen["ladder"], seen["ladder"]["json"]
    rows = [(row["place"], row["user"], row["name"], row["played"]) for row in ladder["rows"]]
    assert rows == [(1, "hal", "Hal", 5), (2, "gus", "Gus", 5)]
    assert ladder["rows"][0]["rating"] > ladder["rows"][1]["rating"]
    assert (ladder["ranked early"], ladder["top"]) == (False, 1)
    expected = {
        **{"version": 1, "listing": "ladder", "week": "2025-06-02"},
        "ratings": [{key: row[key] for key in row if key != "user"} for row in ladder["rows"]],
        "wins": [{"place": 1, "name": "Hal", "wins": 5}],
    }
    assert without_additions(board, expected) == expected


def test_an_export_has_a_users_matches_and_ratings_and_names_nobody_else(seen):
    ladder, export = seen["ladder"], seen["ladder"]["export"]
    assert set(export) >= set(PUBLIC["Keys of an export"])
    assert (export["version"], export["site"], export["user"]) == (1, "", str(ladder["user id"]))
    (rating,) = (each for each in export["ratings"] if each["listing"] == "ladder")
    assert (rating["rating"], rating["played"]) == (ladder["rows"][0]["rating"], 5)
    matches = [each for each in export["matches"] if each["listing"] == "ladder"]
    assert [each["match"] for each in matches] == [each["id"] for each in ladder["ended"][::-1]]
    assert matches[-1]["rating_change"] > 0
    assert "Gus" not in str(export)


def test_the_tags_render(seen):
    tags = seen["reserved"]["tags"]
    code = re.fullmatch(TABLE_URL, seen["reserved"]["table"]["url"])[1]
    for table in (tags["table"], tags["table_by_id"]):
        assert f'href="/arcade/tables/{code}/"' in table
        assert "Ana" not in table
    assert 'data-ba-theme="dark"' in tags["table_by_id"]
    assert re.search(r'data-ba-theme="light".*Hal.*Gus', tags["leaderboard"], re.S)
    assert not tags["no_leaderboard"].strip()
    assert re.search(r'<script.*<template id="ludo">.*<svg', tags["scripts"], re.S)
    assert "Roll the dice" in seen["home"]


def test_a_table_is_opened_over_http_once_for_each_reference(seen):
    (status, table), again = seen["http"]["open"], seen["http"]["again"]
    assert (status, again) == (201, [200, table])
    assert_as_printed(table, printed("open"), "match", "url", "embed")
    code = re.fullmatch(TABLE_URL, table["url"])[1]
    assert table["embed"].endswith(f"/arcade/embed/four-in-a-row/?host=blog&code={code}")


def test_a_site_pages_through_its_own_finished_matches(seen):
    http = seen["http"]
    (status, page), (example,) = http["matches"], printed("matches")["matches"]
    (match,) = page["matches"]
    assert_as_printed(match, example, "match", "number", "url", "started_at", "ended_at")
    assert (status, page["last"]) == (200, match["number"])
    assert (http["next page"][1]["matches"], http["next page"][1]["last"]) == ([], page["last"])
    assert without_additions(http["claims"]["seats"], example["seats"]) == example["seats"]
    assert (http["signal"]["id"], http["signal"]["site"]) == (match["match"], "blog")
    entrants = [(s["entrant_site"], s["entrant_site_user"]) for s in http["signal"]["seats"]]
    assert entrants == [("blog", "42"), ("blog", "57")]


def test_a_site_exports_hides_and_erases_its_user(seen):
    http, empty = seen["http"], printed("export")
    for status, export in (http["export"], http["erased"]):
        assert (status, without_additions(export, empty)) == (200, empty)
    assert http["keep off"] == http["erase"] == [204, None]
    held = http["kept off"][1]
    assert held["leaderboards"]["keeps_off"] is True
    assert [(match["name"], match["place"]) for match in held["matches"]] == [("Ana", 1)]
    seats = http["matches after erasing"][1]["matches"][0]["seats"]
    kept = [(seat["name"], seat["entrant"], seat["place"]) for seat in seats]
    assert kept == [("", None, 1), ("Ben", "57", 2)]


def test_a_refused_request_has_a_code(seen):
    status, answer = seen["http"]["twice seated"]
    assert status == 400
    assert_as_printed(answer["refused"], printed("refused")["refused"], "message")
    assert "seats[1]" in answer["refused"]["message"]
    status, answer = seen["http"]["wrong secret"]
    assert (status, answer["refused"]["code"]) == (401, "bad_token")


def test_the_new_addresses_answer(seen):
    paths = ["games/ladder/leaderboard/", "your-matches/", "your-games/"]
    assert seen["url names"] == [f"/arcade/{path}" for path in paths]
    others = {path: answer for path, answer in seen["paths"].items() if answer != 200}
    assert others == {
        "hosting/v1/tables/": 405,
        "hosting/v1/matches/": 401,
        "hosting/v1/user/": 401,
    }


def test_a_new_site_lists_every_built_in_game_with_its_options(seen):
    listings = {listing["slug"]: listing for listing in seen["feed"]["listings"]}
    built_in = [listings[slug] for slug in PUBLIC["Built-in slugs"]]
    assert {listing["game"] for listing in built_in} == set(PUBLIC["Built-in games"])
    assert {name for each in built_in for name in each["options"]} >= set(PUBLIC["House rules"])
    assert listings["pig"]["players"] == [2, 3, 4, 5, 6]
