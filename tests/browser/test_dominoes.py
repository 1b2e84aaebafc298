"""Dominoes in a browser, and all that its rivals and spectators are sent."""

import json
import re
import time

from playwright.sync_api import expect

from board_arcade.dominoes.state import Play
from board_arcade.dominoes.wording import tile_name
from board_arcade.storage import reading
from tests.support.fitting import SCREENS, expect_a_fit
from tests.support.playing import (
    MOVE,
    act_as,
    button,
    centre,
    expect_table,
    keep_tapping,
    log_lines,
    play_to_the_end,
    refuse_sockets,
    replayed_download,
    sit_at,
    status,
    table_url,
)
from tests.support.staging import Guest, stage, stored

SLUG = "dominoes"
FACE_UP = ".ba-piece[data-piece^=t]:not([data-piece=token])"
# A tile's picture, its key, its notation and its name in a sentence.
TILE = re.compile(r"(?:tile-|\bt)([0-6])([0-6])\b|(?<![\w.-])([0-6])[-\N{EN DASH}]([0-6])(?![\w-])")
# Every page has the pictures of the whole set, and drawings have numbers with dashes.
ART = re.compile(r'<defs>.*?</defs>| d="[^"]*"', re.S)


def tiles_in(text):
    found = TILE.findall(ART.sub("", text).replace("\\u2013", "\N{EN DASH}"))
    return {tuple(sorted(map(int, "".join(each)), reverse=True)) for each in found}


def recorded(page):
    """Returns a reader of every frame and answer that the page gets from now on."""
    frames, answers = [], []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda x: frames.append(x)))
    page.on("requestfinished", lambda x: "/tables/" in x.url and answers.append(x))
    return lambda: [*frames, *(each.response().text() for each in answers)]


def moment_of(text):
    """How many actions a message or a page follows."""
    return max(map(int, re.findall(r'"after": ?(\d+)', text)), default=0)


def known_to(seat, states):
    """For each number of actions, the tiles that have lain in the line or in that seat's hand."""
    known, seen = [], set()
    for state in states:
        position = state.position
        seen = seen | {(max(tile), min(tile)) for tile in position.line}
        hands = (
            position.hands
            if position.ending
            else [position.hands[seat]]
            if seat is not None
            else []
        )
        seen = seen.union(*hands)
        known[state.actions :] = [seen]
    return known


def is_choosing(count, wanted=lambda match: True):
    return lambda match: (
        not match.ending
        and (match.position.turn, len(match.position.line) >= count) == (0, True)
        and isinstance(match.offered[0], Play)
        and wanted(match)
    )


def tile(page, play):
    return page.locator(".ba-piece[data-piece='t{}{}']".format(*play.tile))


def test_a_solo_game_is_dealt_with_a_tap_and_played_to_its_end(visit, server):
    page = visit(f"{server.url}/games/{SLUG}/")
    expect_table(page, stage="seeding")
    expect(page.locator(FACE_UP)).to_have_count(0)
    button(page, "Deal").click()
    expect(log_lines(page).last).to_contain_text("got the lead in the deal.")
    play_to_the_end(page)
    assert "every deal follows from the secret" in replayed_download(page)
    button(page, "Check the deal").click()
    expect(page.locator("[data-verdict]")).to_contain_text("Verified: 1 deal came")

    def with_another_hand(notes):
        return notes | {"deals": {"1": [0, notes["deals"]["1"][1][::-1]]}}

    key = page.evaluate("Object.keys(localStorage).find(key => key.includes('dice:'))")
    notes = with_another_hand(json.loads(page.evaluate("key => localStorage[key]", key)))
    page.evaluate("([key, text]) => localStorage[key] = text", [key, json.dumps(notes)])
    button(page, "Check the deal").dispatch_event("click")
    expect(page.locator("[data-verdict]")).to_contain_text("is not the one that you saw")


def test_a_deal_is_noted_though_the_socket_overtakes_its_answer(visit, server):
    page, held = visit(f"{server.url}/games/{SLUG}/"), []
    expect_table(page, stage="seeding")
    page.evaluate("""() => {
        const { send } = WebSocket.prototype;
        const dealt = new Promise(resolve => window.letSocketSpeak = resolve);
        WebSocket.prototype.send = function (text) { dealt.then(() => send.call(this, text)); };
    }""")

    def hold_the_deal(route):
        if "after" in (route.request.post_data or ""):
            held.append((route, route.fetch()))
            page.evaluate("letSocketSpeak()")
        else:
            route.continue_()

    page.route("**/tables/**", hold_the_deal)
    button(page, "Deal").click()
    keep_tapping(page)
    expect(log_lines(page).nth(2)).to_be_attached()
    route, answer = held[0]
    route.fulfill(response=answer)
    page.wait_for_function("() => Object.values(localStorage).some(x => x.includes('deals'))")


