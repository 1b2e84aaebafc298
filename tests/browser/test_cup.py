"""A cup in real browsers, with the ready-made site's own `arcade_due`."""

from uuid import uuid4

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from board_arcade.cups.models import Cup
from board_arcade.matches import commands
from board_arcade.models import Competitor, Listing, Standing, Table
from board_arcade.storage import reading, store
from tests.support.days import names_at, new_cup, open_matches, start
from tests.support.framed_pages import game_in
from tests.support.hosting import FOUR
from tests.support.live_fixtures import checked
from tests.support.pages import SMALL_PHONE
from tests.support.playing import RESULT, button, expect_table, table_in
from tests.support.racing import make_overdue
from tests.support.servers import arcade_server, wait_until
from tests.support.sockets import request
from tests.support.staging import Account

FIRST_SEAT_WINS = "1212121"


@pytest.fixture
def slug():
    """The database is shared, and other tests expect a catalog without cups."""
    yield (slug := uuid4().hex)
    Cup.objects.filter(slug=slug).delete()


@pytest.fixture
def own_server():
    """On the tests' settings, where a pulse that an earlier server left puts no deadline off."""
    yield from checked(arcade_server(DJANGO_SETTINGS_MODULE="tests.support.site.settings"))


def entrant(number):
    """P1 has the best rating."""
    account = Account()
    account.user.first_name = f"P{number}"
    account.user.save()
    competitor = Competitor.objects.create(subject=account.user.pk)
    listing = Listing.objects.get(slug=FOUR).key
    Standing.objects.create(competitor=competitor, listing=listing, mu=40 - number)
    return account


def match_between(cup, *names):
    return wait_until(lambda: [m for m in open_matches(cup) if names_at(m) == [*names]], 60)[0]


def come(match, name):
    here = frozenset(x.player for x in match.seated() if match.names[x.number] == name)
    return store.run(reading.load(match.header.code), commands.Tick(here, {}), here)


def play_unseen(cup, winner, loser):
    match = match_between(cup, winner, loser)
    players = frozenset(person.player for person in match.seated())
    match = store.run(match, commands.Tick(players, {}), players)
    for column in FIRST_SEAT_WINS:
        match = store.run(match, commands.Move(match.actions, f"drop {column}"), players)


def play(first, second):
    for after, column in enumerate(FIRST_SEAT_WINS):
        page = (first, second)[after % 2]
        expect_table(page, stage="playing", after=after, acting=after % 2)
        page.locator(f".ba-move[value='drop {column}']").press("Enter")
    expect(first.locator(RESULT)).to_contain_text("You win!")


def test_eleven_go_from_the_admin_to_a_champion_through_a_bye_a_no_show_and_a_restart(
    visit, sign_in, own_server, audit, slug
):
    admin = sign_in(f"{own_server.url}/admin/board_arcade/cup/add/", "add_cup", "change_cup")
    # First, or the title would fill it in.
    admin.get_by_label("Slug").fill(slug)
    admin.get_by_label("Title").fill("Spring Cup")
    admin.locator("#id_listing").select_option(label="Four in a Row")
    admin.locator("#id_starts_at_0").fill(f"{timezone.now().year + 2}-01-01")
    admin.locator("#id_starts_at_1").fill("18:00")
    button(admin, "Save and continue editing").click()
    admin.get_by_role("link", name="View on site").click()
    cup, url = Cup.objects.get(slug=slug), admin.url

    accounts = {number: entrant(number) for number in range(11, 0, -1)}
    best, runner_up = (visit(url, accounts.pop(n), viewport=SMALL_PHONE) for n in (1, 2))
    for account in accounts.values():
        assert request(own_server, cup.get_absolute_url(), account, enter="").status == 302
    for page in (runner_up, best):
        button(page, "Enter the cup").click()
        expect(page.get_by_text("You are in.")).to_be_visible()
    expect(best.get_by_role("heading", name="11 players")).to_be_visible()
    findings = audit(best)

    Cup.objects.filter(pk=cup.pk).update(starts_at=timezone.now())
    expect(best.locator(".ba-own-match")).to_contain_text("P8, P9", timeout=60_000)
    expect(best.get_by_text("Through without a match: P1, P4, P5, P2, P3")).to_be_visible()
    assert best.evaluate("document.documentElement.scrollWidth") == SMALL_PHONE["width"]
    audit(best)

    # P6 never comes.
    make_overdue(come(match_between(cup, "P6", "P11"), "P11").header.public_id)
    match_between(cup, "P3", "P11")
    own_server.kill()
    for winner, loser in (("P8", "P9"), ("P7", "P10"), ("P4", "P5"), ("P3", "P11")):
        play_unseen(cup, winner, loser)
    own_server.start()
    for winner, loser in (("P1", "P8"), ("P2", "P7"), ("P1", "P4"), ("P2", "P3")):
        play_unseen(cup, winner, loser)

    match_between(cup, "P1", "P2")
    for page in (best, runner_up):
        page.reload()
        expect(page.locator(".ba-own-match")).to_contain_text("Your next match: Final")
        page.get_by_role("link", name="Go to the table").click()
        expect(table_in(page)).to_be_visible()
    play(best, runner_up)
    best.get_by_role("link", name="Back to the cup").click()
    expect(best.locator(".ba-champion")).to_contain_text("P1", timeout=60_000)
    expect(best.get_by_role("link", name="Walkover")).to_be_visible()
    assert Table.objects.filter(reference__contains=cup.key.hex).count() == 10
    audit(best)
    assert not findings, "\n".join(findings)


def test_another_site_frames_the_bracket(visit, server, site, tmp_path, slug):
    start(new_cup(5, slug))
    (tmp_path / "index.html").write_text(
        f'<!doctype html><iframe data-board-arcade data-language="es" width="100%"'
        f' src="{server.url}/cups/{slug}/embed/?host={site.key}"></iframe>'
        f'<script src="{server.url}/embed.js"></script>'
    )
    frame = game_in(visit(site.origins))
    expect(frame.get_by_text("Pasan sin jugar: P1, P2, P3")).to_be_visible()
    expect(frame.get_by_role("link", name="Mirar").first).to_have_attribute("target", "_blank")
