"""Firefox against WebKit. Each opens a room in turn."""

from selenium.webdriver.support.select import Select

from board_arcade.storage import reading

from .playing import ROLL, expect_table, play_to_the_end


def test_two_browsers_play_from_an_invite_to_a_finish(open_tab, browser, server):
    ana = open_tab(browser)
    bo = open_tab("webkit" if browser == "firefox" else "firefox")
    ana.visit(f"{server.url}/games/snakes-and-ladders/")
    ana.press("Friends")
    expect_table(ana, stage="lobby", connection="socket")
    invite = ana.find("input[readonly]").get_property("value")
    code = invite.split("/")[-2]

    ana.reveal("input[name=name]").send_keys("Ana")
    ana.press("Save name")

    bo.visit(invite)
    bo.find("bdi", "Ana")
    expect_table(bo, stage="lobby", connection="socket")
    bo.reveal("input[name=name]").send_keys("Bo")
    bo.press("Join")
    bo.find("button", "Leave")
    ana.find("bdi", "Bo")

    ana.click("label", "2")
    for tab in (ana, bo):
        tab.wait_for("document.querySelectorAll('li[data-seat]').length === 2")
    # Otherwise a slow machine would race the turn clock.
    Select(ana.reveal("select[name=clock]")).select_by_value("0")
    bo.wait_for("document.querySelector('select[name=clock]').value === '0'")
    ana.press("Start the game")
    for tab in (ana, bo):
        expect_table(tab, stage="playing", connection="socket")
    ana.click(ROLL)
    bo.click(ROLL)
    for tab in (ana, bo):
        expect_table(tab, after=2)

    results = play_to_the_end(ana, bo)
    (winner,) = reading.load(code).position.winners
    assert (results[winner], results[1 - winner]) == ("You win!", "You came 2nd.")
