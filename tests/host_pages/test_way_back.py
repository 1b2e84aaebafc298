"""Which table a tag or a frame comes back to, and how it offers the visitor's others."""

import pytest
from playwright.sync_api import expect

from board_arcade.storage import reading
from tests.support.framed_pages import game_in
from tests.support.framing import voucher
from tests.support.playing import RESULT, button, expect_table, shown_config
from tests.support.servers import wait_until
from tests.support.staging import Guest, stage

FOUR = "four-in-a-row"
TAG = f"/cached/game/?slug={FOUR}"


@pytest.fixture(params=["tag", "frame"])
def place(request, server, publish):
    """A page's address, and how to find its game."""
    return (
        (server.url + TAG, lambda page: page)
        if request.param == "tag"
        else (publish(FOUR), game_in)
    )


def open_room(game):
    expect_table(game, stage="seeding")
    button(game, "Play with friends").click()
    expect_table(game, stage="lobby", connection="socket")
    return shown_config(game)["code"]


def strangers_room():
    return stage(FOUR, [Guest()], solo=False, start=False).header.code


def in_a_new_tab(page, url):
    tab = page.context.new_page()
    tab.goto(url)
    return tab


def test_a_look_at_another_table_does_not_lose_the_visitors_room(visit, place):
    url, game_of = place
    page = visit(url)
    own = open_room(game_of(page))
    page.evaluate("hash => location.hash = hash", f"arcade={FOUR}:{strangers_room()}")
    expect(button(game_of(page), "Join")).to_be_visible()
    page.reload()
    expect(button(game_of(page), "Join")).to_be_visible()

    # As a host's own link to sign in leads back.
    page.goto("about:blank")
    page.goto(url)
    button(game_of(page), "Play against bots").click()
    expect_table(game_of(page), stage="seeding")

    game = game_of(in_a_new_tab(page, url))
    expect_table(game, stage="lobby")
    assert shown_config(game)["code"] == own


def test_a_room_that_was_left_does_not_come_back(visit, place):
    url, game_of = place
    page = visit(f"{url}#arcade={FOUR}:{strangers_room()}")
    button(game_of(page), "Join").click()
    button(game_of(page), "Leave").click()
    expect(button(game_of(page), "Join")).to_be_visible()
    page.reload()
    for tab in (page, in_a_new_tab(page, url)):
        expect_table(game_of(tab), stage="seeding")


def test_a_room_is_found_again_after_a_turn_to_the_bots(visit, place):
    url, game_of = place
    game = game_of(visit(url))
    code = open_room(game)
    button(game, "Play against bots").click()
    button(game.get_by_role("dialog"), "Play against bots").click()
    expect_table(game, stage="seeding")
    game.locator(f"[data-lists] [data-code='{code}'] > a").click()
    expect(button(game, "Start the game")).to_be_visible()


def test_a_closed_room_offers_a_new_game_in_place(visit, place):
    url, game_of = place
    game = game_of(visit(url))
    open_room(game)
    button(game, "Leave").click()
    button(game, "Close the room").click()
    expect(button(game, "Start another game")).to_be_visible()
    expect(game.locator(RESULT).get_by_role("link", name="All games")).to_have_count(0)
    button(game, "Start another game").click()
    expect_table(game, stage="seeding")


def test_a_listed_room_is_offered_and_opens_in_place(visit, place):
    url, game_of = place
    host = game_of(visit(url))
    code = open_room(host)
    host.get_by_text("List this room").click()
    wait_until(lambda: reading.load(code).settings.listed)
    page = visit(url)
    expect_table(game_of(page), stage="seeding")
    game_of(page).get_by_text("Open rooms").click()
    game_of(page).locator(f"[data-code='{code}'] > a").click()
    expect(button(game_of(page), "Join")).to_be_visible()
    assert page.url.startswith(url)
    assert page.context.pages == [page]


def test_a_place_in_the_page_gives_way_to_a_room_whatever_its_letters(visit, server):
    page = visit(server.url + TAG)
    page.evaluate("document.body.id = location.hash = 'cómo-jugar'")
    code = open_room(page)
    assert page.url.endswith(f"#arcade={FOUR}:{code}")


@pytest.mark.parametrize("reloads", [False, True])
def test_a_frame_does_not_show_the_room_of_a_user_who_has_signed_out(visit, publish, site, reloads):
    page = visit(publish(FOUR, voucher(site)))
    open_room(game_in(page))
    if reloads:
        # Another address, since the file server tells changes apart only by the second.
        page.goto(publish(FOUR) + "/?signed-out")
    else:
        page.locator("iframe").evaluate("frame => delete frame.dataset.token")
    expect_table(game_in(page), stage="seeding")


def test_a_frame_says_when_a_pasted_link_is_for_another_game(visit, publish):
    game = game_in(visit(publish("ludo")))
    game.get_by_text("Got a code?").click()
    link = f"https://blog.example/?p=7&arcade={FOUR}%3A{strangers_room()}&utm_source=chat"
    game.get_by_label("The code of a room or a seat").fill(link)
    button(game, "Go to the table").click()
    expect(game.get_by_text("That code is for another game.")).to_be_visible()
    expect(game.get_by_text("No table has that code")).to_be_hidden()


def test_a_tall_frames_dialog_is_wholly_on_a_phones_screen(visit, publish):
    game = game_in(visit(publish("ludo"), viewport={"width": 390, "height": 700}))
    open_room(game)
    button(game, "Move to another device").click()
    expect(game.get_by_role("dialog")).to_be_in_viewport(ratio=1)


def test_without_the_script_each_tab_follows_an_invite_and_sees_a_dialog(
    visit, server, site, tmp_path, times
):
    times(PARENT_WAIT=0)
    (tmp_path / "index.html").write_text(
        '<!doctype html><iframe width="100%" height="2400" referrerpolicy="unsafe-url"'
        f' src="{server.url}/embed/{FOUR}/?host={site.key}"></iframe><p style="height: 200vh">'
    )
    invite = f"{site.origins}/?arcade={FOUR}:{strangers_room()}"
    page = visit(invite)
    expect(button(page.frame_locator("iframe"), "Join")).to_be_visible()
    game = in_a_new_tab(page, invite).frame_locator("iframe")
    button(game, "Join").click()
    expect(button(game, "Leave")).to_be_visible()
    button(game, "Play against bots").click()
    expect(game.get_by_role("dialog")).to_be_in_viewport(ratio=1)


def test_a_frames_guide_has_its_sites_colours(visit, publish, site):
    site.colours = {"light_page": "#e8f5ee"}
    site.save()
    page = visit(publish(FOUR))
    with page.context.expect_page() as opened:
        game_in(page).get_by_role("link", name="Guidebook").click()
    expect(opened.value.locator("body")).to_have_css("background-color", "rgb(232, 245, 238)")
