"""The bots' names, the whole log, and the way from a solo table to friends."""

import pytest

from board_arcade.display.naming import seat_names
from board_arcade.matches import commands
from board_arcade.matches.state import TableSettings
from board_arcade.storage import reading, store
from tests.support.staging import Guest, is_over, stage
from tests.support.visiting import Page, client_of, path_of

pytestmark = pytest.mark.django_db

SNAKES = "snakes-and-ladders"


def whole_log(match, guest=None):
    answer = client_of(guest).get(path_of(match, "log"), headers={"Accept": "application/json"})
    return answer.json()["lines"]


@pytest.mark.parametrize("guests", [1, 2])
def test_a_bots_name_begins_with_its_counters_letter(guests):
    match = stage(SNAKES, [Guest() for _ in range(guests)])
    letters = [side.letter for side in match.setup.sides]
    assert [name[0] for name in seat_names(match)[guests:]] == letters[guests:]
    assert all(len(name) > 2 for name in seat_names(match)[guests:])


def test_each_level_has_other_names_and_faces_and_says_that_it_is_a_bot():
    guest, names = Guest(), set()
    for level, badge in [("easy", "easy bot"), ("normal", "bot"), ("hard", "hard bot")]:
        match = stage("ludo", [guest], table_settings=TableSettings(level=level))
        page = client_of(guest).get(path_of(match))
        assert [seat["badge"] for seat in page.context["table"]["seats"]] == ["you", *[badge] * 3]
        assert page.text.count('class="ba-face"') == 3
        names |= {*seat_names(match)[1:]}
    assert len(names) == 9


def test_a_person_cannot_pass_for_the_bot_beside_them():
    match = stage("ludo", [Guest("bolt")], seats=2)
    assert seat_names(match) == ["bolt (Red)", "Bolt"]


def test_a_record_names_a_bot_by_its_colour():
    match = stage("four-in-a-row", [Guest()], until=is_over)
    assert "Bolt" not in client_of().get(path_of(match, "record")).text


@pytest.mark.parametrize("slug", [SNAKES, "ludo", "backgammon", "four-in-a-row"])
def test_the_whole_log_has_each_line_once_and_ends_as_the_short_one_does(slug):
    guest = Guest()
    match = stage(slug, [guest], until=lambda match: match.actions == 20)
    lines, client = whole_log(match, guest), client_of(guest)
    plays = {state.actions: state.last_play for state in reading.history(match.header.code)}
    rolls = [number for number, played in plays.items() if played and played.faces]
    assert len(lines) == (len(rolls) if match.setup.presenter.joins_roll_and_move else 20)
    short = client.get(path_of(match)).context["table"]["view"]["log"]
    assert lines[-4:] == [{**line, "text": str(line["text"])} for line in short]
    assert client.get(path_of(match, "log")).text.count("<li data-colour") == len(lines)


def test_the_whole_log_keeps_a_name_as_text_and_loses_an_erased_one():
    match = stage(SNAKES, [Guest("<b>Ana"), Guest("Bo")], until=lambda match: match.actions == 6)
    page = client_of().get(path_of(match, "log")).text
    assert "&lt;b&gt;Ana" in page
    assert "<b>Ana" not in page
    store.run(match, commands.BlankName(match.seats[0]), frozenset())
    assert "Ana" not in str(whole_log(match))


def test_friends_get_a_room_with_the_choices_of_the_solo_table():
    guest, hard = Guest(), TableSettings(level="hard")
    match = stage("parchis", [guest], seats=3, quick=True, table_settings=hard)
    client = client_of(guest)
    buttons = Page(client.get(path_of(match))).buttons
    action, fields = next(each for each in buttons if "room" in each[1])
    room = reading.load(client.post(action, fields).url.split("/")[-2])
    assert not room.header.solo
    assert (room.setup.options, room.setup.seats) == (match.setup.options, 3)
    assert room.settings.level == "hard"
