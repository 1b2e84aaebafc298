from board_arcade.matches.commands import Leave, Rematch
from board_arcade.matches.state import Ending, Stage
from tests.support.deciding import Bench, header_for, seating


def rematch(game="snakes", solo=False, number=2):
    return Rematch(header_for(game, solo, number))


def test_a_rematch_keeps_seats_and_options_and_moves_the_first_turn_on():
    room = Bench("ana", "ben", game="ludo", clock=60, quick=True, teams=True).start().finish()
    room.do("ben", rematch("ludo"))
    sequel = room.sequel.match
    assert room.match.sequel == sequel.header.code
    assert seating(sequel) == ["ana", "ben", "bot", "bot"]
    assert (sequel.setup, sequel.settings.clock) == (room.match.setup, 60)
    assert (sequel.stage, sequel.position.turn) == (Stage.SEEDING, 1)
    assert sequel.is_opener({"ana"})
    assert [person.seed for person in sequel.seated()] == [None, None]


def test_everyone_who_asks_gets_the_same_rematch():
    room = Bench("ana", "ben").start().finish()
    room.do("ana", rematch())
    assert room.do("ben", rematch(number=3)) == []
    assert room.sequel is None


def test_it_brings_present_watchers_and_keeps_an_absentees_seat():
    room = Bench("ana", "ben", "cat", "eve", "zoe", seats=3).start()
    room.do("cat", Leave())
    room.tick(20, "ana", "eve")
    room.finish().do("ana", rematch())
    sequel = room.sequel.match
    assert seating(sequel) == ["ana", "ben", "bot"]
    assert sequel.person_in(1).is_away
    assert [person.player for person in sequel.watchers()] == ["eve"]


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
