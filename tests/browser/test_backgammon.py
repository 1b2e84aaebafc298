"""Backgammon by touch, by keyboard and without scripts."""

import re
from collections import Counter
from itertools import cycle

import pytest
from playwright.sync_api import expect

from board_arcade.backgammon import layout
from board_arcade.backgammon.moves import next_hops
from board_arcade.backgammon.notation import write
from board_arcade.backgammon.state import BAR, HOME, OFF, rearmost
from board_arcade.matches.commands import Join, Move, Roll, Seed, Start
from board_arcade.matches.decide.play import next_faces
from board_arcade.storage import reading, store
from tests.support.fitting import SCREENS, expect_a_fit
from tests.support.playing import (
    MOVE,
    RESULT,
    ROLL,
    button,
    centre,
    expect_table,
    log_lines,
    open_settings,
    piece,
    piece_places,
    play_to_the_end,
    replayed_download,
    seat,
    sit_at,
    status,
    table_url,
)
from tests.support.staging import Guest, awaits_choice, awaits_roll, is_over, stage, stored

SLUG = "backgammon"
SMALL_PHONE = {"width": 360, "height": 640}
LANDINGS = ".ba-target:not([data-quiet])"

ON_SCREEN = (
    """(layer, [x, y]) => new DOMPoint(x, y).matrixTransform(layer.getScreenCTM()).toJSON()"""
)
PLACES = """nodes => nodes.map(node => {
    const { e, f } = node.transform.baseVal.consolidate().matrix;
    return [e, f];
})"""
NEXT_KEY = f"""async () => {{
    const table = document.querySelector("[data-table]");
    for (let tries = 0; tries < 6000; tries++) {{
        if (table.dataset.stage === "over") return "over";
        const due = [...table.querySelectorAll("{MOVE}, {ROLL}")];
        if (due.length) return due.includes(document.activeElement) ? "press" : "focus is lost";
        await new Promise(resume => setTimeout(resume, 5));
    }}
    return "stuck";
}}"""


def stage_opening(guests, *faces):
    """A match whose opening throw, with White's die first, has just been made."""
    return stage(
        SLUG,
        guests,
        opening=lambda match: tuple(next_faces(match, match.offered[0])) == faces,
        until=lambda match: match.actions == 1,
    )


def touch_table(visit, server, match, guest):
    return sit_at(visit, server, match, guest, viewport=SMALL_PHONE, has_touch=True)


def tap(page, seat, *points):
    """Taps the middle of each point, which is seldom where a checker is."""
    for point in points:
        x, y, width, height = layout.area(seat, point)
        at = page.locator("[data-pieces]").evaluate(ON_SCREEN, [x + width / 2, y + height / 2])
        page.touchscreen.tap(at["x"], at["y"])


def number_on_board(page, point):
    return page.locator(".ba-gammon-numbers:visible").get_by_text(str(point), exact=True)


def landings(page, selector=LANDINGS):
    return sorted(map(tuple, page.locator(selector).evaluate_all(PLACES)))


def spent(page):
    return [die.get_attribute("data-spent") for die in page.locator("[data-die]").all()]


def drawn(match):
    pieces = match.setup.presenter.pieces(match.position)
    return {f"{each.seat}.{each.key}": [each.x, each.y] for each in pieces}


def expect_drawn(page, match):
    """The browser keeps places with less precision."""
    assert piece_places(page) == {key: pytest.approx(at) for key, at in drawn(match).items()}


def test_a_guest_plays_a_whole_game_by_keyboard_and_checks_both_dice(visit, server):
    page = visit(server.url)
    button(page.get_by_role("article", name="Backgammon"), "Play now").press("Enter")
    expect_table(page, after=0)
    expect(status(page)).to_have_text("Roll the dice to see who goes first.")
    expect(seat(page, 0)).to_contain_text("2 on 24, 5 on 13, 3 on 8, 5 on 6")
    page.locator(ROLL).press("Enter")
    expect_table(page, connection="socket")
    keys = cycle(["Space", "Enter"])
    while (step := page.evaluate(NEXT_KEY)) != "over":
        assert step == "press"
        page.keyboard.press(next(keys))

    expect(page.locator(RESULT)).to_contain_text(
        re.compile(r"(You win|Bolt wins)!\s*A .* worth \d")
    )
    expect(page.locator("[data-announcer]")).to_contain_text(status(page).inner_text())
    code = re.search(r"/tables/(\w+)/", page.get_by_text("Replay").get_attribute("href"))[1]
    plays = {match.actions: match.last_play for match in reading.history(code) if match.actions}
    throws = [played for played in plays.values() if played.faces]
    faces = Counter(die for played in throws for die in played.dice())
    button(page, "Check the dice").press("Enter")
    expect(page.locator("[data-verdict]")).to_contain_text(f"Verified: {2 * len(throws)} dice")
    wanted = [str(faces[seat, face]) for seat in (0, 1) for face in range(1, 7)]
    expect(page.locator("[data-faces] td")).to_have_text(wanted)
    assert "won" in replayed_download(page)


