"""Wrote `data/`, once, through the pages, API and public functions of release 0.2 (commit 36739f1).

With that commit and the shared probes on PYTHONPATH, and an empty ARCADE_DATA_DIR:

    python write_data.py
    python open_data.py > ../data/expected.json

So `expected.json` is what the release itself made of the folder. Do not write either again.
"""

import asyncio
import json
import time
from datetime import timedelta
from functools import partial

import clock
from commands import fix_chance, manage, save_site, start_site
from django.apps import apps
from django.conf import settings
from django.utils import timezone
from django.utils.module_loading import import_string
from stored import DATA, LISTINGS, api_of
from visitor import (
    Visitor,
    arrive,
    code_in,
    cover_file,
    drop_discs,
    new_user,
    play,
    roll_over_socket,
    send_seeds,
    start,
    vouched_for,
    win_at_four,
)

FULL_BOARD = "121212212121" + "343434434343" + "565656656565" + "777777"
OWN_BOARD = "2-38 4-44 9-61 28-84 51-92 80-100 16-6 56-53 87-24 98-78"
tables = {}


def note(name, code, *who):
    """`who` are in seat order."""
    tables[name] = {"code": code, "players": who}
    return code, [people[each] for each in who]


def join(code, who):
    people[who].do(code, "join", name="Zoë 🎲" if who == "guest" else "")


def room(name, slug, *who):
    """Two seats and a quick game. The first of `who` opens it, and the second joins."""
    choices = {"players": 2, "option-quick": "on", "room": ""}
    code, players = note(name, people[who[0]].open(slug, **choices), *who)
    if who[1:]:
        join(code, who[1])
        start(code, players)
    return code, players


def reserve(name, slug, *who, **arguments):
    from board_arcade.hosting import open_table

    users = [people[each].user for each in who]
    table = open_table(slug, users, reference=f"club/{name}", rated=True, **arguments)
    return note(name, code_in(table.url), *who)


def in_seconds(seconds):
    return timezone.now() + timedelta(seconds=seconds)


def play_briskly(code, players, rolls=None):
    """Nobody is marked away, since each counts as present for two minutes after this tap."""
    for player in players:
        player.do(code, "continue")
    play(code, players, rolls, after_each=partial(clock.advance, 0.2))


def stay_alone(code, player):
    """Long enough for the others to be marked away, and too short for the turn clock."""
    for _ in range(3):
        clock.advance(5)
        player.do(code, "poll")


def rated_ladder():
    pairs = [("ana", "ben"), ("ben", "ana"), ("ana", "cat"), ("cat", "ben"), ("ben", "ana")]
    for number, winner in enumerate(["ana", "ana", "ana", "ben", "ben"]):
        win_at_four(*reserve(f"ladder {number + 1}", "ladder", *pairs[number]), people[winner])
        clock.advance(60)
    drop_discs(*reserve("drawn", "ladder", "ana", "ben"), FULL_BOARD)
    codes = [people[each].open("ladder", anyone="") for each in ("cat", "ana")]
    win_at_four(*note("public", codes[0], "cat", "ana"), people["cat"])


def ended_by_absence():
    # Ben has three in a column when he goes, and his stand-in drops the fourth.
    code, (ben, ana) = reserve("winner was away", "ladder", "ben", "ana")
    drop_discs(code, [ben, ana], "171716")
    stay_alone(code, ana)
    ana.do(code, "continue")

    code, players = reserve("resigned", "ladder", "cat", "ben")
    drop_discs(code, players, "4453")
    players[0].resign(code)

    code, (ana, ben) = room("seat given away", "four-in-a-row", "ana", "ben")
    drop_discs(code, [ana, ben], "7171")
    stay_alone(code, ana)
    join(code, "guest")
    ana.do(code, "give_seat", person=people["guest"].config(code)["people"][0], seat=1)
    drop_discs(*note("seat given away", code, "ana", "guest"), "6161")

    reserve("no show", "ladder", "ben", "cat", starts_by=in_seconds(60))
    code, (cat, _) = reserve("walkover", "ladder", "cat", "ben", starts_by=in_seconds(60))
    cat.do(code, "poll")
    clock.advance(60)
    manage("arcade_due")


