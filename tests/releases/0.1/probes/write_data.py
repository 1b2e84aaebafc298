"""Wrote `data/`, once, through the pages, admin and commands of release 0.1 (commit 3680b5a).

With that commit and the shared probes on PYTHONPATH, and an empty ARCADE_DATA_DIR:

    python write_data.py
    python open_data.py > ../data/expected.json

So `expected.json` is what the release itself made of the folder. Do not write either again.
"""

import json
import os
import time
from functools import partial
from pathlib import Path

import clock
import jwt
from commands import manage, save_site, start_site
from django.apps import apps
from visitor import Visitor, cover_file, play, start

DATA = Path(__file__).parents[1] / "data"
PASSWORD = "a password that only this fixture uses"
play = partial(play, after_each=partial(clock.advance, 2))
tables = {}


def signed_in(username):
    visitor = Visitor()
    visitor.submit("/sign-in/", username=username, password=PASSWORD)
    return visitor


def add_listing():
    admin.submit("/admin/board_arcade/category/add/", name="Short", slug="short", order=1)
    fields = {
        "title": "Lunch Ludo",
        "title_es": "Ludo de sobremesa",
        "summary": "Over before the coffee.",
        "description": "One paragraph.\n\nAnd <another>.",
        "cover_alt": "A grey dusk",
        "game": "ludo",
        "option-ludo-quick": "on",
        "lock-ludo-quick": "on",
        "status": "published",
        "featured": "on",
        "order": 5,
        "categories": apps.get_model("board_arcade.Category").objects.get(slug="short").pk,
    }
    admin.submit(
        "/admin/board_arcade/listing/add/", **fields, slug="quick-ludo", cover=cover_file()
    )
    pk = apps.get_model("board_arcade.Listing").objects.get(slug="quick-ludo").pk
    admin.submit(f"/admin/board_arcade/listing/{pk}/change/", **fields, slug="lunch-ludo")


def add_site():
    path = "/admin/board_arcade/hostsite/"
    admin.submit(path + "add/", name="A blog", key="blog", origins="https://blog.example.com")
    sites = apps.get_model("board_arcade.HostSite").objects
    admin.submit(path, action="rotate_secret", _selected_action=sites.get().pk)
    return sites.get()


def open_table(name, slug, *who, room=True):
    """Two seats and a quick game. The first of `who` opens it, and the second joins."""
    players = [people[each] for each in who]
    choices = {"players": 2, "option-quick": "on", **({"room": ""} if room else {})}
    code = players[0].open(slug, **choices)
    tables[name] = {"code": code, "players": who}
    if room and who[0] in typed:
        players[0].do(
            code, "rename", person=players[0].config(code)["people"][0], name=typed[who[0]]
        )
    if who[1:]:
        players[1].do(code, "join", name=typed.get(who[1], ""))
        start(code, players)
    return code, players


def finish(name, *arguments, **options):
    code, players = open_table(name, *arguments, **options)
    play(code, players)
    record = DATA / "records" / f"{name.removeprefix('finished ').replace(' ', '-')}.json"
    record.write_bytes(players[0].at(code, "record").content)


clock.stop_at(clock.WRITTEN_AT)
start_site()
(DATA / "records").mkdir(parents=True)
os.environ["DJANGO_SUPERUSER_PASSWORD"] = PASSWORD
manage("createsuperuser", "--noinput", "--username=admin", "--email=admin@example.com")
admin = signed_in("admin")
admin.submit("/admin/auth/user/add/", username="ana", password1=PASSWORD, password2=PASSWORD)
add_listing()
site = add_site()

people = {"user": signed_in("ana"), "guest": Visitor(), "framed": Visitor(), "vouched": Visitor()}
typed = {"guest": "Benjamín 🎲", "framed": "<b>Cleo</b>"}
claims = {"iss": "blog", "aud": "board-arcade", "sub": "42", "name": "Dev"}
voucher = jwt.encode({**claims, "exp": int(time.time()) + 300}, site.secret)
vouched = people["vouched"].enter_frame("blog", voucher=voucher)
framed = people["framed"].enter_frame("blog")

finish("finished snakes", "snakes-and-ladders", "user", "guest")
finish("finished ludo", "lunch-ludo", "vouched", "framed")
manage("arcade_tidy")
# These two are not in the daily counts yet, and the second belongs in a row that exists.
finish("finished parchis", "parchis", "guest", "user")
finish("finished solo", "lunch-ludo", "user", room=False)

play(*open_table("running snakes", "snakes-and-ladders", "framed", "vouched"), rolls=40)
play(*open_table("running ludo", "ludo", "user", "guest"), rolls=30)
play(*open_table("running parchis", "parchis", "guest", "vouched"), rolls=30)
play(*open_table("running solo", "ludo", "guest", room=False), rolls=5)
open_table("lobby snakes", "snakes-and-ladders", "guest")
open_table("lobby ludo", "lunch-ludo", "framed")
open_table("lobby parchis", "parchis", "user")

held = {
    "left at": time.time(),
    "password": PASSWORD,
    "admin session": admin.cookies["sessionid"].value,
    "guest session": people["guest"].cookies["sessionid"].value,
    "framed guest": framed["guest"],
    "vouched token": vouched["token"],
    "site secrets": [site.secret, site.previous_secret],
    "tables": tables,
}
(DATA / "visitors.json").write_text(json.dumps(held, indent=1) + "\n")
save_site(DATA)
