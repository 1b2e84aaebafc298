"""Uses a copy of `host/`, which is the working directory, and prints what happened."""

import asyncio
import io
import json
import sys
from pathlib import Path
from unittest.mock import patch

import jwt
from commands import manage, start_site
from django.apps import apps
from django.urls import reverse
from faults import ids_by_mistake
from reading import answers, described, public_names
from verify import verify
from visitor import Visitor, code_in, new_user, play
from vouch import vouch

PUBLIC = public_names(Path(__file__).parents[1])


def signals():
    from scores.models import finished, started

    return [described(queue.get(timeout=60), PUBLIC) for queue in (started, finished)]


def sprint_by_forms():
    from board_arcade.results import finished_matches, read_signed_result

    page = ana.post("/arcade/games/sprint/play/", follow=True)
    code = code_in(page.wsgi_request.path)
    for _ in range(200):
        if not (following := ana.press(page.text, "move", "roll", "continue")):
            break
        page = following
    assert finished_matches(), "Sprint did not end."
    signed = ana.signed_result(code)
    try:
        forged = read_signed_result(signed.rpartition(".")[0] + ".AAAA")
    except jwt.InvalidTokenError:
        forged = "refused"
    return {
        "code": code,
        "last page": page.text,
        "guide": ana.page("/arcade/games/sprint/guide/").text,
        "record": ana.at(code, "record").json(),
        "signals": signals(),
        "claims": read_signed_result(signed=signed),
        "forged": forged,
    }


def relay_in_a_frame():
    secret = apps.get_model("board_arcade.HostSite").objects.get().secret
    dev = Visitor()
    dev.enter_frame("blog", voucher=vouch(secret, 42, "Dev"))
    code = dev.open("relay", level="slow", **{"option-rain": "on"})
    page = dev.at(code).text
    # Both runners start together, so the second roll is the first that leaves a choice.
    play(code, [dev], rolls=1)
    hint = dev.roll_and_ask_for_hint(code)
    play(code, [dev])
    dev.page("/arcade/games/relay/")
    return {
        "page": page,
        "hint": hint,
        "record": dev.at(code, "record").json(),
        "signals": signals(),
        "claims": verify(secret, dev.signed_result(code)),
    }


def listed_results():
    from board_arcade.results import finished_matches

    pages = [finished_matches(), finished_matches(limit=1), finished_matches(after=1)]
    return [[described(match, PUBLIC) for match in page] for page in pages]


def first_push(code):
    from mysite.asgi import application

    return asyncio.run(ana.first_push(application, ana.config(code)))


def paths(code):
    kinds = ("Pages", "For other sites", "Standalone")
    patterns = [each for kind in kinds for each in PUBLIC[kind]]
    return answers(guest, patterns, slug="snakes-and-ladders", code=code, key="blog")


def commands(record):
    Path("match.json").write_text(json.dumps(record))
    line = b'{"game": "snakes", "players": 2, "actions": ["roll 3", "roll 9"]}\n'
    with patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(line))):
        trace = manage("arcade_replay", "--trace", "-")
    small = ["--players", 2, "--games", 1, "--seed", 2026]
    options = ["--option", "board=parchis", "--option", "quick"]
    natural = ["--natural-primary", "--natural-foreign", "--output", "listings.json"]
    manage("dumpdata", *PUBLIC["Model labels for dumps"], *natural)
    return {
        "replay": manage("arcade_replay", "match.json"),
        "trace": json.loads(trace),
        "tournament": manage("arcade_tournament", "easy:priority", *options, *small),
        "own tournament": manage("arcade_tournament", "normal:slow", "--game", "relay", *small),
        "tidy": manage("arcade_tidy"),
        "loaddata": manage("loaddata", "listings.json"),
    }


start_site()
seen = {"check ids": ids_by_mistake(), "check": manage("check", "--fail-level", "DEBUG")}
guest, ana = Visitor(), new_user("ana", first_name="Ana", last_name="García")
admin = new_user("admin", is_staff=True, is_superuser=True)
for game in ("sprint", "relay"):
    admin.add_listing(game, game)
admin.add("hostsite", name="A blog", key="blog", origins="https://blog.example.com")

seen["tags"] = {"home": ana.page("/").text} | {
    name: ana.page(f"/tags/{name}/").text for name in ("game", "catalog", "unknown", "standalone")
}
seen["in the layout"] = guest.page("/arcade/games/ludo/").text
seen["sprint"], seen["relay"] = sprint_by_forms(), relay_in_a_frame()
seen["user id"] = ana.user.pk
seen["finished matches"] = listed_results()
seen["may play"] = {
    "guest": guest.ask_to_play("ludo").headers.get("Location"),
    "user": ana.ask_to_play("parchis").status_code,
    "staff": admin.ask_to_play("parchis").headers.get("Location"),
}
seen["url names"] = [
    reverse("board_arcade:catalog"),
    reverse("board_arcade:game", args=["ludo"]),
    reverse("board_arcade:guide", kwargs={"slug": "ludo"}),
]
seen["paths"] = paths(seen["sprint"]["code"])
seen["frame policy"] = guest.page("/arcade/embed/ludo/?host=blog")["Content-Security-Policy"]
seen["feed"] = guest.page("/arcade/catalog.json").json()
seen["commands"] = commands(seen["sprint"]["record"])
seen["optional parts"] = sorted(sys.modules["relay.game"].called)
seen["socket"] = first_push(ana.open("ludo", room=""))
print(json.dumps(seen, default=str))
