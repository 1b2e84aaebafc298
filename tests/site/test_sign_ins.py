"""Failed sign-ins on the ready-made site."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from axes.models import AccessAttempt, AccessLog
from django.contrib.auth.hashers import MD5PasswordHasher
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db.models import F
from django.http import HttpResponse
from django.test import Client

from arcade import sign_ins

PAGES = ["/sign-in/", "/admin/login/"]
RIGHT = "the right one"


@pytest.fixture(autouse=True)
def owner(db):
    return User.objects.create_superuser("admin", password=RIGHT)


def attempt(password="wrong", name="admin", client=None, page=PAGES[0], peer="8.8.8.8", **headers):
    fields = {"username": name, "password": password}
    return (client or Client()).post(page, fields, REMOTE_ADDR=peer, headers=headers)


def statuses(times, **options):
    return [attempt(**options).status_code for _ in range(times)]


def wait(minutes):
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=minutes))


@pytest.mark.parametrize("page", PAGES)
def test_the_sixth_attempt_costs_no_hash_and_the_lock_ends_by_itself(page, monkeypatch):
    assert statuses(5, page=page) == [200] * 5
    wait(10)
    with monkeypatch.context() as patch:
        patch.setattr(MD5PasswordHasher, "encode", lambda *args: pytest.fail("It was hashed."))
        for other, name in zip(PAGES, ["admin", " \uff41dmin "], strict=True):
            refused = attempt(RIGHT, name, page=other, user_agent="Another browser")
            assert refused.status_code == 429
    assert "Try again in 5 minutes." in refused.text
    assert 0 < int(refused["Retry-After"]) <= 300
    wait(5)
    assert attempt(RIGHT, page=page).status_code == 302


def test_changing_the_username_does_not_get_round_the_limit():
    assert [attempt(name=f"n{n}").status_code for n in range(21)] == [200] * 20 + [429]


def test_signing_in_forgives_only_that_users_failures():
    User.objects.create_user("ana", password=RIGHT)
    statuses(4), statuses(4, name="ana")
    assert attempt(RIGHT, "ana").status_code == 302
    assert statuses(2) == [200, 429]
    assert statuses(2, name="ana") == [200, 200]


def test_a_stranger_locks_out_neither_another_address_nor_a_known_browser():
    User.objects.create_user("ana", password=RIGHT)
    own, anas = Client(), Client()
    attempt(RIGHT, client=own), attempt(RIGHT, "ana", client=anas)
    own.post("/sign-out/")
    assert statuses(6)[-1] == 429
    assert attempt(RIGHT, peer="9.9.9.9").status_code == 302
    assert attempt(RIGHT, client=anas).status_code == 429
    assert attempt(RIGHT, client=own).status_code == 302
    assert statuses(6, client=own) == [200] * 5 + [429]


@pytest.mark.parametrize(
    ("chosen", "peer", "added"),
    [
        ({}, "127.0.0.1", ""),
        ({}, "8.8.8.8", ", 8.8.8.8"),
        ({"PROXIES": 1}, "127.0.0.1", ", 8.8.8.8"),
        ({"PUBLIC_URL": "https://games.example.com"}, "127.0.0.1", ", 8.8.8.8"),
    ],
)
def test_a_forged_header_neither_evades_nor_frames(settings, chosen, peer, added):
    settings.BOARD_ARCADE = {**settings.BOARD_ARCADE, **chosen}
    tried = [attempt(peer=peer, x_forwarded_for=f"9.9.9.{n}{added}") for n in range(6)]
    assert tried[-1].status_code == 429
    victim = {"peer": peer, "x_forwarded_for": "9.9.9.1"} if chosen else {"peer": "9.9.9.1"}
    assert attempt(RIGHT, **victim).status_code == 302


def test_an_ipv6_subscriber_is_one_address():
    assert [attempt(peer=f"2a00:1::{n}").status_code for n in range(6)][-1] == 429
    assert attempt(peer="2a00:1:0:1::1").status_code == 200


def test_one_sources_attempts_take_turns(rf, monkeypatch):
    counted, is_inside, overlaps = [], threading.Lock(), []
    others_are_waiting = threading.Semaphore(0)

    def source_of(request):
        others_are_waiting.release()
        return "one"

    def hash_and_count(view, request, source):
        overlaps.append(not is_inside.acquire(blocking=False))
        for _ in range(8 if len(overlaps) == 1 else 0):
            others_are_waiting.acquire()
        counted.append(source)
        is_inside.release()
        return HttpResponse()

    monkeypatch.setattr(sign_ins, "source_of", source_of)
    monkeypatch.setattr(sign_ins, "seconds_to_wait", lambda *args: len(counted) >= 5)
    monkeypatch.setattr(sign_ins, "_attempt", hash_and_count)
    monkeypatch.setattr(sign_ins, "too_many", lambda *args: HttpResponse(status=429))
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(sign_ins.limited(HttpResponse), [rf.post("/") for _ in range(8)]))
    assert overlaps == [False] * 5


def test_nothing_typed_and_no_address_is_logged_or_stored(owner, caplog):
    attempt("hunter2", "hunter2\nERROR forged", user_agent="hunter2")
    statuses(6, password="hunter2")
    lines = [each.getMessage() for each in caplog.records if each.name != "django.request"]
    assert len(lines) == 7
    assert lines[0].endswith("failed, as no known user.")
    assert lines[1].endswith(f"failed, as user {owner.pk}.")
    assert lines[6].endswith("was refused unchecked.")
    kept = caplog.text + str(list(AccessAttempt.objects.values()))
    assert [each for each in ("hunter2", "forged", "8.8.8.8", "admin") if each in kept] == []


def test_a_lock_can_be_lifted_and_old_rows_are_cleared():
    statuses(5)
    call_command("clearsignins")
    assert attempt().status_code == 429
    call_command("axes_reset")
    assert attempt(RIGHT).status_code == 302
    attempt()
    wait(16)
    call_command("clearsignins")
    assert (AccessAttempt.objects.count(), AccessLog.objects.count()) == (0, 0)
