import pytest

from board_arcade.display.naming import seat_name
from board_arcade.matches.commands import Join, Rename
from board_arcade.players.names import isolated
from tests.support.deciding import Bench

FSI, RLI, PDI, RLO = "\u2068", "\u2067", "\u2069", "\u202e"


@pytest.mark.parametrize(
    "name", ["José", "李雷", "مريم", "👩\u200d👩\u200d👧", "<b>&amp;</b>", "%(name)s {0}", "x" * 40]
)
def test_a_name_shows_as_typed_and_stays_out_of_the_log(name):
    room = Bench("ana")
    room.do("ana", Rename(room.number("ana"), f" {name}\n"))
    assert seat_name(room.match, 0) == name
    assert name in room.start().view()["status"]
    assert not any(name in entry.data.values() for entry in room.log)


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("x" * 41, "name_too_long"),
        ("a\0b", "name_unprintable"),
        ("a\ud800", "name_unprintable"),
    ],
)
def test_a_bad_name_is_refused(name, code):
    room = Bench("ana")
    assert room.refusal("ana", Rename(room.number("ana"), name)) == code


@pytest.mark.parametrize("name", ["", " \t\u00a0", "\u200b\u200d", "\u3164\u2800"])
def test_a_seat_whose_name_is_cleared_goes_by_its_colour(name):
    room = Bench("ana")
    assert room.do("ana", Rename(room.number("ana"), name)) == ["rename"]
    assert seat_name(room.match, 0) == "Teal"


def test_joining_needs_no_name_but_checks_one():
    room = Bench("ana")
    assert room.refusal("ben", Join("ben", "x" * 41)) == "name_too_long"
    room.join("ben", name=" ")
    assert seat_name(room.match, 1) == "Orange"


@pytest.mark.parametrize(
    ("name", "safe"),
    [
        ("José", "José"),
        ("مريم", f"{FSI}مريم{PDI}"),
        (f"a{PDI}{RLO}b", f"{FSI}a{RLO}b{PDI}"),
        (f"a{RLI}b", f"{FSI}a{RLI}b{PDI}{PDI}"),
        (f"a{RLI}b{PDI}", f"{FSI}a{RLI}b{PDI}{PDI}"),
    ],
)
def test_a_name_cannot_turn_its_sentence_round(name, safe):
    assert isolated(name) == safe
