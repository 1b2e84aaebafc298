"""The data folder that release 0.2 wrote opens whole, and its unfinished tables can be played out.

`probes/write_data.py` says how the release wrote `data/`, and `expected.json` in it. Of what
happens after the upgrade, only what follows from the dice and the moves is compared with that file.
"""

from pathlib import Path

import pytest

from tests.releases.probing import probe_data, read_json, without_additions

HERE = Path(__file__).parent
RELEASED = read_json(HERE / "data/expected.json")
FINISHED, UNFINISHED = list(RELEASED["results"]), list(RELEASED["played on"])
RATED = [name for name in UNFINISHED if RELEASED["afterwards"]["results"][name]["rated"]]
# Their dice are settled, and no bot has a choice to make.
FORESEEABLE = [name for name in UNFINISHED if name.startswith(("running", "rated", "series"))]
HOUR = 60 * 60


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    return probe_data(HERE, tmp_path_factory.mktemp("data"))


def assert_as_released(seen, *keys):
    released = RELEASED
    for key in keys:
        seen, released = seen[key], released[key]
    assert without_additions(seen, released) == released


def assert_played_out(seen, table):
    result, played = seen["afterwards"]["results"][table], seen["played on"][table]
    assert result["ending"] in ("won", "drawn")
    assert not any(seat["quit"] for seat in result["seats"])
    assert played["actions"] > RELEASED["tables"][table]["actions"]
    assert "The record is consistent." in played["replayed"]


def with_leavers_named(shown, table):
    """The release named someone who had left on their result alone, and elsewhere gave a colour."""
    seats = RELEASED["results"].get(table, {}).get("seats", ())
    leavers = {seat["seat"]: seat["name"] for seat in seats if seat["quit"] and seat["is_bot"]}
    return {**shown, "names": [leavers.get(n) or name for n, name in enumerate(shown["names"])]}


def outcomes(seen, table):
    seats = seen["results"][table]["seats"]
    return [(seat["entrant"], seat["won"], seat["place"], seat["quit"]) for seat in seats]


@pytest.mark.parametrize("table", RELEASED["tables"])
def test_a_table_stands_where_it_was_left(seen, table):
    released = with_leavers_named(RELEASED["tables"][table], table)
    if table == "run of bots":
        # The release called its bots by their colours.
        released["names"] = ["You", "Bolt", "Cog", "Dash"]
    assert without_additions(seen["tables"][table], released) == released


def test_the_same_matches_are_finished_in_the_same_order(seen):
    assert list(seen["results"]) == FINISHED


@pytest.mark.parametrize("table", FINISHED)
def test_a_finished_match_keeps_its_result_and_record(seen, table):
    file = table.replace(" ", "-")
    downloaded = read_json(HERE / f"data/records/{file}.json")
    assert_as_released(seen, "results", table)
    assert seen["records"][table] == with_leavers_named(downloaded, table)
    assert_as_released(seen, "replayed", file)


def test_places_stay_as_the_rules_of_their_day_gave_them(seen):
    assert outcomes(seen, "winner was away") == [("ben", True, 2, True), ("ana", False, 1, False)]
    assert outcomes(seen, "resigned") == [("cat", False, 2, True), ("ben", True, 1, False)]
    assert outcomes(seen, "seat given away") == [("ana", False, 1, False), ("ben", True, 2, True)]


def test_leaderboards_keep_their_ratings_and_weekly_wins(seen):
    assert [row["played"] for row in seen["leaderboard"]] == [7, 5, 8]
    assert_as_released(seen, "leaderboard")
    assert_as_released(seen, "leaderboards")


@pytest.mark.parametrize("user", RELEASED["exports"])
def test_a_user_keeps_their_history_and_export(seen, user):
    assert_as_released(seen, "histories", user)
    assert_as_released(seen, "exports", user)


@pytest.mark.parametrize("path", RELEASED["api"])
def test_a_host_site_reads_the_same_over_http(seen, path):
    assert_as_released(seen, "api", path)


def test_a_frame_that_stayed_open_still_knows_its_user(seen):
    assert seen["old token"] == 200


def test_a_listing_keeps_its_own_board_and_cover(seen):
    assert_as_released(seen, "own board")


def test_a_series_keeps_its_score_and_counts_on(seen):
    assert (seen["series"], seen["afterwards"]["series"]) == ([1, 0], [1, 1])


@pytest.mark.parametrize("table", UNFINISHED)
def test_an_unfinished_table_is_played_to_its_end(seen, table):
    assert_played_out(seen, table)


@pytest.mark.parametrize("table", FORESEEABLE)
def test_a_running_match_ends_as_it_would_have(seen, table):
    assert_as_released(seen, "played on", table)
    assert_as_released(seen, "afterwards", "results", table, "seats")


def test_finished_matches_are_numbered_on_from_where_they_were(seen):
    numbers = [result["number"] for result in seen["afterwards"]["results"].values()]
    assert numbers == list(range(len(FINISHED) + 1, len(RELEASED["tables"]) + 1))


@pytest.mark.parametrize("table", RATED)
def test_a_rated_table_is_still_rated(seen, table):
    seats = seen["afterwards"]["results"][table]["seats"]
    changes = seen["afterwards"]["rating changes"][table]
    directions = {who: (change > 0) - (change < 0) for who, change in changes.items()}
    assert directions == {seat["entrant"]: 1 if seat["won"] else -1 for seat in seats}


def test_rated_matches_are_counted_on_from_where_they_were(seen):
    assert_as_released(seen, "afterwards", "rated matches")


def test_a_run_of_bots_is_shown_and_goes_on_before_its_plays_were_due(tmp_path):
    table = "run of bots"
    seen = probe_data(HERE, tmp_path, 0, table)
    assert seen["tables"][table]["actions"] == RELEASED["tables"][table]["actions"]
    assert_played_out(seen, table)


def test_the_page_of_a_finished_match_announces_whom_it_did(seen):
    for table in FINISHED:
        result = RELEASED["results"][table]
        first = [x["place"] == 1 if result["rated"] else x["won"] for x in result["seats"]]
        named = [name in seen["headlines"][table] for name in seen["tables"][table]["names"]]
        assert result["ending"] != "won" or named == first, table


def test_nobody_forfeits_for_time_that_passed_before_the_upgrade(tmp_path):
    tables = ("rated with one away", "rated with both present", "reserved for a minute")
    seen = probe_data(HERE, tmp_path, 72 * HOUR, *tables)
    for table in tables:
        assert_played_out(seen, table)


def test_hours_later_the_results_stand_and_a_reservation_holds(tmp_path):
    seen = probe_data(HERE, tmp_path, 3 * HOUR, "reserved for a day")
    assert_as_released(seen, "results")
    assert_as_released(seen, "leaderboards")
    assert_played_out(seen, "reserved for a day")
