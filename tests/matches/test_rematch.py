import pytest

from board_arcade.display.rematch_offer import offer_context, series_context
from board_arcade.matches import placing, series
from board_arcade.matches.commands import DeclineRematch, GiveSeat, Leave, Rematch
from board_arcade.matches.rematches import awaited, goes_along, is_agreed
from board_arcade.matches.state import Ending, Stage
from tests.support.deciding import Bench, header_for, seating


def rematch(game="snakes", solo=False, number=2, with_bots=False):
    return Rematch(header_for(game, solo, number), with_bots)


def series_of(match):
    return series.games(match), tuple(series.wins_in(match, n) for n in range(match.setup.seats))


def finished(*players, **options):
    return Bench(*players, **options).start().finish()


def test_a_rematch_keeps_seats_and_options_and_moves_the_first_turn_on():
    room = finished("ana", "ben", game="ludo", clock=60, quick=True, teams=True)
    assert room.do("ben", rematch("ludo")) == ["accept"]
    assert (room.sequel, room.match.sequel) == (None, "")
    room.do("ana", rematch("ludo"))
    sequel = room.sequel.match
    assert room.match.sequel == sequel.header.code
    assert seating(sequel) == ["ana", "ben", "bot", "bot"]
    assert (sequel.setup, sequel.settings.clock) == (room.match.setup, 60)
    assert (sequel.stage, sequel.position.turn) == (Stage.SEEDING, 1)
    assert sequel.is_opener({"ana"})
    assert [person.seed for person in sequel.seated()] == [None, None]


def test_asking_again_changes_nothing():
    room = finished("ana", "ben")
    room.do("ana", rematch())
    assert room.do("ana", rematch()) == []
    room.do("ben", rematch())
    assert room.do("ben", rematch(number=3)) == room.do("ben", DeclineRematch()) == []
    assert room.sequel is None


def test_only_the_proposer_goes_on_with_bots_and_the_undecided_stay_behind():
    room = finished("ana", "ben", "cat")
    room.do("ben", rematch())
    room.do("cat", rematch())
    assert room.refusal("cat", rematch(with_bots=True)) == "not_proposer"
    room.do("ben", rematch(with_bots=True))
    assert seating(room.sequel.match) == ["bot", "ben", "cat", "bot"]
    assert room.sequel.match.is_opener({"ben"})
    assert [goes_along(room.match, {each}) for each in ("ana", "ben", "cat")] == [False, True, True]


def test_the_next_to_accept_takes_over_from_a_proposer_who_has_gone():
    room = finished("ana", "ben", "cat")
    room.do("ana", rematch())
    room.do("ben", rematch())
    room.tick(60, "ben", "cat")
    room.do("ben", rematch(with_bots=True))
    assert [(p.player, p.is_away) for p in room.sequel.match.seated()] == [
        ("ana", True),
        ("ben", False),
    ]


def test_someone_who_said_no_is_not_awaited_until_there_is_a_new_offer():
    room = finished("ana", "ben", "cat")
    assert room.do("ben", DeclineRematch()) == []
    room.do("ana", rematch())
    room.do("ben", DeclineRematch())
    assert [person.player for person in awaited(room.match)] == ["cat"]
    room.do("ana", DeclineRematch())
    room.do("cat", rematch())
    assert [person.player for person in awaited(room.match)] == ["ana", "ben"]


def test_someone_who_is_turned_down_chooses_whether_to_play_bots():
    room = finished("ana", "ben")
    room.do("ana", rematch())
    room.do("ben", DeclineRematch())
    assert room.do("ana", rematch()) == []
    room.tick(60, "ana")
    assert not is_agreed(room.match)
    room.do("ana", rematch(with_bots=True))
    room.match = room.sequel.match
    room.join("ben")
    assert room.seats == ["ana", "bot", "bot", "bot"]


def test_two_who_agree_start_once_the_one_who_said_no_has_gone():
    room = finished("ana", "ben", "cat")
    for player, answer in (("ana", rematch()), ("cat", DeclineRematch()), ("ben", rematch())):
        room.do(player, answer)
    assert not is_agreed(room.match)
    room.tick(60, "ana", "ben")
    assert is_agreed(room.match)


