"""Uses a copy of `host/`, which is the working directory, and prints what happened."""

import asyncio
import json
import unittest
from datetime import timedelta
from importlib import invalidate_caches
from pathlib import Path

import clock
from api_headers import api_headers
from commands import fix_chance, manage, start_site
from django.apps import apps
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from faults import ids_by_mistake
from reading import answers, described, fields, public_names
from verify import verify
from visitor import Visitor, arrive, code_in, drop_discs, new_user, play, send_seeds, win_at_four
from vouch import vouch

PUBLIC = public_names(Path(__file__).parents[1])
CUP = ["ana", "ben", "cat", "dan", "eve", "fay", "gus", "hal"]


def signal(name):
    """Waits for the next. The cup's receiver comes first, so it has run by then."""
    from scores import models

    return described(getattr(models, name).get(timeout=60), PUBLIC)


def signals():
    return [signal("started"), signal("finished")]


def contracts():
    from mysite.games import Split
    from pig.tests import PigTests

    from board_arcade.testing import check_game

    result = unittest.defaultTestLoader.loadTestsFromTestCase(PigTests).run(unittest.TestResult())
    return {
        "pig": [result.testsRun, [text for _, text in result.failures + result.errors]],
        "split": check_game(Split(), matches=1, seed=2),
    }


def against_a_bot(game):
    from board_arcade.results import read_signed_result

    code = ana.open(game, players=2)
    page = ana.at(code).text
    send_seeds(code, [ana])
    play(code, [ana])
    record = ana.at(code, "record")
    Path("match.json").write_bytes(record.content)
    return {
        "first page": page,
        "last page": ana.at(code).text,
        "guide": ana.page(f"/arcade/games/{game}/guide/").text,
        "record": record.json(),
        "replayed": manage("arcade_replay", "match.json"),
        "signals": signals(),
        "claims": read_signed_result(ana.signed_result(code)),
    }


def cup_table(*names):
    """Each player finds it on the cup's page."""
    players = [people[name] for name in names]
    (code,) = {code_in(player.page("/cup/spring/").text) for player in players}
    return code, players


def let_minutes_pass(count):
    """As on a running site, which has `arcade_due` scheduled."""
    for _ in range(count):
        clock.advance(60)
        manage("arcade_due")


def cup():
    printed = manage("start_cup", "spring", *CUP).split()
    win_at_four(*cup_table("ana", "ben"), ana)
    ended = [signals()[1]]
    code, (cat, dan) = cup_table("cat", "dan")
    drop_discs(code, [cat, dan], "12")
    cat.resign(code)
    ended.append(signals()[1])
    win_at_four(*cup_table("ana", "dan"), dan)
    ended.append(signals()[1])

    # Eve does not come to Fay's table, and neither Gus nor Hal to theirs.
    arrive(*cup_table("fay"))
    let_minutes_pass(59)
    still_open = cup_table("eve", "fay")[0]
    let_minutes_pass(2)
    ended += sorted((signal("finished") for _ in range(2)), key=lambda match: match["reference"])

    win_at_four(*cup_table("dan", "fay"), people["fay"])
    ended.append(signals()[1])
    page = guest.page("/cup/spring/").text
    return {"printed": printed, "ended": ended, "open after 59 minutes": still_open, "page": page}


def ladder():
    from board_arcade.hosting import open_table
    from board_arcade.results import export, finished_matches, leaderboard, matches_of

    players, boards, ended = [people["gus"], people["hal"]], [], []
    gus, hal = (player.user for player in players)
    for _ in range(5):
        clock.advance(1)
        boards.append(leaderboard("ladder"))
        win_at_four(code_in(open_table("ladder", [gus, hal], rated=True).url), players, players[1])
        ended.append(signals()[1])
    newest = matches_of(hal, listing="ladder", limit=2)
    pages = {
        "newest": newest,
        "older": matches_of(hal, listing="ladder", before=newest[-1]),
        "after the first": finished_matches(after=ended[0]["number"], limit=3),
    }
    return {name: [described(match, PUBLIC) for match in page] for name, page in pages.items()} | {
        "ended": ended,
        "ranked early": any(boards),
        "rows": [fields(row, PUBLIC["LeaderboardRow"]) for row in leaderboard("ladder")],
        "top": len(leaderboard("ladder", limit=1)),
        "json": guest.page("/arcade/games/ladder/leaderboard.json").json(),
        "export": json.loads(json.dumps(export(hal))),
        "user id": hal.pk,
    }


