import pytest
from django.contrib.auth.models import User

from board_arcade.models import Competitor
from board_arcade.players.accounts import Account
from tests.support.days import new_cup, play_by_seeds, start
from tests.support.hosting import FOUR, beat
from tests.support.listings import set_listing
from tests.support.tags import render


def profile_of(user):
    return f"/players/{Competitor.of(Account.of_user(user)).get().mark}/"


@pytest.fixture
def profile(ana, ben):
    set_listing(FOUR, has_leaderboard=True)
    beat(ana, ben)
    return profile_of(ana)


def test_it_shows_ratings_only_of_games_that_have_a_leaderboard(profile, ana, ben, client):
    beat(ana, ben, listing="ludo")
    text = client.get(profile).text
    assert ("Four in a Row" in text, "1105" in text, "Ludo" in text) == (True, True, False)


@pytest.mark.parametrize(
    "hide",
    [
        lambda: set_listing(FOUR, has_leaderboard=False),
        lambda: set_listing(FOUR, public=False),
        lambda: Competitor.objects.update(keeps_off=True),
        lambda: Competitor.objects.update(hidden=True),
        lambda: Competitor.objects.update(site="blog"),
        lambda: User.objects.update(is_active=False),
    ],
    ids=["no leaderboard", "draft", "keeps off", "hidden", "another site's", "deactivated"],
)
def test_there_is_none_for_someone_whom_no_leaderboard_may_show(
    profile, client, admin_client, hide
):
    hide()
    assert client.get(profile).status_code == 404
    assert admin_client.get(f"{profile}challenge/").status_code != 200


def test_it_lists_cups(db, client):
    set_listing(FOUR, has_leaderboard=True)
    play_by_seeds(start(new_cup(4)))
    best, last = (client.get(profile_of(User.objects.get(first_name=x))).text for x in ("P1", "P4"))
    assert ("Spring" in best, "Champion" in best, "Reached round 1" in last) == (True, True, True)


def member_page(user):
    return f"/members/{user.username}/"


def test_a_host_points_names_at_its_own_profiles(profile, settings):
    settings.BOARD_ARCADE = {"PROFILE_URL": f"{__name__}.member_page"}
    assert '<a href="/members/ana/"><bdi>Ana' in render(f'{{% arcade_leaderboard "{FOUR}" %}}')
