"""Five Dice at a table: keeping dice, the sheet, one seat and the review's page."""

import pytest

from board_arcade.display.seats import dice_shown
from board_arcade.matches import commands
from board_arcade.matches.state import Ending
from board_arcade.models import Table
from board_arcade.results import finished_matches
from tests.support.deciding import Bench
from tests.support.reviewing import reviewed, words_of
from tests.support.staging import Guest, is_over, stage
from tests.support.visiting import Page, client_of, path_of, press


def thrown():
    bench = Bench("ana", "bo", game="fivedice", seats=2).start()
    bench.roll("ana")
    return bench


def test_keeping_throws_the_rest_in_the_same_command_and_the_tray_has_both():
    bench = thrown()
    kept = bench.match.position.dice[:2]
    move = commands.Move(1, "keep {} {}".format(*kept))
    assert bench.do("ana", move) == ["move", "roll"]
    tray = dice_shown(bench.match, bench.view("bo"))
    assert [die["face"] for die in tray if die.get("is_kept")] == list(kept)
    assert tuple(sorted(die["face"] for die in tray)) == bench.match.position.dice
    assert bench.refusal("ana", move) == "stale"


def test_each_way_to_keep_is_offered_without_a_button_and_each_box_on_the_sheet():
    bench = thrown()
    moves = bench.view("ana")["moves"]
    keeps, boxes = moves[12:], moves[:12]
    assert keeps[0] == {"action": "keep", "keeps": []}
    assert len(moves) == len(bench.match.offered)
    assert all(box["board_only"] and box["target"] for box in boxes)
    would_score = [text.words for text in bench.view("bo")["lettering"].values()]
    assert would_score == [box["label"].split()[1] for box in boxes]


def test_a_bot_that_plays_a_turn_whose_time_ran_out_plays_all_of_it():
    bench = thrown()
    for at in range(31, 50):
        if bench.match.position.turn == 0:
            bench.tick(at, "ana", "bo")
    assert "keep" in str(bench.log)
    assert (bench.match.position.turn, bench.person("ana").timeouts) == (1, 1)


@pytest.mark.django_db
def test_one_seat_is_played_to_a_score_without_scripts(client):
    page, has_kept = client.post("/games/five-dice/play/", {"players": 1}, follow=True), False
    while not finished_matches():
        keeps = [x for x in Page(page).buttons if x[1].get("action", "").startswith("keep ")]
        if keeps and not has_kept:
            page, has_kept = client.post(*keeps[0], follow=True), True
        else:
            page = press(client, page, "move", "roll", "continue")
    (result,) = finished_matches()
    assert has_kept
    assert (result.ending, result.seats[0].won) == (Ending.DRAWN, False)
    assert f"The final score is {result.seats[0].score}." in page.text
    assert "draw" not in words_of(page)


@pytest.mark.django_db
def test_a_room_has_a_seat_for_a_friend_even_if_one_seat_was_chosen(client):
    page = client.post("/games/five-dice/play/", {"players": 1, "room": ""}, follow=True)
    assert Table.objects.get().seats == 2
    assert page.context["table"]["room"]["seat_counts"] == [2, 3, 4, 5, 6]


@pytest.mark.django_db
@pytest.mark.parametrize("seats", [1, 2])
def test_the_review_is_in_points_of_the_score(seats):
    ana = Guest("Ana")
    match = stage("five-dice", [ana], seats=seats, until=is_over)
    page = reviewed(client_of(ana), match)
    review, words = page.context["review"], words_of(page)
    luck, cost = (float(review[x].figure.replace("\N{MINUS SIGN}", "-")) for x in ("luck", "cost"))
    assert 166.955 + luck + cost == pytest.approx(match.result.scores[0], abs=0.11)
    assert "Expected final score" in words
    assert "chance" not in words.lower()
    assert "%" not in words
    assert client_of(ana).get(path_of(match, "replay")).status_code == 200
