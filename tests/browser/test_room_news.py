"""What a room's open pages show and sound as people come, and as their names change."""

import pytest
from playwright.sync_api import expect

from board_arcade.matches.commands import BlankName, Join
from board_arcade.matches.state import TableSettings
from board_arcade.storage import store
from tests.support.playing import act_as, seat, sit_at, table_in, table_url
from tests.support.servers import wait_until
from tests.support.staging import Guest, stage, stored

HIDE_AND_COUNT_NOTES = """() => {
    window.notes = 0;
    Object.defineProperty(document, "hidden", { value: true });
    Object.defineProperty(AudioContext.prototype, "state", { get: () => "running" });
    AudioContext.prototype.resume = async () => {};
    OscillatorNode.prototype.start = () => window.notes++;
    OscillatorNode.prototype.stop = () => {};
}"""
CUT_SHORT = """nodes => nodes.filter(node => {
    const text = document.createRange();
    text.selectNodeContents(node);
    return text.getBoundingClientRect().width > node.getBoundingClientRect().width + 0.1;
}).map(node => node.textContent)"""


def test_a_hidden_tab_sounds_and_changes_its_title_for_a_friend_and_for_the_start(visit, server):
    ana = Guest("Ana")
    match = stage("ludo", [ana], solo=False, start=False)
    page = sit_at(visit, server, match, ana)
    plain = page.title()
    page.evaluate(HIDE_AND_COUNT_NOTES)
    act_as(bo := Guest(), server, match.header.code, do="join")
    expect(page).to_have_title(f"● Someone joined · {plain}")
    notes = wait_until(lambda: page.evaluate("window.notes"))

    act_as(bo, server, match.header.code, do="seed", seed="")
    act_as(ana, server, match.header.code, do="start")
    expect(page).to_have_title(f"● Your turn · {plain}")
    assert page.evaluate("window.notes") > notes


def test_a_blanked_name_is_nowhere_in_another_players_page(visit, server):
    ana, rude = Guest("Ana"), Guest("Rudeword")
    match = stage("snakes-and-ladders", [rude, ana], seats=2)
    page = sit_at(visit, server, match, ana)
    act_as(rude, server, match.header.code, do="roll", after=0)
    expect(page.locator("[data-announcer]")).to_contain_text("Rudeword")
    store.run(stored(match), BlankName(match.seats[0]))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(seat(page, 0)).to_contain_text("Teal")
    assert "Rudeword" not in table_in(page).inner_html()


def test_the_longest_names_fit_the_narrowest_lobby(visit, server):
    opener, watcher = Guest("W" * 40), Guest("w" * 40)
    match = stage("ludo", [opener], solo=False, start=False, seats=2)
    match = store.run(match, Join(opener.player, "M" * 40, another=True), opener.players)
    store.run(match, Join(watcher.player, watcher.name), watcher.players)
    page = visit(table_url(server, match), opener, viewport={"width": 320, "height": 568})
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


@pytest.mark.parametrize(("slug", "level"), [("ludo", "hard"), ("snakes-and-ladders", "normal")])
def test_four_seats_fit_a_phone_in_spanish(visit, server, slug, level):
    ana = Guest()
    match = stage(slug, [ana], solo=False, table_settings=TableSettings(level=level))
    page = visit(table_url(server, match), ana, viewport={"width": 360, "height": 640}, locale="es")
    expect(seat(page, 0)).to_contain_text("tú")
    assert page.locator(".ba-seat-name, .ba-seat-note").evaluate_all(CUT_SHORT) == []
