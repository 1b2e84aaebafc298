"""Each game against bots, by real clicks."""

import pytest

from tests.support.staging import (
    after_next_roll,
    awaits_choice,
    awaits_roll,
    by_button,
    is_one_turn_from_winning,
    stored,
)

from .playing import (
    MOVE,
    ROLL,
    act,
    check_dice,
    expect_started,
    expect_table,
    play_to_the_end,
    sit_at,
)

GAMES = ["snakes-and-ladders", "ludo", "parchis"]
both_crosses = pytest.mark.parametrize("slug", GAMES[1:])


def expect_moved(tab, match, move):
    """The server has played just this move, and the page shows it."""
    expect_table(tab, after=match.actions + 1)
    wanted, _ = match.setup.rules.play_move(match.position, move)
    assert stored(match).position == wanted


@pytest.mark.parametrize("slug", GAMES)
def test_the_first_roll_on_a_games_page_opens_a_match_over_a_socket(tab, server, slug):
    tab.visit(f"{server.url}/games/{slug}/")
    expect_started(tab)
    act(tab)
    expect_table(tab, stage="playing", connection="socket")


@both_crosses
def test_a_roll_offers_moves_and_a_button_plays_one(tab, server, times, slug):
    times(BOT_DELAY=3600)
    match = sit_at(
        tab, server, slug, until=lambda m: awaits_roll(m) and after_next_roll(m).moves[1:]
    )
    tab.click(ROLL)
    tab.find(MOVE)
    match = stored(match)
    tab.click(f"{MOVE}:last-of-type")
    expect_moved(tab, match, by_button(match)[-1])


@both_crosses
def test_a_click_on_the_board_moves_that_piece(tab, server, times, slug):
    times(BOT_DELAY=3600)
    match = sit_at(tab, server, slug, until=awaits_choice)
    move = match.position.moves[-1]
    tab.click_at(f".ba-piece[data-seat='0'][data-piece='{move.piece}']")
    expect_moved(tab, match, move)


@pytest.mark.parametrize("slug", GAMES)
def test_the_last_turn_leads_to_the_end_screen_and_the_dice_check(tab, server, slug):
    options = {} if slug == "snakes-and-ladders" else {"quick": True}
    sit_at(tab, server, slug, until=is_one_turn_from_winning, **options)
    act(tab)
    assert play_to_the_end(tab) == ["You win!"]
    # This browser gave no seed to a staged match.
    assert check_dice(tab) == "Consistent"


def test_a_whole_game_from_play_now_to_verified_dice(tab, server):
    tab.visit(f"{server.url}/games/snakes-and-ladders/")
    tab.click("summary", "Options")
    tab.click("label", "2")
    tab.press("Play now")
    tab.wait_for("document.querySelectorAll('.ba-piece').length === 2")
    expect_started(tab)
    act(tab)
    (result,) = play_to_the_end(tab)
    assert result in ("You win!", "You came 2nd.")
    assert check_dice(tab) == "Verified"
    tab.press("Play again")
    expect_table(tab, after=0)
