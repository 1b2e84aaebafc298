"""Four in a Row and Backgammon against a bot, by real clicks on the board."""

from board_arcade.backgammon.state import OFF
from tests.support.staging import awaits_choice, stored

from .playing import check_dice, expect_table, play_to_the_end, sit_at


def test_a_click_in_a_column_drops_a_disc_and_the_game_can_be_finished(tab, server):
    match = sit_at(tab, server, "four-in-a-row")
    tab.find(".ba-area")
    tab.click_at("[data-board]")
    expect_table(tab, after=2)
    assert match.setup.rules.trace(stored(match).position)["columns"][3].startswith("0")
    assert play_to_the_end(tab) == ["You came 2nd."]
    tab.find(".ba-line")


def test_a_checker_is_moved_and_taken_back_and_both_dice_are_checked(tab, server):
    def is_near_the_end(match):
        return awaits_choice(match) and match.position.mine[OFF] > 8

    match = sit_at(tab, server, "backgammon", until=is_near_the_end)
    pips = tab.read("[data-score]")
    tab.click_at("[data-movable]")
    tab.click_at(".ba-target:not([data-quiet])")
    tab.wait_for("document.querySelector('[data-score]').textContent !== arguments[0]", pips)
    tab.press("Undo")
    tab.wait_for("document.querySelector('[data-score]').textContent === arguments[0]", pips)
    assert stored(match).actions == match.actions
    play_to_the_end(tab)
    assert check_dice(tab) == "Consistent"
