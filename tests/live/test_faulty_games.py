"""A game whose own code raises spoils its own tables, which say so, and nothing else."""

from django.utils.translation import gettext_lazy

from board_arcade import timing
from board_arcade.ludo.rules import LudoRules
from board_arcade.ludo.wording import LudoWording
from board_arcade.snakes.rules import SnakesRules
from tests.support.staging import Guest, awaits_choice, stage, stored
from tests.support.visiting import client_of, path_of, post_json, press

SNAKES = "snakes-and-ladders"
FAULT = "This game has a fault"


def raises(*args, **kwargs):
    raise ZeroDivisionError


def test_rules_that_raise_are_told_and_the_table_can_be_left(worker, monkeypatch, logged_faults):
    guests = [Guest(), Guest()]
    match, healthy = stage("ludo", guests), stage(SNAKES, guests)
    ana, elsewhere = worker.sit(match, guests[0]), worker.sit(healthy, guests[0])
    monkeypatch.setattr(LudoRules, "play_roll", raises)
    assert ana.refusal(do="roll", after=0) == "game_failed"
    answer = post_json(client_of(guests[0]), match, do="roll", after=0)
    assert (answer.status_code, answer.json()["refused"]["code"]) == (409, "game_failed")
    elsewhere.send(do="roll", after=0)
    assert elsewhere.expect(after=1)["die"]["seat"] == 0

    ana.send(do="leave")
    assert ana.close_code() is None
    assert not stored(match).seats_of(guests[0].players)
    assert logged_faults() == [ZeroDivisionError]


def test_a_bots_roll_that_raises_is_told_to_all_and_played_once_it_works(
    worker, clock, monkeypatch, logged_faults
):
    ana = Guest()
    match = stage(SNAKES, [ana])
    player, spectator = worker.sit(match, ana), worker.sit(match)
    roll = SnakesRules.play_roll
    with monkeypatch.context() as patch:
        patch.setattr(SnakesRules, "play_roll", lambda *a: raises() if a[1].turn else roll(*a))
        player.send(do="roll", after=0)
        clock.advance(timing.HEARTBEAT)
        for tab in (player, spectator):
            assert FAULT in tab.expect("refused")["message"]
    clock.advance(timing.HEARTBEAT)
    assert player.expect(after=4)["awaits"] == "roll"
    assert logged_faults() == [ZeroDivisionError]


def test_a_table_that_cannot_be_drawn_says_so_and_can_be_left(worker, monkeypatch, logged_faults):
    ana = Guest()
    match, client = stage("ludo", [ana]), client_of(ana)
    tab = worker.sit(match, ana)
    monkeypatch.setattr(LudoWording, "narrate", raises)
    tab.send(do="roll", after=0)
    assert tab.close_code() == worker.enter(match, ana).close_code() == 4410
    assert "Your earlier game has a fault" in client.get("/games/ludo/").text
    page = client.get(path_of(match))
    assert (page.status_code, FAULT in page.text) == (200, True)
    press(client, page, "leave")
    assert stored(match).ending == "abandoned"
    assert logged_faults() == [ZeroDivisionError]


def test_a_lazy_translation_is_pushed_as_a_sentence_in_each_language(worker, monkeypatch):
    for name in ("offer", "narrate", "score", "prompt"):
        monkeypatch.setattr(LudoWording, name, lambda *args: gettext_lazy("Roll the dice"))
    ana = Guest()
    match = stage("ludo", [ana], until=awaits_choice)
    for language, words in (("en", "Roll the dice"), ("es", "Tirar el dado")):
        state = worker.sit(match, ana, language).settle()
        said = [state["moves"][0]["label"], state["log"][0]["text"], state["scores"][0]]
        assert {*said, state["status"]} == {words}


def test_a_turn_for_a_seat_that_is_not_there_is_not_stored(worker, monkeypatch, logged_faults):
    ana = Guest()
    match = stage(SNAKES, [ana], seats=2)
    tab = worker.sit(match, ana)
    monkeypatch.setattr(
        SnakesRules, "play_roll", lambda _, state, face: (state._replace(turn=2), ())
    )
    assert tab.refusal(do="roll", after=0) == "game_failed"
    assert (tab.close_code(), stored(match).actions) == (None, 0)
    assert logged_faults() == [ValueError]


def test_words_that_are_not_text_fail_inside_the_guard(worker, monkeypatch, logged_faults):
    ana = Guest()
    match, client = stage("ludo", [ana]), client_of(ana)
    monkeypatch.setattr(LudoWording, "score", lambda *args: object())
    assert worker.enter(match, ana).close_code() == 4410
    assert FAULT in client.get(path_of(match)).text
    assert FAULT in client.get("/games/ludo/").text
    assert post_json(client, match, do="continue").json()["refused"]["code"] == "game_failed"
    assert set(logged_faults()) == {TypeError}
