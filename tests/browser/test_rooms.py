"""Company at a table whose game is under way."""

import pytest
from playwright.sync_api import expect

from tests.support.playing import (
    RESULT,
    ROLL,
    act_as,
    button,
    expect_table,
    film,
    keep_tapping,
    log_lines,
    piece_places,
    seat,
    settle,
    sit_at,
    status,
)
from tests.support.servers import wait_until
from tests.support.staging import (
    Guest,
    after_next_roll,
    awaits_roll,
    is_one_roll_from_winning,
    stage,
    stored,
)

SNAKES = "snakes-and-ladders"


def table_for_two(visit, server, slug, name="Ana", **options):
    guests = [Guest(name), Guest("Bo")]
    match = stage(slug, guests, **options)
    return match, *(sit_at(visit, server, match, guest) for guest in guests)


@pytest.mark.parametrize("slug", [SNAKES, "ludo"])
def test_a_watcher_is_given_a_bots_seat_and_plays_it(visit, server, slug):
    guest = Guest("Ana")
    match = stage(slug, [guest], solo=False, seats=2)
    ana, cy = sit_at(visit, server, match, guest), sit_at(visit, server, match)
    expect(status(cy)).to_have_text("It is Ana's turn.")
    expect(button(cy, "Roll the dice")).to_be_disabled()

    cy.get_by_label("Your name").fill("Cy")
    button(cy, "Ask for a seat").click()
    ana.get_by_role("button", name="Give").click()
    expect(seat(cy, 1)).to_contain_text("you")
    expect(seat(ana, 1)).to_contain_text("Cy")
    screens = film(ana)
    keep_tapping(ana)
    cy.locator(ROLL).click()
    wait_until(lambda: any(screen["die"][0] == "Cy" for screen in screens()))


def test_a_watcher_stops_waiting_without_being_warned_about_a_seat(visit, server):
    guest = Guest("Ana")
    match = stage("ludo", [guest], solo=False)
    cy = sit_at(visit, server, match)
    button(cy, "Ask for a seat").click()
    expect(button(cy, "Leave")).to_be_visible()
    settle(cy, match)
    button(cy, "Leave").click()
    expect(button(cy, "Ask for a seat")).to_be_visible()


def test_a_reaction_shows_at_its_senders_seat(visit, server):
    _, ana, bo = table_for_two(visit, server, "ludo")
    screens = film(ana)
    ana.clock.install()
    button(bo, "Well played!").click()
    expect(ana.locator("[data-announcer]")).to_contain_text("Bo: Well played!")
    assert ["", "👏", "", ""] in [screen["reactions"] for screen in screens()]
    ana.clock.fast_forward(3000)
    assert seat(ana, 1).locator("[data-bubble]").text_content() == ""


def test_leaving_asks_first_and_hands_the_seat_to_a_bot(visit, server):
    _, ana, bo = table_for_two(visit, server, SNAKES)
    button(bo, "Leave").click()
    button(bo, "Keep playing").click()
    expect(seat(bo, 1)).to_contain_text("you")

    button(bo, "Leave").click()
    button(bo, "Leave for good").click()
    expect(seat(ana, 1)).to_contain_text("bot")
    ana.locator(ROLL).click()
    expect_table(bo, after=4)
    expect(button(bo, "Ask for a seat")).to_be_visible()


def test_the_question_about_leaving_goes_when_the_game_ends(visit, server):
    ana, guest = Guest("Ana"), Guest("Bo")
    match = stage(SNAKES, [ana, guest], until=is_one_roll_from_winning)
    bo = sit_at(visit, server, match, guest)
    button(bo, "Leave").click()
    expect(bo.get_by_role("dialog")).to_be_visible()
    act_as(ana, server, match.header.code, do="roll", after=match.actions)
    expect(bo.locator(RESULT)).to_contain_text("Ana wins!")
    expect(bo.get_by_role("dialog")).to_have_count(0)


