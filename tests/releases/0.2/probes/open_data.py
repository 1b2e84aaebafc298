"""Comes back to `data/`, reads it all, plays on, and prints what happened.

    python open_data.py [SECONDS [TABLE ...]]

The site is migrated and started SECONDS after it was left, and its clock stands still from then on.
It runs `arcade_due` once. Then the named tables, or else all the unfinished ones, are played out.
"""

import hashlib
import json
import sys
from pathlib import Path

import clock
from commands import fix_chance, manage, start_site
from django.contrib.auth import get_user_model
from reading import described, fields, public_names
from stored import DATA, api_of
from visitor import Visitor, arrive, play, start, vouched_for

HELD = json.loads((DATA / "visitors.json").read_text())
NAME_AT = {f"/tables/{held['code']}/": name for name, held in HELD["tables"].items()}
PUBLIC = public_names(DATA.parent)
# Before the first deadline of a reserved table.
SOON = 45


def table(name):
    held = HELD["tables"][name]
    return held["code"], [people[each] for each in held["players"]]


def digest(content):
    return hashlib.sha256(content).hexdigest()


def by_name(matches):
    """Each result under the name of its table."""
    return {NAME_AT[match.url]: described(match, PUBLIC) for match in matches}


def through_python():
    from board_arcade.results import export, finished_matches, leaderboard, matches_of

    users = get_user_model().objects.filter(is_staff=False).order_by("username")
    return {
        "results": by_name(finished_matches()),
        "histories": {user.username: list(by_name(matches_of(user))) for user in users},
        "leaderboard": [fields(row, PUBLIC["LeaderboardRow"]) for row in leaderboard("ladder")],
        "exports": {user.username: export(user) for user in users},
    }


def through_http():
    api, listings = api_of(HELD["site secret"]), stranger.page("/catalog.json").json()["listings"]
    (own,) = (listing for listing in listings if listing["slug"] == "own-board")
    in_old_frame = Visitor(token=HELD["vouched token"])
    return {
        "leaderboards": {
            site: stranger.page(f"/games/ladder/leaderboard.json{query}").json()
            for site, query in (("own", ""), ("blog", "?host=blog"))
        },
        "api": {
            path: api.page(f"/hosting/v1/{path}").json()
            for path in ("matches/", "user/?id=42", "user/?id=57")
        },
        "own board": {"options": own["options"], "cover": digest(api.page(own["cover"]).content)},
        "old token": in_old_frame.get(f"/tables/{table('over http')[0]}/result/").status_code,
    }


def shown(name):
    code, players = table(name)
    views = [player.look_at(code) for player in players]
    # A later version may add to the log of a table that goes on.
    del views[0]["entries"]
    return views[0] | {"own seats": [view["own seats"] for view in views]}


def played_out(name):
    """Returns the record. A guest fills a lobby's free seat."""
    code, players = table(name)
    if name.startswith("lobby"):
        players.append(Visitor())
        players[1].do(code, "join", name="Eve")
        start(code, players)
    arrive(code, players)
    play(code, players)
    record = stranger.at(code, "record")
    Path("record.json").write_bytes(record.content)
    actions = record.json()["actions"]
    return {
        "actions": len(actions),
        "digest": digest(json.dumps(actions).encode()),
        "replayed": manage("arcade_replay", "record.json"),
    }


def afterwards():
    later, changes = through_python(), {name: {} for name in seen["played on"]}
    for who, export in later["exports"].items():
        for match in export["matches"]:
            if (name := NAME_AT[match["url"]]) in changes and match["rating_change"] is not None:
                changes[name][who] = match["rating_change"]
    return {
        "results": {name: later["results"].get(name) for name in seen["played on"]},
        "rating changes": changes,
        "rated matches": {row["user"].username: row["played"] for row in later["leaderboard"]},
        "series": people["ben"].series_score(table("series")[0]),
    }


seconds, *chosen = sys.argv[1:] or [SOON]
clock.stop_at(HELD["left at"] + float(seconds))
fix_chance("opened")
start_site()
stranger = Visitor()
people = {who: Visitor(session=session) for who, session in HELD["sessions"].items()}
people |= {who: vouched_for(n, HELD["site secret"]) for who, n in (("dev", "42"), ("eli", "57"))}

seen = through_python() | through_http()
seen["tables"] = {name: shown(name) for name in HELD["tables"]}
seen["series"] = people["ben"].series_score(table("series")[0])
seen["records"] = {name: stranger.at(table(name)[0], "record").json() for name in seen["results"]}
seen["headlines"] = {name: stranger.headline(table(name)[0]) for name in seen["results"]}
seen["replayed"] = {
    path.stem: manage("arcade_replay", path) for path in sorted(DATA.glob("records/*.json"))
}
manage("arcade_due")
unfinished = [name for name in HELD["tables"] if name not in seen["results"]]
seen["played on"] = {name: played_out(name) for name in chosen or unfinished}
seen["afterwards"] = afterwards()
print(json.dumps(seen, default=str, ensure_ascii=False, indent=1))
