"""A review: asking for it, and moving through it by its graph."""

import pytest
from playwright.sync_api import expect

from board_arcade.matches import commands
from board_arcade.models import StoredReview
from board_arcade.storage import store
from tests.support.playing import button, table_url
from tests.support.staging import Guest, is_over, stage

PHONE = {"width": 390, "height": 844}


def expect_step(page, match, step):
    """The board, the slider, the graph's cursor and its key are all at `step`."""
    expect(page.locator("[data-replay]")).to_have_attribute("data-after", str(step))
    expect(page.get_by_role("slider", name="Step")).to_have_value(str(step))
    cursor = float(page.locator("[data-cursor]").get_attribute("x").rstrip("%"))
    assert cursor == pytest.approx(100 * step / match.actions, abs=0.01)
    chance = StoredReview.objects.get(pk=match.header.id).figures["chances"][step][0]
    expect(page.locator("[data-chance]").first).to_have_text(f"{round(100 * chance)}%")


def test_the_graph_the_slider_and_the_board_move_together(visit, server, audit):
    ana, ben = Guest("Ana"), Guest("Ben")
    match = stage("backgammon", [ana, ben], until=lambda match: match.actions == 24)
    for guest in (ben, ana):
        match = match if is_over(match) else store.run(match, commands.Leave(), guest.players)
    page = visit(table_url(server, match) + "replay/?me=0", viewport=PHONE, has_touch=True)
    page.get_by_role("link", name="Review").click()
    expect(page.locator("[data-review]")).to_be_visible()
    expect_step(page, match, 0)

    for link in (page.locator("[data-turning-point]").last, page.locator("[data-choice] a").first):
        link.click()
        expect_step(page, match, int(link.get_attribute("data-step")))
        for part in ("[data-replay] [data-board]", "[data-graph]", "[data-by='1']"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)

    paper = page.locator(".ba-graph-paper").bounding_box()

    def place(step):
        return paper["x"] + paper["width"] * step / match.actions, paper["y"] + 40

    page.touchscreen.tap(*place(6))
    expect_step(page, match, 6)
    page.mouse.move(*place(8))
    page.mouse.down()
    page.mouse.move(*place(18), steps=3)
    expect_step(page, match, 18)
    page.mouse.up()
    page.get_by_role("slider", name="Step").press("ArrowLeft")
    expect_step(page, match, 17)
    button(page, "Previous").click()
    expect_step(page, match, 16)
    page.reload()
    expect_step(page, match, 16)
    page.get_by_text("The graph in numbers").click()
    assert not audit(page)


def test_a_refusal_is_explained_and_can_be_tried_again(visit, server, audit):
    match = stage("snakes-and-ladders", [Guest()], until=is_over)
    page = visit(table_url(server, match) + "replay/")
    refusal = {"refused": {"code": "too_many_waiting_reviews", "message": "Not now."}}

    def refuse_posts(route):
        is_post = route.request.method == "POST"
        route.fulfill(json=refusal) if is_post else route.fallback()

    page.route("**/review/", refuse_posts)
    page.get_by_role("link", name="Review").click()
    expect(page.get_by_role("status")).to_have_text("Not now.")
    assert not audit(page)
    page.unroute("**/review/")
    button(page, "Try again").click()
    expect(page.locator("[data-luck]")).to_contain_text("lucky")


def test_without_scripts_it_is_asked_for_and_stepped_through(visit, server):
    match = stage("snakes-and-ladders", [Guest("Ana"), Guest("Ben")], seats=2, until=is_over)
    page = visit(table_url(server, match) + "review/?seat=1", java_script_enabled=False)
    button(page, "Work out the review").click()
    point = page.locator("[data-turning-point]").first
    step = int(point.get_attribute("data-step"))
    with page.expect_navigation():
        point.press("Enter")
    with page.expect_navigation():
        button(page, "Previous").press("Enter")
    expect(page.locator("[data-status]")).to_have_text(f"Step {step - 1} of {match.actions}.")
    expect(page.locator("[data-luck] p")).to_contain_text("Ben")