def test_a_room_plays_to_a_gammon(visit, server):
    def is_sure_of_a_gammon(match):
        white, red = match.position.counts
        is_nearly_off = rearmost(white) == 1 and white[1] in (3, 4)
        is_far_behind = not red[OFF] and sum(red[HOME + 1 :]) >= 4 and rearmost(red) < BAR - HOME
        return awaits_roll(match) and is_nearly_off and is_far_behind

    guests = Guest("Ana"), Guest("Bo")
    match = stage(SLUG, guests, until=is_sure_of_a_gammon)
    pages = [sit_at(visit, server, match, guest) for guest in guests]
    assert play_to_the_end(*pages) == "You win!"
    expect(pages[1].locator(RESULT)).to_contain_text(
        re.compile(r"You came 2nd\.\s*\W*Ana\W* wins!")
    )
    for page in pages:
        expect(page.locator(RESULT)).to_contain_text("A gammon, worth 2 points.")
    expect(pages[1].get_by_role("row", name="Ana").get_by_role("cell").first).to_have_text("2")
    assert "Ana" in replayed_download(pages[1])


def test_steps_are_tapped_and_taken_back_unseen_until_the_turn_is_confirmed(visit, server):
    ana, bo = Guest("Ana"), Guest("Bo")
    match = stage_opening([ana, bo], 3, 6)
    page, rival = touch_table(visit, server, match, bo), sit_at(visit, server, match, ana)
    expect(page.locator("[data-movable]")).to_have_count(4)
    assert landings(page) == []

    tap(page, 1, 13)
    assert landings(page) == sorted(layout.spot(1, point, 1) for point in (10, 7, 4))
    tap(page, 1, 10)
    expect(status(page)).to_have_text("Left to play: 6.")
    expect(piece(page, 1, "10.1")).to_be_visible()
    expect(seat(page, 1).locator("[data-score]")).to_have_text("164 pips")
    assert spent(page) == ["all", None]
    button(page, "Undo").tap()
    expect(status(page)).to_have_text("Your turn. Play 6 and 3.")
    assert spent(page) == [None, None]
    expect_drawn(page, match)

    # A second tap on a checker plays its higher die.
    tap(page, 1, 24, 24, 8, 5)
    expect(status(page)).to_have_text("Confirm your turn, or undo.")
    assert stored(match).actions == match.actions
    expect_drawn(rival, match)
    button(page, "Confirm").tap()
    expect(log_lines(rival).first).to_contain_text("moved 1 to 7, 17 to 20.")
    expect(log_lines(page).first).to_contain_text("moved 24 to 18, 8 to 5.")
    assert spent(page) == [None, None]
    expect(status(rival)).to_have_text("Your turn. Roll the dice.")
    expect_table(page, after=match.actions + 1)
    for screen in (page, rival):
        expect_drawn(screen, stored(match))


def test_each_seat_has_its_home_board_at_the_bottom_right_and_its_own_numbers(visit, server):
    guests = Guest("Ana"), Guest("Bo")
    match = stage(SLUG, guests)
    for own, guest in enumerate(guests):
        page = sit_at(visit, server, match, guest)
        bar, middle = centre(page.locator("[data-board]"))
        for point, is_near in [(6, True), (24, False)]:
            checker = centre(piece(page, own, f"{point}.1"))
            number = centre(number_on_board(page, point))
            assert number[0] == pytest.approx(checker[0], abs=2)
            assert checker[0] > bar
            assert (checker[1] > middle, number[1] > middle) == (is_near, is_near)


