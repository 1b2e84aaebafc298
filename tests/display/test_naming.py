"""Nobody at a table can be mistaken for anyone else."""

import random

import pytest
from django.utils import translation

from board_arcade.display.naming import person_names, seat_names
from board_arcade.players.names import likeness
from tests.support.deciding import Bench


def room_of(*names, game="ludo", seats=4):
    room = Bench(names[0], game=game, seats=seats)
    for number, name in enumerate(names[1:]):
        room.join(f"player {number}", name)
    return room


@pytest.mark.parametrize(
    "twin", ["Ana", "ANA", "Aña", "A n a", "An\u200ba", "Ana\u3164", "\uff21na"]
)
def test_names_that_look_alike_get_their_colours(twin):
    room = room_of("Ana", twin, "Anna").start()
    assert seat_names(room.match) == ["Ana (Red)", f"{twin} (Green)", "Anna", "Dash"]
    assert room.view()["status"] == "It is Ana (Red)'s turn."


@pytest.mark.parametrize(
    ("language", "name", "shown"),
    [
        ("en", "blue", "blue (Teal)"),
        ("en", "B", "B (Teal)"),
        ("en", "you", "you (Teal)"),
        ("en", "Teal", "Teal"),
        ("en", "A", "A"),
        ("en", "Azul", "Azul"),
        ("es", "Azul", "Azul (Turquesa)"),
        ("es", "tu", "tu (Turquesa)"),
    ],
)
def test_a_name_cannot_pass_for_another_seat_or_the_reader(language, name, shown):
    with translation.override(language):
        assert seat_names(room_of(name, game="snakes").match)[0] == shown


def test_a_watcher_is_told_from_the_player_whose_name_they_took():
    room = room_of("Ana", "Bo", "ana", "", "Guest 2", seats=2)
    shown = ["Ana", "Bo", "ana (Guest 1)", "Guest 2", "Guest 2 (Guest 3)"]
    assert list(person_names(room.match).values()) == shown


def test_no_choice_of_names_makes_two_people_alike():
    chance = random.Random(1)
    names = ["", "Ana", "ana", "Red", "Yellow", "Ana (Red)", "Ana (Guest 1)", "Guest 1", "Guest 2"]
    for _ in range(300):
        match = room_of("Ana", *chance.choices(names, k=5), seats=chance.randint(2, 4)).match
        shown = person_names(match).values()
        assert len(set(map(likeness, shown))) == 6, shown