def reserved_with_a_bot():
    from mysite.asgi import application
    from semi_final import semi_final

    from board_arcade.hosting import open_table

    users, deadline = (ana.user, people["ben"].user), timezone.now() + timedelta(days=1)
    table = semi_final(*users, deadline)
    try:
        refusal = open_table("ludo", [ana.user, ana.user])
    except ValueError as error:
        refusal = str(error)
    names = ("table", "table_by_id", "leaderboard", "no_leaderboard", "scripts")
    return {
        "table": described(table, PUBLIC),
        "again": semi_final(*reversed(users), deadline).id,
        "refusal": refusal,
        "tags": {name: render_to_string(f"tags/{name}.html", {"table": table}) for name in names},
        "socket": asyncio.run(ana.first_push(application, ana.config(code_in(table.url)))),
    }


def send(name, secret, *edits):
    """Send one of the requests that http-api.md prints. Returns the status and the JSON."""
    request = Path(f"api/{name}.http").read_text()
    for edit in edits:
        request = request.replace(*edit)
    head, _, body = request.partition("\n\n")
    (method, path), *lines = (line.split(" ", 1) for line in head.splitlines())
    headers = {key.rstrip(":"): value for key, value in lines} | api_headers(secret)
    kind = headers.pop("Content-Type", "")
    answer = Visitor().generic(method, f"/arcade{path}", body, kind, headers=headers)
    return [answer.status_code, answer.json() if answer.content else None]


def over_http():
    secret = apps.get_model("board_arcade.HostSite").objects.get().secret
    seen = {"export": send("export", secret), "open": send("open", secret)}
    seen["again"] = send("open", secret)
    seen["twice seated"] = send("open", secret, ('"57"', '"42"'), ("final", "replay"))
    seen["wrong secret"] = send("matches", secret[::-1])
    code, players = code_in(seen["open"][1]["url"]), [Visitor(), Visitor()]
    for player, user in zip(players, (42, 57), strict=True):
        player.enter_frame("blog", voucher=vouch(secret, user, "Someone"))
    drop_discs(code, players, "12")
    players[1].resign(code)
    seen["signal"], seen["claims"] = signals()[1], verify(secret, players[0].signed_result(code))
    seen["matches"] = send("matches", secret)
    last = seen["matches"][1]["last"]
    seen["next page"] = send("matches", secret, ("after=0", f"after={last}"))
    seen["keep off"], seen["kept off"] = send("keep_off", secret), send("export", secret)
    seen["erase"], seen["erased"] = send("erase", secret), send("export", secret)
    seen["matches after erasing"] = send("matches", secret)
    return seen


clock.stop_at(clock.WRITTEN_AT)
fix_chance("host")
start_site()
seen = {"check ids": ids_by_mistake(), "check": manage("check", "--fail-level", "DEBUG")}
manage("makemigrations", "cup")
invalidate_caches()
manage("migrate")
people = {name: new_user(name, last_name=name.title()) for name in CUP}
ana, guest, admin = people["ana"], Visitor(), new_user("admin", is_staff=True, is_superuser=True)
for game in ("pig", "split"):
    admin.add_listing(game, game)
admin.add_listing("ladder", "four", ranked=True)
admin.add("hostsite", name="A blog", key="blog", origins="https://blog.example.com")

seen |= {"contracts": contracts(), "pig": against_a_bot("pig"), "split": against_a_bot("split")}
seen |= {"cup": cup(), "ladder": ladder(), "reserved": reserved_with_a_bot(), "http": over_http()}
seen["home"], seen["feed"] = guest.page("/").text, guest.page("/arcade/catalog.json").json()
seen["url names"] = [
    reverse("board_arcade:leaderboard", args=["ladder"]),
    reverse("board_arcade:own-page"),
    reverse("board_arcade:your-games"),
]
patterns = [each for kind in ("Pages", "Leaderboards", "The HTTP API") for each in PUBLIC[kind]]
code = code_in(seen["ladder"]["ended"][0]["url"])
seen["paths"] = answers(ana, patterns, slug="ladder", code=code, key="blog")
print(json.dumps(seen, default=str))