def test_someone_who_missed_the_offer_can_take_their_seat_and_their_wins_back():
    room = finished("ana", "ben", seats=2)
    score, (winner,) = series_of(room.match), placing.winners(room.match)
    loser = room.seats[1 - winner]
    room.tick(60, loser)
    room.do(loser, rematch())
    room.match = room.sequel.match
    assert room.seats[winner] == "bot"
    for player in ("eve", "ana", "ben"):
        room.join(player)
    assert (room.seats, series_of(room.match)) == (["ana", "ben"], score)


def test_one_tap_answers_for_everyone_on_a_device():
    room = Bench("ana")
    room.join("ana", "gran", another=True)
    room.start().finish().do("ana", rematch())
    assert seating(room.sequel.match) == ["ana", "gran", "bot", "bot"]


def test_it_brings_no_watcher_and_does_not_wait_for_an_absentee():
    room = Bench("ana", "ben", "cat", "eve", "zoe", seats=3).start()
    room.do("cat", Leave())
    room.tick(20, "ana", "eve")
    room.finish().do("ana", rematch())
    sequel = room.sequel.match
    assert seating(sequel) == ["ana", "bot", "bot"]
    assert sequel.watchers() == []


def test_the_series_adds_up_and_wins_leave_with_their_player():
    room, wins = Bench("ana", "ben", seats=2), [0, 0]
    for number in range(2, 7):
        wins[placing.winners(room.start().finish().match)[0]] += 1
        assert series_of(room.match) == (number - 1, tuple(wins))
        for player in ("ana", "ben"):
            room.do(player, rematch(number=number))
        room.match = room.sequel.match
        assert series_of(room.match) == (number - 1, tuple(wins))
    assert min(wins) > 0
    room.start().do("ben", Leave())
    assert series_of(room.match) == (5, (wins[0], 0))


def test_wins_stay_with_a_leader_whose_seat_is_given_away():
    room = finished("ana", "ben", seats=2, clock=0)
    (seat,) = placing.winners(room.match)
    leader, other = room.seats[seat], room.seats[1 - seat]
    for player in ("ana", "ben"):
        room.do(player, rematch())
    room.match = room.sequel.match
    room.start().join("eve")
    room.tick(400, other, "eve")
    room.hand_over(leader, by=other, at=400).do(other, GiveSeat(room.number("eve"), seat))
    assert dict(series_context(room.match)["wins"]) == {leader: 1, other: 0, "eve": 0}
    room.finish()
    for player in (other, "eve"):
        room.do(player, rematch(number=3))
    room.match = room.sequel.match
    room.join(leader)
    wins = dict(series_context(room.match)["wins"])
    assert (wins[leader], wins[other] + wins["eve"]) == (1, 1)


def test_an_offer_says_what_it_waits_for():
    def awaits(player):
        return offer_context(room.match, {player})["awaits"]

    room = finished("ana", "ben", "cat")
    room.do("ana", rematch())
    assert awaits("ana") == "Waiting for an answer from ben, cat."
    room.do("ben", rematch())
    room.do("cat", DeclineRematch())
    assert awaits("ben") == "Not everyone said yes. Waiting for ana to go on with bots."
    assert awaits("ana") == "Not everyone said yes. You can go on with bots in their seats."


@pytest.mark.parametrize(
    ("game", "seats", "turns"), [("four", 2, [1, 0, 1]), ("snakes", 4, [0] * 3)]
)
def test_against_one_bot_the_first_turn_alternates(game, seats, turns):
    solo, begun = Bench("ana", game=game, seats=seats, solo=True, clock=0), []
    for number in range(2, 5):
        solo.start().finish().do("ana", rematch(game, solo=True, number=number))
        solo.match = solo.sequel.match
        begun.append(solo.match.position.turn)
    assert begun == turns


def test_only_a_player_of_a_finished_room_can_ask():
    room = Bench("ana", "ben", "eve", seats=2).start()
    assert room.refusal("ana", rematch()) == "not_over"
    assert room.finish().refusal("eve", rematch()) == "not_seated"


def test_new_game_abandons_a_solo_round_and_you_go_first_again():
    solo = Bench("ana", solo=True).start()
    solo.roll("ana")
    solo.do("ana", rematch(solo=True))
    assert solo.match.ending is Ending.ABANDONED
    assert (solo.sequel.match.actions, solo.sequel.match.position.turn) == (0, 0)
