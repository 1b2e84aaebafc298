"""The log's lines, what counts as a pair, and the length of the bots' pauses."""

import json

import pytest

from board_arcade.display.match_view import Known, News, view_for
from board_arcade.live.messages import encode
from board_arcade.matches.commands import Move, Rename
from board_arcade.matches.sight import SPECTATOR
from scripts.measure_pace import measure
from tests.support.deciding import T0, Bench, must_choose
from tests.support.following import Follower


@pytest.mark.parametrize("board", ["ludo", "parchis"])
def test_a_roll_and_its_move_share_a_line(board):
    bench = Bench("Ana", game="ludo", solo=True, board=board, quick=True).start()
    previous, shared_lines = [], 0
    while not bench.match.position.winners:
        bench.play_until(lambda match, seen=bench.match.actions: match.actions > seen)
        log = bench.view()["log"]
        rolls = sum(tally.dice for tally in bench.match.tallies)
        assert min(rolls, 4) <= len(log) <= 4

        *earlier, latest = (each.played for each in bench.match.recent)
        if not latest.faces and earlier[-1].faces:
            assert log[:-1] == previous[:-1]
            assert f" rolled {earlier[-1].faces[0]}" in log[-1]["text"] != previous[-1]["text"]
            shared_lines += 1
        elif previous:
            # A roll, or a count of 10 or 20 that no roll came before, starts a line.
            assert log[-2] == previous[-1]
        previous = log
    assert shared_lines > 20


@pytest.mark.parametrize(
    ("board", "step", "holds"),
    [
        ("ludo", 3, True),
        ("ludo", 8, False),
        ("ludo", 52, False),
        ("ludo", -1, False),
        ("parchis", 7, True),
        ("parchis", 71, False),
    ],
)
def test_two_pieces_are_bound_only_where_that_hinders_someone(board, step, holds):
    wording = Bench("Ana", game="ludo", board=board).match.setup.presenter.wording
    assert [bond.pieces for bond in wording.bonds(0, (step, 20, step, 30))] == [(0, 2)] * holds


def test_three_bots_pause_about_five_seconds_and_a_quick_game_takes_what_the_manual_says(settings):
    settings.BOARD_ARCADE = {}
    seconds, minutes = measure("ludo", quick=True)
    assert 4 <= seconds <= 6
    assert 6 <= minutes <= 7


def test_a_forced_move_is_neither_awaited_nor_offered():
    def is_forced(match):
        return len(match.position.moves) == 1

    bench = Bench("Ana", "Bo", game="ludo", seats=2).start().play_until(is_forced)
    position = bench.match.position
    view = bench.view(["Ana", "Bo"][position.turn])
    assert view["awaits"] is None
    assert view["moves"] == []


@pytest.mark.parametrize("game", ["ludo", "four", "backgammon"])
def test_offers_and_the_prompt_go_only_to_the_seat_on_turn(game):
    bench = Bench("Ana", "Bo", game=game, seats=2).start().play_until(must_choose)
    match = bench.match
    for known in (None, Known(match.version - 1, max(0, match.actions - 1))):
        ana, bo, stranger = (
            view_for(match, frozenset({x}), T0, known) for x in ("Ana", "Bo", "Cy")
        )
        assert len(ana["moves"]) > 1
        assert ana["status"] != bo["status"] == stranger["status"]
        assert not bo.get("moves")
        assert not stranger.get("moves")


@pytest.mark.parametrize("game", ["ludo", "four"])
def test_an_offer_has_the_motions_that_its_move_will_have(game):
    bench = Bench("Ana", "Bo", game=game, seats=2).start().play_until(must_choose)
    match, offers = bench.match, bench.view("Ana")["moves"]
    assert len(offers) > 1
    for offer in offers:
        bench.match = match
        bench.do("Ana", Move(match.actions, offer["action"]))
        assert offer["motions"] == bench.view()["motions"] != []


@pytest.mark.parametrize(
    "options",
    [
        {"game": "snakes", "play_on": True},
        {"game": "ludo", "walls": True, "play_on": True},
        {"game": "ludo", "quick": True, "teams": True},
        {"game": "ludo", "board": "parchis"},
        {"game": "four", "seats": 2},
        {"game": "backgammon", "seats": 2},
    ],
    ids=str,
)
def test_plays_add_up_to_the_whole_state_at_every_step_of_a_match(options):
    def sent(view):
        return json.loads(encode(view))

    bench, ana = Bench("Ana", solo=True, **options).start(), frozenset({"Ana"})
    news = News(bench.match, T0, False, None, SPECTATOR)
    follower = Follower(sent(news.view_for(ana)))
    while not bench.match.ending:
        bench.play_until(lambda match, seen=bench.match.actions: match.actions > seen)
        news = News(bench.match, T0, False, news.known, SPECTATOR)
        follower.take(sent(news.view_for(ana)))
        assert follower.state == sent(bench.view("Ana"))


def test_a_screen_gets_plays_unless_it_is_too_far_behind_or_the_revision_has_risen():
    bench = Bench("Ana", "Bo", seats=2).start().play_until(lambda match: match.actions == 30)
    match = bench.match

    def answer(behind):
        known = Known(match.version - behind, match.actions - behind)
        view = view_for(bench.match, frozenset(), T0, known)
        return view["type"], len(view.get("plays", ())), "spots" in view

    assert [answer(behind) for behind in (0, 1, 23)] == [("plays", n, False) for n in (0, 1, 23)]
    assert answer(24) == answer(-1) == ("state", 0, True)
    bench.do("Ana", Rename(bench.number("Ana"), "Eva"))
    assert answer(2) == ("state", 2, True)