def test_home_moves_to_the_left_and_stays_there_for_taps_and_the_replay(visit, server):
    def expect_home_on_the_left():
        bar, middle = centre(page.locator("[data-board]"))
        x, y = centre(piece(page, 1, "6.1"))
        assert (x < bar, y > middle) == (True, True)
        number = number_on_board(page, 6)
        assert centre(number)[0] == pytest.approx(x, abs=2)
        assert number.evaluate("text => text.getScreenCTM().a") > 0, "It is mirrored."

    guests = Guest("Ana"), Guest("Bo")
    page = touch_table(visit, server, stage_opening(guests, 3, 6), guests[1])
    page.locator("[data-settings] > summary").tap()
    open_settings(page).get_by_label("Home on the left").check()
    expect_home_on_the_left()
    page.reload()
    expect_table(page, connection="socket")
    expect(page.get_by_label("Home on the left")).to_be_checked()
    expect_home_on_the_left()
    tap(page, 1, 13, 10)
    expect(status(page)).to_have_text("Left to play: 6.")

    page.goto(f"{table_url(server, stage(SLUG, guests, until=is_over))}replay/")
    expect(page.locator("[data-replay]")).to_have_attribute("data-after", "0")
    expect_home_on_the_left()


@pytest.mark.parametrize("scripts", [True, False])
def test_two_on_one_device_each_get_their_own_numbers(visit, server, scripts):
    guest = Guest("Ana")
    match = stage(SLUG, [guest], solo=False, start=False)
    for command in (Join(guest.player, "Bo", another=True), Start(), Seed("")):
        match = store.run(match, command, guest.players)
    for turn in (0, 1):
        while (match := stored(match)).position.turn != turn:
            after, is_move = match.actions, match.position.dice
            store.run(
                match,
                Move(after, write(match.offered[0])) if is_move else Roll(after),
                guest.players,
            )
        page = visit(table_url(server, match), guest, java_script_enabled=scripts)
        if scripts:
            expect_table(page, connection="socket")
        assert centre(number_on_board(page, 6)) == pytest.approx(
            centre(piece(page, turn, "6.1")), abs=30
        )


def test_a_step_keeps_the_focus_while_it_can_be_repeated(visit, server):
    def until(match):
        white, red = match.position.counts
        is_open = white[13] > 2 and not (white[BAR] or red[BAR - 11])
        return is_open and awaits_choice(match) and match.position.dice == (2, 2, 2, 2)

    guest = Guest()
    page = sit_at(visit, server, stage(SLUG, [guest], until=until), guest)
    button(page, "13 to 11").press("Enter")
    expect(status(page)).to_have_text("Left to play: 2, 2, 2.")
    expect(button(page, "13 to 11")).to_be_focused()


def test_a_double_is_four_steps(visit, server):
    def until(match):
        white, red = match.position.counts
        is_open = white[13] > 1 and not (white[BAR] or red[BAR - 11] or red[BAR - 9])
        return is_open and awaits_choice(match) and match.position.dice == (2, 2, 2, 2)

    guests = Guest("Ana"), Guest("Bo")
    match = stage(SLUG, guests, until=until)
    page = touch_table(visit, server, match, guests[0])
    for points, left in [((13, 11), "2, 2, 2"), ((13, 11), "2, 2"), ((11, 9), "2")]:
        tap(page, 0, *points)
        expect(status(page)).to_have_text(f"Left to play: {left}.")
        expect(button(page, "11 to 9")).to_be_visible()
    assert spent(page) == ["all", "half"]
    tap(page, 0, 11, 9)
    button(page, "Confirm").tap()
    expect(log_lines(page).first).to_contain_text("double 2: 13 to 11 twice, 11 to 9 twice.")


@pytest.mark.parametrize("kind", ["enters", "bears off"])
def test_the_bar_and_the_tray_can_be_tapped(visit, server, kind):
    def hop_in(position):
        hops = next_hops(position)
        if kind == "enters":
            return next((hop for hop in hops if hop.origin == BAR and hop.hits), None)
        return next((hop for hop in hops if hop.target == OFF), None)

    guest = Guest()
    match = stage(SLUG, [guest], until=lambda m: awaits_choice(m) and hop_in(m.position))
    page, hop = touch_table(visit, server, match, guest), hop_in(match.position)
    tap(page, 0, hop.origin, hop.target)
    owner, place = (1, BAR) if hop.hits else (0, OFF)
    height = match.position.counts[owner][place] + 1
    expect(piece(page, owner, layout.key(place, height))).to_be_visible()


def test_a_forced_turn_plays_itself(visit, server):
    def after_the_throw(match):
        faces = tuple(next_faces(match, match.offered[0]))
        return match.setup.rules.roll(match.position, faces)[0]

    def will_be_forced(match):
        thrown = awaits_roll(match) and after_the_throw(match)
        return thrown and thrown.dice and len(match.setup.rules.actions(thrown)) == 1

    guests = Guest("Ana"), Guest("Bo")
    match = stage(SLUG, guests, until=will_be_forced)
    page = sit_at(visit, server, match, guests[0])
    page.locator(ROLL).click()
    expect_table(page, after=match.actions + 2)
    assert stored(match).last_play.action == match.setup.rules.actions(after_the_throw(match))[0]
    expect_drawn(page, stored(match))


