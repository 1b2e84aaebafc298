"""A rated match that is played on for places."""

import pytest

from tests.support.hosting import begun, do, figures, match_of, result_of, users

pytestmark = pytest.mark.django_db

# Any first roll climbs to 100.
SPRINT = {"play_on": True, "jumps": " ".join(f"{foot}-100" for foot in range(1, 7))}


def test_the_winner_may_leave_and_the_last_resignation_ends_the_race():
    ana, bo, cy, _ = players = users("Ana", "Bo", "Cy", "Di")
    table = begun(*players, listing="snakes-and-ladders", options=SPRINT, rated=True)
    do(ana, table, "roll", after=0)
    assert do(ana, table, "leave").status_code == 200
    do(bo, table, "roll", after=1)
    assert not match_of(table).ending
    do(cy, table, "leave")
    result = result_of(table)
    assert (result.ending, result.rated, result.seats[0].user) == ("won", False, ana)
    assert figures(result, "place", "quit", "won") == [
        (1, False, True),
        (2, False, False),
        (4, True, False),
        (3, False, False),
    ]
