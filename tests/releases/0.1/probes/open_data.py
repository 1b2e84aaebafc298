"""Comes back to `data/` an hour after it was left, plays on, and prints what happened."""

import hashlib
import json
from pathlib import Path

import clock
from commands import manage, start_site
from django.apps import apps
from reading import described, public_names
from visitor import Visitor, play, start, vouched_for

DATA = Path(__file__).parents[1] / "data"
HELD = json.loads((DATA / "visitors.json").read_text())
LISTING_FIELDS = """key slug title summary description translations cover_alt game options locked
    status publish_at no_new_games needs_sign_in featured order"""


def rows(model, fields):
    names = fields.split()
    return list(apps.get_model("board_arcade", model).objects.order_by(*names[:2]).values(*names))


def tables(kind=""):
    for name, table in HELD["tables"].items():
        if name.startswith(kind):
            yield name, table["code"], [people[each] for each in table["players"]]


def results():
    from board_arcade.results import finished_matches

    public = public_names(DATA.parent)
    return [described(match, public) for match in finished_matches()]


def counts_after_tidying():
    manage("arcade_tidy")
    return daily_counts()


def daily_counts():
    return rows("DailyCount", "day listing_slug listing started lengths")


def listing():
    feed = stranger.page("/catalog.json").json()["listings"]
    (cover,) = (each["cover"] for each in feed if each["slug"] == "lunch-ludo")
    moved = stranger.get("/games/quick-ludo/")
    spanish = stranger.page("/catalog.json", headers={"Accept-Language": "es"}).json()["listings"]
    return {
        "rows": [row for row in rows("Listing", LISTING_FIELDS) if row["slug"] == "lunch-ludo"],
        "categories": [
            row for row in rows("Category", "slug name listings__slug") if row["slug"] == "short"
        ],
        "spanish title": {each["slug"]: each["title"] for each in spanish}["lunch-ludo"],
        "cover": hashlib.sha256(stranger.page(cover).content).hexdigest(),
        "former slug": [moved.status_code, moved.headers.get("Location")],
        "found by search": "Lunch Ludo" in stranger.page("/?q=SOBREMESA").text,
    }


def played_on(name, code, players):
    """Only an ended match has a record, so an admin ends the two long games after a few rolls."""
    if name == "running snakes":
        play(code, players)
    else:
        play(code, players, rolls=6)
        admin.end_as_admin(seen["tables"][name][0]["id"])
    return players[0].at(code, "record").json()


def joined_and_started(code, opener):
    newcomer = Visitor()
    newcomer.do(code, "join", name="Eve")
    start(code, [opener, newcomer])
    play(code, [opener, newcomer], rolls=1)
    view = newcomer.look_at(code)
    return {key: view[key] for key in ("own seats", "stage", "names")} | {
        "has rolled": view["actions"] > 0
    }


clock.stop_at(HELD["left at"] + 3600)
start_site()
stranger, admin = Visitor(), Visitor(session=HELD["admin session"])
people = {
    "user": Visitor(),
    "guest": Visitor(session=HELD["guest session"]),
    "framed": Visitor(),
    "vouched": Visitor(token=HELD["vouched token"]),
}
people["user"].post("/sign-in/", {"username": "ana", "password": HELD["password"]})
people["framed"].enter_frame("blog", guest=HELD["framed guest"])

seen = {
    "tables": {name: [each.look_at(code) for each in players] for name, code, players in tables()},
    "own tables": {who: visitor.tables() for who, visitor in people.items()},
    "vouched again": [vouched_for("42", secret).tables() for secret in HELD["site secrets"]],
    "sites": rows("HostSite", "key name origins secret previous_secret"),
    "listing": listing(),
    "results": results(),
    "downloads": {
        name: hashlib.sha256(stranger.at(code, "record").content).hexdigest()
        for name, code, _ in tables("finished")
    },
    "replayed": {
        path.stem: manage("arcade_replay", path) for path in sorted(DATA.glob("records/*.json"))
    },
    "routes": {
        path: admin.get(path).status_code
        for path in ("/admin/", "/sign-in/", "/example/", "/health/")
    },
    "health": stranger.get("/health/").json(),
    "counts": {"stored": daily_counts(), "tidied": counts_after_tidying()},
}
seen["played on"] = {
    name: played_on(name, code, players) for name, code, players in tables("running") if players[1:]
}
seen["later results"] = results()[len(seen["results"]) :]
seen["counts"] |= {"after more matches": counts_after_tidying(), "again": counts_after_tidying()}
# A bot's choices may improve, so nothing more than that this match goes on is compared.
((name, code, players),) = tables("running solo")
play(code, players, rolls=1)
seen["solo goes on"] = players[0].look_at(code)["actions"] > seen["tables"][name][0]["actions"]
seen["lobbies"] = {name: joined_and_started(code, *who) for name, code, who in tables("lobby")}
print(json.dumps(seen, default=str, ensure_ascii=False, indent=1))
