import pytest
from playwright.sync_api import expect

from board_arcade.models import Listing
from tests.support.framed_pages import game_in
from tests.support.framing import voucher
from tests.support.playing import (
    act_as,
    button,
    expect_table,
    notice,
    refuse_sockets,
    table_in,
)
from tests.support.staging import (
    Guest,
)

ENDED = "Your visit has expired. Reload the page to carry on."
COUNT_REQUESTS = """() => {
    window.requests = 0;
    window.fetch = new Proxy(fetch, { apply: (...call) => (requests++, Reflect.apply(...call)) });
    window.WebSocket = new Proxy(WebSocket, {
        construct: (...call) => (requests++, Reflect.construct(...call)),
    });
}"""


def set_token(page, token):
    page.locator("iframe").evaluate("(frame, token) => frame.dataset.token = token", token)


def test_a_framed_room_outlives_changes_to_its_listing(visit, publish):
    listing = Listing.objects.create(title="Brief", slug="brief", game="ludo", status="published")
    url = publish("brief")
    page = visit(url)
    frame = game_in(page)
    button(frame, "Play with friends").click()
    invite = frame.get_by_label("Invite link").input_value()

    try:
        for field, value in (("slug", "briefer"), ("status", "retired")):
            setattr(listing, field, value)
            listing.save()
            page.reload()
            expect(button(frame, "Start the game")).to_be_visible()
        expect(button(game_in(visit(invite)), "Join")).to_be_visible()
        stranger = visit(url).frame_locator("iframe")
        expect(stranger.get_by_text("not available right now")).to_be_visible()
        expect(stranger.locator("[data-table]")).to_be_hidden()
    finally:
        listing.delete()


@pytest.mark.parametrize("connection", ["socket", "polling"])
def test_an_ended_visit_says_so_stops_asking_and_can_resume(
    visit, server, site, publish, connection
):
    page = visit("about:blank")
    page.clock.install()
    if connection == "polling":
        refuse_sockets(page)
    page.goto(publish("ludo", voucher(site)))
    frame = game_in(page)
    button(frame, "Play with friends").click()
    invite = frame.get_by_label("Invite link").input_value()
    expect_table(frame, connection=connection)

    site.rotate_secret()
    site.rotate_secret()
    act_as(Guest(), server, invite.rpartition(":")[2], do="join", name="Ben")
    expect(notice(frame)).to_have_text(ENDED + "Sign in")
    table_in(frame).evaluate(COUNT_REQUESTS)
    page.clock.run_for(60_000)
    assert table_in(frame).evaluate("() => window.requests") == 0

    set_token(page, voucher(site))
    expect_table(frame, connection=connection)
    expect(frame.get_by_text("Ben", exact=True)).to_be_visible()
    expect(button(frame, "Start the game")).to_be_visible()
    expect(notice(frame)).to_be_empty()


def test_a_deleted_sites_frame_says_so_where_the_player_is_looking(visit, site, publish):
    page = visit(publish("ludo", voucher(site)))
    frame = game_in(page)
    button(frame, "Play with friends").click()
    expect_table(frame, connection="socket")
    site.delete()
    button(frame, "Start the game").click()
    expect(notice(frame)).to_have_text(ENDED + "Sign in")
    page.evaluate("scrollTo(0, 300)")
    expect(notice(frame)).to_be_in_viewport(ratio=1)

    set_token(page, "")
    expect(frame.get_by_text("not available right now")).to_be_visible()
    expect(frame.locator("[data-table]")).to_be_hidden()
