"""What the end of a match tells each viewer, and what it offers them."""

import re

import pytest

from board_arcade.matches import commands, placing
from board_arcade.matches.state import TableSettings
from board_arcade.models import Listing
from board_arcade.storage import store
from tests.support.hosting import begun, do, each_acts, signed_in, users
from tests.support.staging import Guest, is_over, stage
from tests.support.visiting import client_of, path_of

pytestmark = pytest.mark.django_db

SNAKES, FOUR = "snakes-and-ladders", "four-in-a-row"


def ends_with(*places):
    return lambda match: is_over(match) and tuple(placing.places(match)) == places


def table_for(match, guest=None):
    return client_of(guest).get(path_of(match)).context["table"]


def page_for(match, guest=None):
    return client_of(guest).get(path_of(match)).text


def test_each_player_is_told_their_own_place_and_a_watcher_who_won():
    people = [Guest(name) for name in ("Ana", "Bo", "Cy")]
    match = stage(SNAKES, people, seats=3, play_on=True, until=ends_with(3, 1, 2))
    assert [table_for(match, each)["verdict"] for each in (*people, None)] == [
        ("You came 3rd.", "Bo wins!", "lost"),
        ("You win!", "", "won"),
        ("You came 2nd.", "Bo wins!", "lost"),
        ("Bo wins!", "", "even"),
    ]


def test_the_card_and_the_figures_are_in_the_order_of_places():
    people = [Guest(name) for name in ("Ana", "Bo", "Cy")]
    match = stage(SNAKES, people, seats=3, play_on=True, until=ends_with(3, 1, 2))
    page = page_for(match, people[0])
    podium = re.findall(r"<bdi>(\w+)</bdi><b>(\w+)</b></li>", page)
    assert podium == [("Bo", "1st"), ("Cy", "2nd"), ("You", "3rd")]
    rows = re.findall(r"<bdi>(\w+)</bdi></span></th><td>(\d)</td>", page)
    assert rows == [("Bo", "1"), ("Cy", "2"), ("Ana", "3")]


def test_a_place_that_others_have_too_is_called_shared():
    guest = Guest()
    match = stage(SNAKES, [guest], until=ends_with(2, 2, 1, 2))
    assert table_for(match, guest)["verdict"] == ("You share 2nd place.", "Bolt wins!", "lost")


def test_partners_are_told_of_their_team():
    ana, bo = Guest("Ana"), Guest("Bo")
    match = stage("ludo", [ana, bo], teams=True, quick=True, until=ends_with(1, 2, 1, 2))
    assert table_for(match, ana)["verdict"] == ("Your team wins!", "", "won")
    assert table_for(match, bo)["verdict"] == ("Your team came 2nd.", "Ana and Cog win!", "lost")


def test_rivals_who_share_a_screen_are_told_who_won():
    guest = Guest("Ana")
    match = stage(FOUR, [guest], solo=False, start=False)
    steps = [commands.Join(guest.player, "Bo", another=True), commands.Start()]
    steps += [commands.Move(number, f"drop {1 + number % 2}") for number in range(7)]
    for command in steps:
        match = store.run(match, command, guest.players)
    verdict = table_for(match, guest)["verdict"]
    assert (verdict.headline, verdict.mood) == ("Ana wins!", "won")


def test_a_win_offers_the_next_level_and_a_loss_does_not():
    guest, easy = Guest(), TableSettings(level="easy")
    won, lost = (
        stage(FOUR, [guest], until=ends_with(*places), table_settings=easy)
        for places in [(1, 2), (2, 1)]
    )
    assert "Next level: Normal" in page_for(won, guest)
    assert "Next level" not in page_for(lost, guest)
    assert "Play again" in page_for(lost, guest)


@pytest.mark.parametrize("has_leaderboard", [True, False])
def test_the_leaderboard_is_offered_where_it_is_published(has_leaderboard):
    Listing.objects.filter(slug=FOUR).update(has_leaderboard=has_leaderboard)
    guest = Guest()
    page = page_for(stage(FOUR, [guest], until=is_over), guest)
    assert (f'href="/games/{FOUR}/leaderboard/"' in page) is has_leaderboard


def test_only_a_finished_match_offers_its_review_and_a_result_to_share():
    guest = Guest()
    for until, is_offered in [(is_over, True), (lambda match: match.actions == 4, False)]:
        match = stage(FOUR, [guest], until=until)
        page = page_for(match, guest)
        assert (path_of(match, "review") in page) is is_offered
        assert ("data-share-result" in page) is is_offered


def test_a_lone_rival_who_resigns_is_named():
    ana, bo = users("Ana", "Bo")
    table = begun(ana, bo, rated=True)
    each_acts(table)
    do(bo, table, "leave", confirmed="on")
    told = [signed_in(each).get(table.url).context["table"]["verdict"] for each in (ana, bo)]
    assert told[0] == ("You win!", "Bo resigned.", "won")
    assert told[1] == ("You came 2nd.", "Ana wins! Bo resigned.", "lost")
