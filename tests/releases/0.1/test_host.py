"""A site that was written from the manual of release 0.1 keeps running.

`host/` has that manual's code blocks exactly as they were printed, in a new Django project. Its
`relay` and `scores` apps use what the manual described without printing.
"""

import re
from datetime import datetime
from pathlib import Path

import pytest

from tests.releases.probing import probe_host, read_json, unkept_checks, without_additions

HERE = Path(__file__).parent
PUBLIC = read_json(HERE / "public.json")
BOT = {"seat": 1, "name": "", "is_bot": True, "user": None, "site": "", "site_user": ""}
PLAYERS = {
    "sprint": {"name": "García", "user": "ana", "site": "", "site_user": ""},
    "relay": {"name": "Dev", "user": None, "site": "blog", "site_user": "42"},
}
OPTIONS = {"sprint": {}, "relay": {"rain": True, "track": "grass"}}


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    return probe_host(HERE, tmp_path_factory.mktemp("release"))


def test_check_finds_nothing(seen):
    assert "no issues (0 silenced)" in seen["check"]


@pytest.mark.parametrize("check", PUBLIC["Check ids"])
def test_a_check_id_keeps_its_meaning(seen, check):
    assert unkept_checks(seen, [check]) == []


def test_the_tags_render(seen):
    tags = seen["tags"]
    assert "/arcade/games/snakes-and-ladders/" in tags["home"]
    for game in (tags["home"], tags["game"]):
        assert all(part in game for part in ("<svg", "<script", "stylesheet", "Roll the dice"))
    assert 'data-ba-theme="dark"' in tags["game"]
    assert 'data-ba-theme="light"' in tags["catalog"]
    assert re.search(r'class="ba[ "]', tags["catalog"])
    assert all(f"/arcade/games/{slug}/" in tags["catalog"] for slug in PUBLIC["Built-in slugs"])
    assert "not available" in tags["unknown"]
    assert 'href="/arcade/standalone/snakes-and-ladders/"' in tags["standalone"]


def test_the_layouts_three_blocks_are_filled(seen):
    blocks = r'<title>My site: (.*?)</title>(.*)</head>.*<main id="my-site">(.*)</main>'
    title, head, content = re.search(blocks, seen["in the layout"], re.S).groups()
    assert "Ludo" in title
    assert 'rel="stylesheet"' in head
    assert "Roll the dice" in content


def test_the_host_names_its_players_and_says_who_may_play(seen):
    assert seen["sprint"]["record"]["names"][0] == "García"
    assert seen["may play"]["guest"].startswith("/accounts/login/?next=")
    assert seen["may play"]["user"] == 403
    assert seen["may play"]["staff"].startswith("/arcade/tables/")


def test_sprint_is_played_to_a_winner_through_forms(seen):
    sprint = seen["sprint"]
    assert len(sprint["record"]["winners"]) == 1
    assert "ran to 10." in sprint["last page"]
    assert sprint["last page"].count('r="21"') == 44
    assert "move either runner" in sprint["guide"]


def test_a_games_optional_parts_are_used(seen):
    assert set(seen["optional parts"]) >= {
        *("hint", "poster", "typical_minutes", "choose slow", "teams"),
        *("piece_label", "facing", "is_home", "bonds", "how_to", "offer", "prompt", "score"),
    }
    relay = seen["relay"]
    assert all(part in relay["page"] for part in ("relay/track.css", "Pass the baton.", "0 m"))
    assert re.fullmatch(r"Run to \d+\. It is the nearer runner\.", relay["hint"])
    assert relay["record"]["rules"] == 3


