"""A tap is answered on the board before the server has heard of it."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.deciding import must_choose
from tests.support.playing import MOVE, ROLL, expect_table, notice, table_url
from tests.support.servers import wait_until
from tests.support.staging import Guest, next_face, stage, stored

PLACES = """() => [...document.querySelectorAll("[data-pieces] > *")]
    .map(node => `${node.dataset.seat} ${node.dataset.piece} ${node.getAttribute("transform")}`)
    .sort()"""


class Line:
    """A page's socket, on which rolls and moves wait until the test lets them through."""

    def __init__(self, page):
        self.page, self.held = page, []
        page.route_web_socket("**/arcade-socket/", self._connect)

    def _connect(self, socket):
        self.socket, self.server = socket, socket.connect_to_server()
        socket.on_message(
            lambda text: self.held.append(text) if '"after"' in text else self.server.send(text)
        )

    def taken(self):
        wait_until(lambda: self.page.evaluate("1") and self.held)
        return self.held.pop()


@pytest.fixture
def sit(visit, server, times):
    times(BOT_DELAY=3600)

    def sit(slug, until=None, **options):
        guest = Guest()
        match = stage(slug, [guest], until=until)
        page = visit(table_url(server, match), guest, **options)
        line = Line(page)
        page.reload()
        expect_table(page, connection="socket")
        return page, line, match

    return sit


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
@pytest.mark.parametrize("slug", ["four-in-a-row", "ludo"])
def test_a_move_shows_at_once_and_is_taken_back_if_it_is_refused(sit, slug, motion):
    page, line, match = sit(slug, must_choose, reduced_motion=motion)
    before = page.evaluate(PLACES)
    page.locator(MOVE).first.click()
    wait_until(lambda: page.evaluate(PLACES) != before)
    line.taken()
    labels = page.locator("[data-pieces] > *").all_text_contents()
    assert all(label.strip() for label in labels)
    assert stored(match).actions == match.actions

    line.socket.send(json.dumps({"type": "refused", "code": "not_your_turn", "message": "No."}))
    expect(notice(page)).to_have_text("No.")
    assert page.evaluate(PLACES) == before

    # A key is never the second half of a double tap.
    page.locator(MOVE).first.press("Enter")
    line.server.send(line.taken())
    expect_table(page, after=match.actions + 1)
    played = page.evaluate(PLACES)
    page.reload()
    expect_table(page, connection="socket")
    assert page.evaluate(PLACES) == played != before


def test_the_die_tumbles_until_its_roll_is_known(sit):
    page, line, match = sit("snakes-and-ladders", reduced_motion="no-preference")
    die, faces = page.locator("[data-die]"), set()
    page.locator(ROLL).click()
    wait_until(lambda: faces.add(die.get_attribute("data-face")) or len(faces - {"0"}) > 1)
    assert stored(match).actions == 0
    line.server.send(line.taken())
    expect_table(page, after=1)
    expect(die).to_have_attribute("data-face", str(next_face(match)))
