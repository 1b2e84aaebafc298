"""Playing again against the next level of bot."""

import pytest

from board_arcade.matches import placing, rematches
from board_arcade.matches.state import TableSettings
from board_arcade.storage import reading
from tests.support.framing import Frame, act, config_in, register_site
from tests.support.hosting import FOUR
from tests.support.staging import Guest, is_over, stage, stored
from tests.support.visiting import client_of, path_of, post_json

pytestmark = pytest.mark.django_db


def ended(guests, level="normal", winner=0, slug=FOUR):
    def is_won(match):
        return is_over(match) and placing.winners(match) == (winner,)

    return stage(slug, guests, seats=2, until=is_won, table_settings=TableSettings(level=level))


@pytest.mark.parametrize(
    ("level", "harder"), [("easy", "normal"), ("normal", "hard"), ("hard", "")]
)
def test_a_win_leads_to_the_next_level_if_there_is_one(level, harder):
    guest = Guest()
    match = ended([guest], level)
    assert rematches.next_level(match, guest.players) == harder
    assert rematches.next_level(match, Guest().players) == ""


def test_no_level_follows_a_loss_a_room_or_a_game_without_levels():
    guest = Guest()
    matches = [
        ended([guest], winner=1),
        ended([guest, Guest()]),
        ended([guest], slug="snakes-and-ladders"),
        stage(FOUR, [guest]),
    ]
    assert [rematches.next_level(each, guest.players) for each in matches] == [""] * 4
    assert [rematches.is_offered(each, guest.players) for each in matches] == [1, 1, 1, 0]


def test_the_rematch_opens_at_that_level_which_is_remembered():
    guest = Guest()
    match, client = ended([guest]), client_of(guest)
    page = client.post(path_of(match, "act"), {"do": "rematch", "level": "hard"}, follow=True)
    assert reading.load(config_in(page)["code"]).settings.level == "hard"
    assert 'value="hard" checked' in client.get(f"/games/{FOUR}/").text

    # A second tap finds the rematch taken, and changes nothing.
    post_json(client, match, do="rematch", level="easy")
    assert 'value="hard" checked' in client.get(f"/games/{FOUR}/").text
    assert rematches.next_level(stored(match), guest.players) == ""


def test_it_works_in_a_frame():
    frame = Frame(register_site())
    opened = frame.post(f"/games/{FOUR}/first-tap/", headers={"Accept": "application/json"})
    code = config_in(opened)["code"]
    assert act(frame, code, "rematch", level="hard").status_code == 200
    assert reading.load(reading.load(code).sequel).settings.level == "hard"


@pytest.mark.parametrize(("people", "level"), [(1, "godlike"), (2, "hard")])
def test_only_a_known_level_in_a_solo_match_is_taken(people, level):
    guests = [Guest() for _ in range(people)]
    match = ended(guests)
    assert post_json(client_of(guests[0]), match, do="rematch", level=level).status_code == 400
    assert stored(match).version == match.version
