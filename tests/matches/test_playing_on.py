"""What becomes of those who have taken a place while the rest play on."""

from board_arcade.matches import commands, placing
from board_arcade.matches.state import Ending, Stage
from tests.support.deciding import DAY, Bench, header_for


def with_places(count, *players, rated=False, **options):
    """Returns the table, and its players in the order in which they finished."""
    room = Bench(*players, play_on=True, **options).start()
    room.match = room.match._replace(rated=rated)
    room.play_until(lambda match: len(match.placed) == count)
    order = [*room.match.placed, *(n for n in range(len(players)) if n not in room.match.placed)]
    return room, [players[seat] for seat in order]


def test_whoever_has_finished_leaves_with_their_name_and_place():
    room, (first, second, *_) = with_places(1, "ana", "ben", "cat", "dan", rated=True)
    assert room.match.revision == room.match.version
    assert room.do(first, commands.Leave())[0] == "withdraw"
    assert room.do(first, commands.Leave()) == []
    assert room.opener != first
    room.do(second, commands.Leave())
    room.tick(60, *{"ana", "ben", "cat", "dan"} - {first, second})
    room.finish()
    places = dict(zip(["ana", "ben", "cat", "dan"], placing.places(room.match), strict=True))
    assert (places[first], places[second]) == (1, 4)
    assert first in room.seats
    assert len(placing.quitters(room.match)) == 1


def test_closing_the_page_after_finishing_is_no_quitting_either():
    room, (_, *others) = with_places(1, "ana", "ben", "cat", seats=3, rated=True)
    room.tick(60, *others)
    assert placing.quitters(room.finish().match) == {}


def test_a_rated_race_ends_as_soon_as_one_player_is_left_racing_only_bots():
    _, (first, second, *rest) = with_places(2, "ana", "ben", "cat", "dan")
    room = Bench("ana", "ben", "cat", "dan", play_on=True).start()
    room.match = room.match._replace(rated=True)
    for at, player in enumerate(rest, 1):
        room.do(player, commands.Leave(), at)
    room.play_until(lambda match: match.placed)
    places = dict(zip(["ana", "ben", "cat", "dan"], placing.places(room.match), strict=True))
    assert room.match.ending is Ending.WON
    assert [places[each] for each in (first, second, *rest)] == [1, 2, 4, 3]


def test_a_finished_seat_cannot_be_given_away():
    room, (first, *others) = with_places(1, "ana", "ben", "cat", seats=3)
    room.join("eve")
    room.tick(400, "eve", *others)
    give = commands.GiveSeat(room.number("eve"), room.seats.index(first))
    assert room.refusal(room.opener, give) == "seat_taken"


def test_a_win_stands_if_nobody_plays_on():
    room, (first, *_) = with_places(1, "ana", "ben", "cat", seats=3)
    room.tick(8 * DAY)
    assert placing.winners(room.match) == (room.seats.index(first),)
    assert sorted(placing.places(room.match)) == [1, 2, 2]


def test_the_match_ends_when_the_last_player_leaves_even_if_they_have_finished():
    room, players = with_places(1, "ana", "ben", "cat", seats=3)
    for player in reversed(players):
        assert room.match.stage is Stage.PLAYING
        room.do(player, commands.Leave())
    assert (room.match.ending, len(placing.quitters(room.match))) == (Ending.WON, 2)


def test_alone_with_bots_a_new_game_keeps_a_place_and_gives_up_any_other():
    for is_placed in (False, True):
        solo = Bench("ana", solo=True, play_on=True, jumps="1-100 2-100 3-100").start()
        if is_placed:
            solo.play_until(lambda match: 0 in match.placed)
        solo.do("ana", commands.Rematch(header_for("snakes", True, 2)))
        assert solo.match.ending is (Ending.WON if is_placed else Ending.ABANDONED)
        assert (0 in placing.quitters(solo.match)) is not is_placed
