"""Sound, the tab's title, the how-to, speed, hints and the result card."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.playing import (
    MOVE,
    RESULT,
    ROLL,
    act_as,
    button,
    expect_table,
    log_lines,
    open_settings,
    play_a_round,
    settle,
    sit_at,
    status,
    table_in,
)
from tests.support.servers import wait_until
from tests.support.staging import (
    Guest,
    awaits_choice,
    awaits_roll,
    is_over,
    stage,
    stored,
)

SNAKES = "snakes-and-ladders"
COUNT_NOTES = """() => {
    window.notes = 0;
    Object.defineProperty(AudioContext.prototype, "state", { get: () => "running" });
    OscillatorNode.prototype.start = () => window.notes++;
    OscillatorNode.prototype.stop = () => {};
}"""


def start_counting_notes(page):
    play_a_round(page)
    page.evaluate(COUNT_NOTES)


def notes_in_a_round(page):
    page.evaluate("window.notes = 0")
    play_a_round(page)
    return page.evaluate("window.notes")


def open_snakes(visit, server, form="games"):
    page = visit(f"{server.url}/{form}/{SNAKES}/", service_workers="block")
    expect_table(page, after=0)
    return page


def reload(page):
    page.reload()
    expect_table(page, after=0)


@pytest.mark.parametrize("form", ["games", "standalone"])
def test_mute_is_remembered_and_a_host_overrules_it(visit, server, form):
    page = open_snakes(visit, server, form)
    start_counting_notes(page)
    assert notes_in_a_round(page) > 0
    switch = page.get_by_label("Sound")
    open_settings(page)
    switch.uncheck()
    reload(page)
    expect(switch).not_to_be_checked()
    start_counting_notes(page)
    assert notes_in_a_round(page) == 0

    page.evaluate("document.body.dataset.muted = 'false'")
    expect(open_settings(page).get_by_label("Vibration")).to_be_visible()
    expect(switch).to_be_hidden()
    assert notes_in_a_round(page) > 0
    table_in(page).evaluate("table => table.dataset.muted = 'true'")
    assert notes_in_a_round(page) == 0


def test_the_title_shows_whose_turn_it_is(visit, server):
    ana, bo = Guest("Ana"), Guest("Bo")
    match = stage(SNAKES, [ana, bo], seats=2)
    page = sit_at(visit, server, match, bo)
    plain = page.title()
    assert "Your turn" not in plain
    act_as(ana, server, match.header.code, do="roll", after=0)
    expect(page).to_have_title(f"● Your turn · {plain}")
    page.locator(ROLL).click()
    expect(page).to_have_title(plain)


def test_an_inline_game_leaves_its_hosts_title_alone(visit, server):
    page = visit(f"{server.url}/example/")
    expect_table(page, after=0)
    title = page.title()
    page.locator(ROLL).click()
    expect(log_lines(page).first).to_be_visible()
    expect(page.locator(f"{ROLL}, {MOVE}").first).to_be_visible()
    assert page.title() == title


def test_the_how_to_goes_with_a_roll_and_stays_away_once_dismissed(visit, server):
    page = open_snakes(visit, server)
    how_to = page.get_by_text("Ladders take you up")
    expect(how_to).to_be_visible()
    page.locator(ROLL).click()
    expect(how_to).to_be_hidden()
    reload(page)
    button(page, "Got it").press("Enter")
    expect(page.locator(ROLL)).to_be_focused()
    reload(page)
    expect(how_to).to_be_hidden()


def test_the_speed_is_stored_and_the_die_follows_it(visit, server):
    guest = Guest()
    match = stage(SNAKES, [guest])
    page = sit_at(visit, server, match, guest, reduced_motion="no-preference")
    open_settings(page).get_by_role("radio", name="Fast").check()
    expect(page.locator("[name=pace][value=fast][checked]")).to_be_focused()
    settle(page, match)
    assert stored(match).settings.pace == "fast"
    page.locator("[data-die]").evaluate(
        """die => die.animate = (frames, options) => {
            window.tumble = options.duration;
            return Element.prototype.animate.call(die, frames, options);
        }"""
    )
    page.evaluate("window.tumble = 0")
    page.locator(ROLL).click()
    assert wait_until(lambda: page.evaluate("window.tumble")) == pytest.approx(420 * 0.4)


def test_a_hint_gives_its_reason_and_marks_its_move(visit, server):
    guest = Guest()
    match = stage("ludo", [guest], until=awaits_choice)
    move, reason = match.header.game.hint(match.setup, match.position)
    page = sit_at(visit, server, match, guest)
    button(page, "Hint").click()
    for told in ("[data-advice]", "[data-announcer]"):
        expect(page.locator(told)).to_contain_text(reason)
    expect(page.locator(".ba-target[data-chosen]")).to_have_attribute(
        "data-action", f"move {move.origin}"
    )
    expect(page.locator(f"{MOVE}[value='move {move.origin}']")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(ROLL)).to_be_focused()
    expect(page.locator("[data-advice]")).to_be_hidden()
    expect(button(page, "Hint")).to_have_count(0)


def test_the_result_can_be_put_aside_and_brought_back(visit, server):
    guest = Guest()
    page = sit_at(visit, server, stage(SNAKES, [guest], until=is_over), guest)
    button(page, "See the board").click()
    assert page.locator(RESULT).bounding_box()["height"] < 40
    button(page, "Show the result").click()
    expect(button(page, "Play again")).to_be_visible()


def test_someone_who_watches_a_solo_match_is_not_called_you(visit, server):
    guest = Guest()
    match = stage(SNAKES, [guest], until=lambda m: m.actions and awaits_roll(m))
    player, watcher = sit_at(visit, server, match, guest), sit_at(visit, server, match)
    player.locator(ROLL).click()
    for page, name in ((player, "You"), (watcher, "Y")):
        expect_table(page, after=match.actions + 4)
        expect(log_lines(page).last).to_have_text(re.compile(rf"^\W?{name}\W? rolled"))
    expect(status(watcher)).not_to_contain_text("You")
