"""A finished match: stepping through it, counting its rolls and taking it home."""

from collections import Counter
from io import StringIO

import pytest
from django.core.management import call_command
from playwright.sync_api import expect

from board_arcade.engine import dice
from board_arcade.storage import reading
from tests.support.playing import (
    button,
    log_lines,
    piece_places,
    status,
    table_url,
)
from tests.support.staging import (
    Guest,
    is_over,
    stage,
)


@pytest.fixture
def match():
    return stage("parchis", [Guest("Ana"), Guest("Zoë")], seats=2, until=is_over)


def test_a_match_is_stepped_through_to_its_final_board(visit, server, match):
    page = visit(table_url(server, match))
    final, result = piece_places(page), status(page).inner_text()
    page.get_by_role("link", name="Replay").click()
    expect(page.locator("[data-replay]")).to_have_attribute("data-after", "0")
    opening = piece_places(page)

    # A 5 brings a piece out, and that move shares its roll's line.
    first_face = dice.face(match.header.secret, match.header.public_id, match.seeds, 0, 0)
    lines = [0, 1, 1 if first_face == 5 else 2]
    for name, step in [("Previous", 0), ("Next", 1), ("Next", 2), ("Previous", 1)]:
        button(page, name).click()
        expect(status(page)).to_have_text(f"Step {step} of {match.actions}.")
        expect(log_lines(page)).to_have_count(lines[step])

    page.reload()
    expect(page.locator("[data-replay]")).to_have_attribute("data-after", "1")
    slider = page.get_by_role("slider", name="Step")
    slider.press("End")
    page.reload()
    expect(page.locator("[data-replay]")).to_have_attribute("data-after", str(match.actions))
    button(page, "Next").click()
    expect(status(page)).to_have_text(f"Step {match.actions} of {match.actions}. {result}")
    assert piece_places(page) == final != opening
    slider.press("Home")
    expect(log_lines(page)).to_have_count(0)
    assert piece_places(page) == opening


def test_the_download_passes_the_replay_command(visit, server, match):
    page = visit(table_url(server, match))
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert download.value.suggested_filename == f"parchis-{match.header.public_id}.json"
    said = StringIO()
    call_command("arcade_replay", str(download.value.path()), stdout=said)
    assert match.names[match.seats[match.position.winners[0]]] in said.getvalue()


def test_every_roll_can_be_recomputed_and_is_counted_by_its_face(visit, server):
    guest = Guest()
    match = stage("ludo", [guest], quick=True, until=is_over)
    page = visit(table_url(server, match), guest)
    button(page, "Check the dice").click()
    rolls = sum(tally.dice for tally in match.tallies)
    expect(page.locator("[data-verdict]")).to_contain_text(f"{rolls} rolls came from")

    states = {state.actions: state for state in reading.history(match.header.code) if state.actions}
    faces = Counter(die for state in states.values() for die in state.last_play.dice())
    wanted = [str(faces[seat, face]) for seat in range(4) for face in range(1, 7)]
    expect(page.locator("[data-faces] td")).to_have_text(wanted)