@pytest.mark.parametrize(("game", "number"), [("sprint", 1), ("relay", 2)])
def test_both_signals_arrive_with_every_field(seen, game, number):
    (started, finished), record = seen[game]["signals"], seen[game]["record"]
    seats = [{"seat": 0, "is_bot": False, **PLAYERS[game]}, BOT]
    assert started == {
        "id": record["dice"]["match"],
        "number": None,
        "game": game,
        "listing": game,
        "options": OPTIONS[game],
        "seats": [{**seat, "won": False} for seat in seats],
        "started_at": finished["started_at"],
        "ended_at": None,
        "ending": "",
    }
    assert finished == started | {
        "number": number,
        "seats": [{**seat, "won": seat["seat"] in record["winners"]} for seat in seats],
        "ended_at": finished["ended_at"],
        "ending": "won",
    }
    began, ended = (datetime.fromisoformat(finished[key]) for key in ("started_at", "ended_at"))
    assert began <= ended


def test_finished_matches_gives_what_the_signal_gave(seen):
    first, second = (seen[game]["signals"][1] for game in ("sprint", "relay"))
    assert seen["finished matches"] == [[first, second], [first], [second]]


@pytest.mark.parametrize("game", ["sprint", "relay"])
def test_a_signed_result_has_its_claims(seen, game):
    record = seen[game]["record"]
    user = PLAYERS[game]["site_user"] or str(seen["user id"])
    seats = [
        {"seat": 0, "name": PLAYERS[game]["name"], "bot": False, "user": user},
        {"seat": 1, "name": "", "bot": True, "user": None},
    ]
    claims = {
        "iss": "board-arcade",
        "match": record["dice"]["match"],
        "game": game,
        "listing": game,
        "options": OPTIONS[game],
        "ending": "won",
        "seats": [{**seat, "won": seat["seat"] in record["winners"]} for seat in seats],
    }
    assert without_additions(seen[game]["claims"], claims) == claims
    assert set(seen[game]["claims"]) >= set(PUBLIC["Claims of a signed result"])


def test_a_forged_result_is_refused(seen):
    assert seen["sprint"]["forged"] == "refused"


def test_url_names_and_paths_answer(seen):
    assert seen["url names"] == ["/arcade/", "/arcade/games/ludo/", "/arcade/games/ludo/guide/"]
    others = {path: answer for path, answer in seen["paths"].items() if answer != 200}
    assert others == {"embed.js": "/static/board_arcade/embed.js"}
    assert re.search(r"frame-ancestors [^;]*https://blog\.example\.com", seen["frame policy"])


def test_the_catalog_keeps_its_first_version(seen):
    assert seen["feed"]["version"] == 1
    listings = {listing["slug"]: listing for listing in seen["feed"]["listings"]}
    for slug in PUBLIC["Built-in slugs"]:
        assert set(listings[slug]) >= set(PUBLIC["Fields of a listing in the catalog"])
    assert set(listings["ludo"]["options"]) >= set(PUBLIC["Options of Ludo"])
    sprint = {
        "slug": "sprint",
        "title": "Sprint",
        "summary": "",
        "game": "sprint",
        "options": {},
        "players": [2],
        "no_new_games": False,
        "cover": "https://example.com/static/sprint/cover.svg",
        "url": "https://example.com/arcade/games/sprint/",
        "guide": "https://example.com/arcade/games/sprint/guide/",
        "embed": "https://example.com/arcade/embed/sprint/",
    }
    assert without_additions(listings["sprint"], sprint) == sprint


def test_the_commands_run_with_their_flags(seen):
    output = seen["commands"]
    assert "The record is consistent." in output["replay"]
    step = {"action": "roll 3", "turn": 1, "phase": "roll", "moves": [], "winners": []}
    trace = {
        "steps": [{**step, "pieces": [[22], [0]]}],
        "error": {"at": 1, "message": "A die shows 1 to 6."},
    }
    assert without_additions(output["trace"], trace) == trace
    assert re.search(r"Seed 2026.*50\.0%.*easy against priority: won", output["tournament"], re.S)
    assert "normal against slow: won" in output["own tournament"]
    assert "Idle tables ended: 0." in output["tidy"]
    assert output["loaddata"].startswith("Installed")


def test_the_hosts_asgi_file_serves_a_tables_socket(seen):
    assert seen["socket"] == "lobby"
