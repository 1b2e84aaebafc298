"""The Ludo game that `{% arcade_game %}` places in the ready-made site's example page."""

import pytest

from .playing import act, actions, expect_started, expect_table, heard

SOCKETS = "spy.sockets.filter((socket) => socket.readyState <= WebSocket.OPEN)"


@pytest.fixture
def played(tab, server):
    """A match is under way, and waits for the player after this many actions."""
    tab.visit(f"{server.url}/example/")
    expect_started(tab)
    act(tab)
    expect_table(tab, connection="socket")
    return actions(tab)


def expect_to_carry_on(tab, played):
    tab.wait_for(f"{SOCKETS}.length === 1 && {SOCKETS}[0].readyState === WebSocket.OPEN")
    expect_table(tab, after=played, connection="socket")
    act(tab)


def test_it_plays_in_place_and_tells_its_page(tab, server, played):
    act(tab)
    assert tab.driver.current_url == f"{server.url}/example/"
    assert heard(tab, "started")["listing"] == "ludo"


def test_a_match_carries_on_after_leaving_and_coming_back(tab, played):
    tab.click("a", "Board Arcade")
    tab.wait_for("location.pathname === '/' && document.readyState === 'complete'")
    tab.driver.back()
    expect_to_carry_on(tab, played)


def test_a_removed_game_lets_go_and_carries_on_when_it_is_put_back(tab, played):
    tab.run("""
        window.game = document.querySelector(".ba-inline");
        game.replaceWith(window.gap = document.createElement("div"));
    """)
    tab.wait_for(f"!{SOCKETS}.length && spy.locks.every((lock) => lock.released)")
    tab.run("gap.replaceWith(game)")
    expect_to_carry_on(tab, played)
