"""The data folder that release 0.1 wrote opens whole, and play goes on as it would have then.

`probes/write_data.py` says how the release wrote `data/`, and `expected.json` in it.
"""

import hashlib
from pathlib import Path

import pytest

from tests.releases.probing import probe_data, read_json, without_additions

HERE = Path(__file__).parent
DATA = HERE / "data"
RELEASED = read_json(DATA / "expected.json")
GAMES = ["snakes", "ludo", "parchis"]


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    return without_additions(probe_data(HERE, tmp_path_factory.mktemp("data")), RELEASED)


@pytest.mark.parametrize("table", RELEASED["tables"])
def test_a_table_opens_and_gives_its_players_their_seats(seen, table):
    # The release called its bots by their colours.
    renamed = {"names": ["You", "Bolt"]} if table.endswith("solo") else {}
    assert seen["tables"][table] == [view | renamed for view in RELEASED["tables"][table]]


@pytest.mark.parametrize("who", ["user", "guest", "framed", "vouched"])
def test_a_visitor_finds_their_tables(seen, who):
    assert seen["own tables"][who] == RELEASED["own tables"][who]


def test_a_host_site_vouches_for_the_same_user_with_both_of_its_secrets(seen):
    assert seen["sites"] == RELEASED["sites"]
    assert seen["vouched again"] == [RELEASED["own tables"]["vouched"]] * 2


def test_a_listing_keeps_its_text_cover_category_and_former_slug(seen):
    assert seen["listing"] == RELEASED["listing"]


def test_finished_matches_keep_their_results(seen):
    assert seen["results"] == RELEASED["results"]


@pytest.mark.parametrize("game", [*GAMES, "solo"])
def test_a_record_downloads_byte_for_byte_as_it_did(seen, game):
    downloaded = (DATA / f"records/{game}.json").read_bytes()
    assert seen["downloads"][f"finished {game}"] == hashlib.sha256(downloaded).hexdigest()


@pytest.mark.parametrize("game", [*GAMES, "solo"])
def test_a_downloaded_record_passes_arcade_replay(seen, game):
    assert seen["replayed"][game] == RELEASED["replayed"][game]


@pytest.mark.parametrize("game", GAMES)
def test_a_running_match_goes_on_with_the_dice_that_the_release_gave(seen, game):
    assert seen["played on"][f"running {game}"] == RELEASED["played on"][f"running {game}"]


def test_a_running_match_against_a_bot_goes_on(seen):
    assert seen["solo goes on"]


@pytest.mark.parametrize("game", GAMES)
def test_a_lobby_can_be_joined_and_started(seen, game):
    assert seen["lobbies"][f"lobby {game}"] == RELEASED["lobbies"][f"lobby {game}"]


def test_finished_matches_are_numbered_on_from_where_they_were(seen):
    assert [match["number"] for match in seen["later results"]] == [5, 6, 7]
    assert seen["later results"] == RELEASED["later results"]


def test_tidying_counts_each_match_exactly_once(seen):
    totals = {when: sum(row["started"] for row in rows) for when, rows in seen["counts"].items()}
    assert totals == {"stored": 2, "tidied": 4, "after more matches": 7, "again": 7}
    assert seen["counts"] == RELEASED["counts"]


def test_the_sites_own_routes_answer(seen):
    assert (seen["routes"], seen["health"]) == (RELEASED["routes"], RELEASED["health"])