def test_a_room_is_played_to_its_end_and_nobody_is_sent_a_hidden_tile(visit, server):
    ana, bo = Guest("Ana"), Guest("Bo")
    match = stage(SLUG, [ana, bo], seats=3, start=False)
    pages = {
        seat: visit(f"{server.url}/robots.txt", x) for seat, x in [(0, ana), (1, bo), (None, None)]
    }
    # One of them polls, so that both ways are heard.
    refuse_sockets(pages[1])
    traffic = {seat: recorded(page) for seat, page in pages.items()}
    for seat, page in pages.items():
        page.goto(table_url(server, match))
        expect_table(page, connection="polling" if seat == 1 else "socket")
    button(pages[0], "Start the game").dispatch_event("click")
    play_to_the_end(*pages.values())

    states = reading.history(match.header.code)
    for seat, read in traffic.items():
        known, heard = known_to(seat, states), [(moment_of(x), tiles_in(x)) for x in read()]
        assert [tiles - known[after] for after, tiles in heard if tiles - known[after]] == []
        # The search does find tiles: each viewer was sent every one that they may know.
        assert set().union(*(tiles for _, tiles in heard)) == known[-1]
    assert "The record is consistent." in replayed_download(pages[1])

    pages[None].goto(f"{table_url(server, match)}replay/?step=1")
    expect(pages[None].locator(FACE_UP)).to_have_count(21)


def test_a_tile_takes_one_tap_unless_it_fits_both_ends(visit, server):
    def fits(count):
        def is_wanted(match):
            tiles, (left, right) = [each.tile for each in match.offered], match.position.ends
            return tiles.count(tiles[-1]) == count and left != right

        return is_wanted

    ana = Guest()
    for count in (1, 2):
        match = stage(SLUG, [ana], until=is_choosing(3, fits(count)))
        page, play = sit_at(visit, server, match, ana), match.offered[-1]
        page.mouse.click(*centre(tile(page, play)))
        if count == 2:
            expect(tile(page, play)).to_have_attribute("data-chosen", "")
            assert stored(match).actions == match.actions
            page.mouse.click(*centre(page.locator(".ba-text[data-kind=end]").last))
        expect(
            log_lines(page).filter(has_text="You played {}\N{EN DASH}{}".format(*play.tile))
        ).to_have_count(1)
        assert play in [deed.action for deed in stored(match).position.deeds]


def test_many_moves_leave_the_page_still_and_a_button_for_each_tile_in_sight(visit, server):
    ana, tops = Guest(), set()
    for wanted in (lambda match: len(match.offered) == 1, lambda match: len(match.offered) > 7):
        match = stage(SLUG, [ana], until=is_choosing(1, wanted))
        page = sit_at(visit, server, match, ana)
        page.set_viewport_size({"width": 360, "height": 640})
        tops.add(button(page, "New game").bounding_box()["y"])
        for name in {tile_name(play.tile) for play in match.offered}:
            expect(page.locator(MOVE, has_text=name).first).to_be_in_viewport(ratio=1)
    assert len(tops) == 1


def test_a_shared_device_is_passed_on_behind_a_cover(visit, server):
    ana = Guest("Ana")
    page = sit_at(visit, server, match := stage(SLUG, [ana], solo=False, start=False), ana)
    act_as(ana, server, match.header.code, do="join", name="Bo", another="on")
    act_as(ana, server, match.header.code, do="start")
    for laid in (0, 1):
        expect(status(page)).to_contain_text("Pass the device to")
        expect(page.locator(FACE_UP)).to_have_count(laid)
        page.locator(MOVE, has_text="Show my hand").dispatch_event("click")
        expect(page.locator(FACE_UP)).to_have_count(laid + 7)
        page.locator(MOVE).first.dispatch_event("click")
    keep_tapping(page)
    expect_table(page, stage="over")


def test_one_tap_too_many_does_not_uncover_the_next_hand(visit, server):
    ana = Guest("Ana")
    page = sit_at(visit, server, match := stage(SLUG, [ana], solo=False, start=False), ana)
    act_as(ana, server, match.header.code, do="join", name="Bo", another="on")
    act_as(ana, server, match.header.code, do="start")
    page.locator(MOVE, has_text="Show my hand").dispatch_event("click")
    spot = centre(page.locator(MOVE, has_text="Lead"))
    # The taps carry their own times, so the machine's speed does not matter.
    browser, began = page.context.new_cdp_session(page), time.time()

    def tap(seconds):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"x": spot[0], "y": spot[1], "button": "left", "clickCount": 1}
            browser.send(
                "Input.dispatchMouseEvent", {**event, "type": kind, "timestamp": began + seconds}
            )

    tap(0)
    expect(status(page)).to_contain_text("Pass the device to")
    covered = stored(match).version
    tap(1.5)
    page.locator(".ba-reactions button").first.dispatch_event("click")
    expect(page.locator("[data-bubble] span")).to_have_count(1)
    assert stored(match).version == covered + 1
    tap(3)
    expect(page.locator(FACE_UP)).to_have_count(8)


def test_a_long_line_is_readable_on_every_screen_and_passes_the_audit(visit, server, audit):
    ana = Guest()
    page = sit_at(visit, server, stage(SLUG, [ana], seats=4, until=is_choosing(21)), ana)
    for size in reversed(SCREENS):
        expect_a_fit(page, *size)
    boxes = [each.bounding_box() for each in page.locator(f"{FACE_UP} use").all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 21
    assert audit(page) == []
