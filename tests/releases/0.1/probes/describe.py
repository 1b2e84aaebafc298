"""Prints what the database in `stored/` holds, as its pages, records and commands give it."""

import json
from pathlib import Path

from commands import manage, start_site
from django.apps import apps
from visitor import Visitor


def traced(record, actions):
    Path("record.json").write_text(json.dumps({**record, "actions": actions}))
    return json.loads(manage("arcade_replay", "--trace", "record.json"))["steps"]


def opening_pieces(record):
    """A trace starts after the first action, so each seat is read after another seat's roll."""
    seats = range(record["players"])
    rolled = [traced({**record, "start": {"turn": turn}}, ["roll 1"])[0] for turn in (1, 0)]
    return [rolled[min(seat, 1)]["pieces"][seat] for seat in seats]


def match_at(code):
    page = admin.get(f"/tables/{code}/")
    download = admin.get(f"/tables/{code}/record/")
    view = admin.look_at(code)
    if view["stage"] != "over":
        # A page draws the pieces but gives no steps. Those follow from an ended match's record.
        admin.end_as_admin(view["id"])
    record = admin.at(code, "record").json()
    steps = traced(record, record["actions"])
    turn = view["turn"]
    if turn is None:
        # Nobody is on turn, so name the seat that acted last, or that would act first.
        turn = steps[-2]["turn"] if steps else record["start"]["turn"]
    return {
        "page": page.status_code,
        "stage": view["stage"],
        "entries": view["entries"],
        "names": view["names"],
        "turn": turn,
        "pieces": steps[-1]["pieces"] if steps else opening_pieces(record),
        "winners": record["winners"],
        "recorded": len(download.json()["actions"]) if download.status_code == 200 else None,
    }


def rows(model):
    return apps.get_model(model).objects.all()


start_site()
admin = Visitor()
admin.force_login(rows("auth.User").create(username="probe", is_staff=True, is_superuser=True))
feed = admin.page("/catalog.json").json()
contents = {
    "matches": {table.code: match_at(table.code) for table in rows("board_arcade.Table")},
    "listings": {listing["slug"]: listing["summary"] for listing in feed["listings"]},
    "sites": {site.key: [site.origins, site.secret] for site in rows("board_arcade.HostSite")},
}
replayed = manage("arcade_replay", Path(__file__).parents[1] / "stored/record.json")
print(json.dumps({"contents": contents, "replayed": replayed}, ensure_ascii=False, indent=1))
