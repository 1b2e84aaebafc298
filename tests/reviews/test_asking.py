"""Who gets a review, and how it is worked out only once."""

import math
import threading
import time

import pytest
from django.db import OperationalError
from django.test import Client

from board_arcade import timing
from board_arcade.matches import commands
from board_arcade.models import HourlyCount, StoredReview, Table
from board_arcade.reviews import claims, working
from board_arcade.storage import store
from board_arcade.web import rate_limits
from tests.support.listings import set_listing
from tests.support.reviewing import JSON, ByScore, ask, reviewed, words_of
from tests.support.staging import Guest, is_over, stage
from tests.support.visiting import client_of, path_of

pytestmark = pytest.mark.django_db


def statuses(client, match):
    path = path_of(match, "review")
    ways = [client.get(path), client.get(path, headers=JSON), client.post(path), ask(client, match)]
    return {answer.status_code for answer in ways}


def finished(count):
    return [stage("snakes-and-ladders", [Guest()], until=is_over) for _ in range(count)]


@pytest.fixture
def judged(monkeypatch):
    """The setup of each review that is begun."""
    begun, review_of = [], working.review_of

    def noting(setup, *rest):
        begun.append(setup)
        return review_of(setup, *rest)

    monkeypatch.setattr(working, "review_of", noting)
    return begun


def test_there_is_none_before_the_end(admin_client):
    ana = Guest()
    lobby = stage("ludo", [ana, Guest()], start=False)
    running = stage("ludo", [ana], until=lambda match: match.actions == 40)
    for match in (lobby, running):
        for client in (client_of(ana), client_of(), admin_client):
            assert statuses(client, match) == {404}
    assert not StoredReview.objects.exists()


def test_there_is_none_without_an_action(client):
    ana = Guest()
    match = store.run(stage("ludo", [ana]), commands.Leave(), ana.players)
    assert is_over(match)
    assert statuses(client, match) == {404}


def test_a_game_without_a_judge_has_none(client, settings):
    settings.BOARD_ARCADE = {"GAMES": ["tests.support.stones.Stones"]}
    set_listing("stones", title="Stones", game="stones")
    match = stage("stones", [Guest()], until=is_over)
    assert statuses(client, match) == {404}
    assert "review/" not in client.get(path_of(match, "replay")).text