def test_a_step_with_the_focus_shows_its_landing(visit, server):
    guest = Guest()
    page = sit_at(visit, server, stage_opening([guest], 6, 3), guest)
    button(page, "24 to 18").press("ArrowDown")
    expect(button(page, "24 to 21")).to_be_focused()
    expect(page.locator(".ba-target[data-chosen]")).to_be_visible()
    assert landings(page, ".ba-target[data-chosen]") == [layout.spot(0, 21, 1)]


def test_the_hint_is_explained_and_can_be_played(visit, server, times):
    times(BOT_DELAY=3600)
    guest = Guest()
    match = stage_opening([guest], 3, 1)
    page = sit_at(visit, server, match, guest)
    button(page, "Hint").click()
    advice = page.locator("[data-advice]")
    expect(advice).to_contain_text("8 to 5; 6 to 5. It closes a point in your home board")
    button(page, "Play the hint").click()
    expect(piece(page, 0, "5.2")).to_be_visible()
    assert stored(match).position.counts[0][5] == 2


def test_without_scripts_each_whole_turn_is_a_button(visit, server, times):
    def press(control):
        with page.expect_navigation():
            control.press("Enter")

    times(BOT_DELAY=3600)
    guest = Guest()
    match = stage_opening([guest], 3, 1)
    page = visit(table_url(server, match), guest, java_script_enabled=False)
    press(page.get_by_role("link", name="Show my moves"))
    expect(page.locator(MOVE)).to_have_count(16)
    press(button(page, "8 to 5; 6 to 5"))
    expect(piece(page, 0, "5.2")).to_be_visible()
    press(button(page, "Continue"))
    expect(log_lines(page).first).to_contain_text("Bolt rolled")
    press(page.locator(ROLL))
    expect(log_lines(page).first).to_contain_text("You rolled")
    # After a form, the buttons are there at once.
    expect(page.get_by_role("link", name="Show my moves")).to_have_count(0)


def test_a_replay_runs_from_the_start_to_the_final_board(visit, server):
    match = stage(SLUG, [Guest()], until=is_over)
    states = {state.actions: state for state in reading.history(match.header.code)}
    page = visit(f"{table_url(server, match)}replay/")
    expect(page.locator("[data-replay]")).to_have_attribute("data-after", "0")
    slider = page.get_by_role("slider", name="Step")
    for key, step in [("End", match.actions), ("ArrowLeft", match.actions - 1), ("Home", 0)]:
        slider.press(key)
        expect(status(page)).to_contain_text(f"Step {step} of {match.actions}.")
        expect_drawn(page, states[step])


def offers_steps(count):
    return lambda match: awaits_choice(match) and len(next_hops(match.position)) == count


def test_a_turn_fits_every_screen_and_more_steps_scroll_into_view(visit, server):
    guest = Guest()
    page = sit_at(visit, server, stage(SLUG, [guest], until=offers_steps(4)), guest)
    for size in SCREENS:
        expect_a_fit(page, *size)

    page.set_viewport_size(SMALL_PHONE)
    page.goto(table_url(server, stage(SLUG, [guest], until=offers_steps(12))))
    expect_table(page, connection="socket")
    assert page.locator(".ba-gammon-frame").bounding_box()["width"] >= 340
    assert page.evaluate("document.documentElement.scrollWidth") == SMALL_PHONE["width"]
    page.locator(MOVE).first.press("ArrowLeft")
    expect(page.locator(MOVE).nth(11)).to_be_in_viewport(ratio=0.9)


def test_axe_finds_nothing_in_a_turn_a_result_or_the_guide(visit, server, audit):
    guest = Guest()
    page = sit_at(visit, server, stage_opening([guest], 6, 3), guest, viewport=SMALL_PHONE)
    button(page, "Hint").click()
    expect(page.locator("[data-advice]")).to_be_visible()
    findings = audit(page)
    page.locator(MOVE).last.click()
    expect(button(page, "Undo")).to_be_visible()
    audit(page)

    page.goto(table_url(server, stage(SLUG, [guest], until=is_over)))
    expect(page.locator(RESULT)).to_be_in_viewport(ratio=1)
    audit(page)
    page.goto(f"{server.url}/games/{SLUG}/guide/")
    expect(page.locator(".ba-gammon-example .ba-piece")).to_have_count(3 * 30)
    audit(page)
    assert not findings, "\n".join(findings)