def test_a_rematch_is_an_offer_and_only_those_who_accept_go_on(visit, server):
    match, ana, bo = table_for_two(visit, server, SNAKES, seats=3, until=is_one_roll_from_winning)
    watcher = sit_at(visit, server, match)
    ana.locator(ROLL).click()
    button(bo, "Rematch").click()
    for page in (ana, bo, watcher):
        expect(page.locator(".ba-answers li")).to_have_text(["Ana deciding", "Bo accepted"])
    button(ana, "Accept the rematch").click()
    sequel = wait_until(lambda: stored(match).sequel)
    for page in (ana, bo):
        expect(page).to_have_url(f"{server.url}/tables/{sequel}/")
        expect(page.locator(".ba-seat-name")).to_have_text(["Ana", "Bo", "Cog"])
        expect(page.locator("[data-score]")).to_have_text(["0"] * 3)
        expect(page.locator("[data-series]")).to_have_text("After 1 game: Ana 1 · Bo 0 · Cog 0")
        expect(page.locator(RESULT)).to_have_count(0)
    expect(watcher.get_by_role("link", name="Go to the next game")).to_be_visible()
    expect(watcher.locator(f"{RESULT} h2")).to_have_text("Ana wins!")
    bo.locator(ROLL).click()
    expect(log_lines(ana).last).to_contain_text("Bo rolled")


def test_a_rematch_starts_by_itself_when_the_last_undecided_player_has_gone(visit, server, times):
    _, ana, bo = table_for_two(visit, server, SNAKES, seats=2, until=is_one_roll_from_winning)
    ana.locator(ROLL).click()
    button(ana, "Rematch").click()
    expect(button(bo, "No, thanks")).to_be_visible()
    result = bo.url
    times(GRACE=0.1)
    bo.goto("about:blank")
    expect(ana.locator(".ba-seat-name")).to_have_text(["Ana", "Bolt"])
    times(GRACE=3600)
    bo.goto(result)
    bo.get_by_role("link", name="Go to the next game").click()
    expect_table(bo, connection="socket")
    button(bo, "Take my seat back").click()
    expect(seat(bo, 1)).to_contain_text("you")


def test_teams_can_be_seen_during_play(visit, server):
    guest = Guest("Ana")
    page = sit_at(visit, server, stage("ludo", [guest], teams=True, until=awaits_roll), guest)
    for number, team in enumerate((1, 2, 1, 2)):
        assert seat(page, number).get_by_text(f"Team {team}").bounding_box()["width"] > 20


@pytest.mark.parametrize(
    "name", ["مريم<img src=x onerror=f>&amp;👩‍👩‍👧 Zoë", "W" * 40], ids=["awkward", "wide"]
)
def test_a_name_shows_as_typed_everywhere(visit, server, name):
    guests = [Guest(name), Guest("Bo")]
    match = stage(SNAKES, guests, until=is_one_roll_from_winning)
    lobby = stage(SNAKES, guests, start=False)
    page = sit_at(visit, server, lobby, guests[0])

    def expect_name(*selectors):
        for selector in selectors:
            expect(page.locator(selector).first).to_contain_text(name)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    expect_name(".ba-roster-name")
    expect(page.get_by_label("Your name")).to_have_value(name)

    page.goto(f"{server.url}/tables/{match.header.code}/")
    page.locator(ROLL).click()
    expect_name("[data-status]", "[data-log] li", "[data-die-owner]")
    expect_name(".ba-seat-name", ".ba-figures tbody th")
    page.get_by_role("link", name="Replay").click()
    expect(page.locator("[data-replay]")).to_have_attribute("data-after", "0")
    button(page, "Next").click()
    expect_name("[data-log] li", ".ba-seat-name")


def test_a_reload_in_mid_match_keeps_the_seat_and_the_board(visit, server):
    guests = [Guest("Ana"), Guest("Bo")]
    match = stage(
        "ludo",
        guests,
        until=lambda m: m.actions > 100 and awaits_roll(m, 1) and after_next_roll(m).moves[1:],
    )
    ana, bo = (sit_at(visit, server, match, guest) for guest in guests)
    bo.locator(ROLL).click()
    expect_table(ana, after=match.actions + 1)
    bo.reload()
    expect_table(bo, after=match.actions + 1)
    expect(seat(bo, 1)).to_contain_text("you")
    expect(status(bo)).to_have_text("Your turn. Choose a piece.")
    assert piece_places(bo) == piece_places(ana)
    assert log_lines(bo).all_inner_texts() == log_lines(ana).all_inner_texts()