def test_a_get_starts_nothing(client, snakes, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks() as started:
        assert client.get(path_of(snakes, "review"), headers=JSON).json()["status"] == "unasked"
        assert "Work out the review" in client.get(path_of(snakes, "review")).text
    assert not started
    assert not StoredReview.objects.exists()
    assert not HourlyCount.objects.exists()


def test_without_scripts_a_button_leads_to_a_page_that_refreshes(snakes):
    client, path = Client(enforce_csrf_checks=True), path_of(snakes, "review") + "?seat=1"
    first = client.get(path)
    assert "refresh" not in first.text
    assert client.post(path).status_code == 403
    token = {"csrfmiddlewaretoken": first.context["csrf_token"]}
    waiting = client.post(path, token, follow=True)
    assert waiting.redirect_chain == [(path, 302)]
    assert '<noscript><meta http-equiv="refresh"' in waiting.text
    working.work_through_queue()
    done = client.get(path)
    assert "refresh" not in done.text
    assert done.context["review"]["subject"].name == "Ben"


def test_it_is_worked_out_once_whichever_workers_are_asked(client, snakes, judged, monkeypatch):
    assert ask(client, snakes).json()["status"] == "working"
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(claims, "_STARTED_AS", "another")
        assert ask(client, snakes).json()["status"] == "working"
        claims.claim(snakes.header.id)
        working.work_through_queue()
    assert not judged
    working.work_through_queue()
    monkeypatch.setattr(claims, "_STARTED_AS", "restarted")
    claims.claim(snakes.header.id)
    reviewed(client, snakes)
    assert len(judged) == 1


def test_another_worker_takes_over_once_a_claim_has_lapsed(client, snakes, monkeypatch):
    ask(client, snakes)
    StoredReview.objects.update(claimed_until=time.time() - 1, progress=0.5)
    monkeypatch.setattr(claims, "_STARTED_AS", "another")
    assert client.get(path_of(snakes, "review"), headers=JSON).json()["status"] == "unasked"
    assert ask(client, snakes).json()["progress"] == 0
    reviewed(client, snakes)


def test_reviews_take_turns_and_say_how_many_are_ahead(client):
    matches = finished(3)
    assert [ask(client, match).json()["text"] for match in matches] == [
        "Going through the game…",
        "1 review is ahead of this one.",
        "2 reviews are ahead of this one.",
    ]
    assert claims.next_in_turn()[0] == matches[0].header.id
    working.work_through_queue()
    assert {ask(client, match).json()["status"] for match in matches} == {"ready"}


def test_progress_is_stored_and_waiting_claims_are_renewed(client, pig, monkeypatch):
    first, second = pig(), pig()
    ask(client, first), ask(client, second)
    noted, seen = threading.Event(), []
    review_of, note_progress = working.review_of, claims.note_progress

    def pausing(setup, start, plays, on_progress, by_others):
        on_progress(len(plays) // 2)
        noted.wait()
        return review_of(setup, start, plays)

    def noting(table, progress):
        note_progress(table, progress)
        if progress and not noted.is_set():
            seen.append(ask(client, first).json()["progress"])
            seen.append(StoredReview.objects.get(pk=second.header.id).claimed_until)
            noted.set()

    until = StoredReview.objects.get(pk=second.header.id).claimed_until
    monkeypatch.setattr(timing, "REVIEW_BEAT", 0.01)
    monkeypatch.setattr(working, "review_of", pausing)
    monkeypatch.setattr(claims, "note_progress", noting)
    working.work_through_queue()
    assert seen[0] == round(first.actions // 2 / first.actions, 2)
    assert seen[1] > until


def test_an_address_gets_only_so_many_new_reviews(client, monkeypatch):
    monkeypatch.setattr(rate_limits, "REVIEWS_PER_HOUR", 2)
    first, second, third = finished(3)
    for _ in range(3):
        assert ask(client, first).status_code == ask(client, second).status_code == 200
    refused = ask(client, third)
    assert (refused.status_code, refused.json()["refused"]["code"]) == (429, "too_many_reviews")
    page = client.post(path_of(third, "review"))
    assert page.status_code == 429
    assert "Too many reviews were asked for from your network." in page.text
    reviewed(client, first)
    assert ask(Client(REMOTE_ADDR="203.0.113.9"), third).json()["status"] == "working"


def test_a_full_queue_refuses_until_it_has_room(client, monkeypatch):
    monkeypatch.setattr(claims, "MOST_WAITING", 1)
    first, second = finished(2)
    ask(client, first)
    refused = ask(client, second)
    assert refused.status_code == 429
    assert refused.json()["refused"]["message"].startswith("Too many reviews are being worked out")
    assert HourlyCount.objects.get().uses == 1
    working.work_through_queue()
    reviewed(client, second)


def exits(self, state):
    raise SystemExit


@pytest.mark.parametrize("chances", [lambda *_: 1 / 0, lambda *_: [math.nan] * 2, exits])
def test_a_failing_judge_is_reported_and_can_be_tried_again(
    client, pig, monkeypatch, logged_faults, chances
):
    match = pig()
    with monkeypatch.context() as faulty:
        faulty.setattr(ByScore, "chances", chances)
        ask(client, match)
        working.work_through_queue()
    assert len(logged_faults()) == 1
    assert ask(client, match).json()["status"] == "failed"
    page = client.get(path_of(match, "review"))
    assert "This review could not be worked out." in words_of(page)
    assert "Try again" in words_of(page)
    assert ask(client, match, again="on").json()["status"] == "working"
    reviewed(client, match)


@pytest.mark.parametrize("limit", ["REVIEW_STALL", "REVIEW_LIMIT"])
def test_an_endless_judge_is_stopped_and_the_next_review_goes_on(
    client, pig, monkeypatch, logged_faults, limit
):
    stuck, healthy, threads = pig(), pig(), []
    chances, fail = ByScore.chances, claims.fail

    def endless_at_first(self, state):
        if not threads:
            threads.append(threading.current_thread())
            monkeypatch.setattr(timing, limit, 0)
            while True:
                time.sleep(0.001)
        return chances(self, state)

    def fail_and_be_patient(table):
        monkeypatch.setattr(timing, limit, 3600)
        fail(table)

    monkeypatch.setattr(ByScore, "chances", endless_at_first)
    monkeypatch.setattr(claims, "fail", fail_and_be_patient)
    monkeypatch.setattr(timing, "REVIEW_BEAT", 0.01)
    ask(client, stuck), ask(client, healthy)
    working.work_through_queue()
    assert [ask(client, each).json()["status"] for each in (stuck, healthy)] == ["failed", "ready"]
    threads[0].join(30)
    assert not threads[0].is_alive()
    assert logged_faults() == [TimeoutError]


def test_a_short_outage_wastes_no_work(client, snakes, judged, monkeypatch):
    finish, failures = claims.finish, [OperationalError("gone")] * 2

    def finish_after_outage(*arguments):
        if failures:
            raise failures.pop()
        finish(*arguments)

    monkeypatch.setattr(claims, "finish", finish_after_outage)
    # Closing the connection would end this test's transaction.
    monkeypatch.setattr(working.connections, "close_all", lambda: None)
    monkeypatch.setattr(timing, "REVIEW_BEAT", 0.01)
    reviewed(client, snakes)
    assert (failures, len(judged)) == ([], 1)


def test_it_goes_with_its_table_even_while_it_waits(client):
    done, waiting = finished(2)
    reviewed(client, done)
    ask(client, waiting)
    Table.objects.all().delete()
    working.work_through_queue()
    assert not StoredReview.objects.exists()