def at_the_blog():
    api, seats = api_of(secret), [{"user": "42", "name": "Dev"}, {"user": "57", "name": "Eli"}]
    asked = {"listing": "ladder", "seats": seats, "reference": "blog/final", "rated": True}
    opened = api.post("/hosting/v1/tables/", asked, "application/json").json()
    win_at_four(*note("over http", code_in(opened["url"]), "dev", "eli"), people["dev"])
    answer = api.patch("/hosting/v1/user/?id=57", {"keeps_off": True}, "application/json")
    assert answer.status_code == 204


def series():
    code, players = room("before the rematch", "four-in-a-row", "ben", "cat")
    win_at_four(code, players, people["ben"])
    before = set(players[0].tables())
    for player in players:
        player.do(code, "rematch")
    (sequel,) = set(players[0].tables()) - before
    drop_discs(*note("series", sequel, "ben", "cat"), "445")


clock.stop_at(clock.WRITTEN_AT)
fix_chance("written")
start_site()
(DATA / "records").mkdir(parents=True)
admin = new_user("admin", is_staff=True, is_superuser=True)
admin.add_listing("ladder", "four", ranked=True)
admin.add_listing("own-board", "snakes", options={"jumps": OWN_BOARD}, cover=cover_file())
admin.add("hostsite", name="A blog", key="blog", origins="https://blog.example.com")
secret = apps.get_model("board_arcade.HostSite").objects.get().secret

users = {name: new_user(name, first_name=name.title()) for name in ("ana", "ben", "cat")}
people = users | {"guest": Visitor()}
people |= {"dev": vouched_for("42", secret, name="Dev"), "eli": vouched_for("57", secret)}

pairs = [("ana", "guest"), ("ben", "cat"), ("guest", "ben"), ("cat", "guest"), ("cat", "ana")]
for slug, who in zip(LISTINGS, pairs, strict=True):
    play_briskly(*room(f"finished {slug}", slug, *who))
play_briskly(*room("finished own-board", "own-board", "guest", "cat"))
rated_ladder()
ended_by_absence()
at_the_blog()
series()
for name, table in tables.items():
    if name != "series":
        file = DATA / f"records/{name.replace(' ', '-')}.json"
        file.write_bytes(admin.at(table["code"], "record").content)

for slug, who in zip(LISTINGS, pairs, strict=True):
    code, players = room(f"running {slug}", slug, *reversed(who))
    if slug == "four-in-a-row":
        drop_discs(code, players, "44352")
    else:
        play_briskly(code, players, rolls=25)
    room(f"lobby {slug}", slug, who[0])
play_briskly(*room("running own-board", "own-board", "ben", "guest"), rolls=3)

code, (ana, ben) = reserve("rated with one away", "ladder", "ana", "ben")
drop_discs(code, [ana, ben], "445")
stay_alone(code, ana)
# Ben's stand-in moves.
ana.do(code, "continue")
code, players = reserve("rated with both present", "ludo", "cat", "ben", options={"quick": True})
arrive(code, players)
send_seeds(code, players)
play_briskly(code, players, rolls=20)
reserve("reserved for a day", "ladder", "ana", "cat", starts_by=in_seconds(24 * 60 * 60))
reserve("reserved for a minute", "ladder", "ben", "ana", starts_by=in_seconds(60))

# Only a table with a socket plays ahead. The site stops before those plays are due.
code, (ana,) = note("run of bots", ana.open("ludo", players=4, **{"option-quick": "on"}), "ana")
send_seeds(code, [ana])
push = asyncio.run(roll_over_socket(import_string(settings.ASGI_APPLICATION), ana.config(code)))
assert len(push["earlier"]) > 1

held = {
    "left at": time.time(),
    "sessions": {who: people[who].cookies["sessionid"].value for who in [*users, "guest"]},
    "vouched token": people["dev"].defaults["HTTP_X_ARCADE_TOKEN"],
    "site secret": secret,
    "tables": tables,
}
(DATA / "visitors.json").write_text(json.dumps(held, indent=1) + "\n")
save_site(DATA)
