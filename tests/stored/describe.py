"""Prints what a site's database holds, as its pages and its matches' logs give it."""

import json

from django.test import Client

from board_arcade.models import HostSite, Listing, Table
from board_arcade.tables import store
from board_arcade.tables.naming import seat_name

client = Client(headers={"host": "localhost"})


def match_at(code):
    match = store.load(code)
    record = client.get(f"/tables/{code}/record/")
    return {
        "page": client.get(f"/tables/{code}/").status_code,
        "stage": match.stage,
        "entries": match.version,
        "names": [seat_name(match, seat) for seat in range(match.setup.seats)],
        "turn": match.position.turn,
        "pieces": match.position.pieces,
        "winners": match.position.winners,
        "recorded": len(record.json()["actions"]) if record.status_code == 200 else None,
    }


description = {
    "matches": {table.code: match_at(table.code) for table in Table.objects.all()},
    "listings": {listing.slug: listing.summary for listing in Listing.objects.public()},
    "sites": {site.key: [site.origins, site.secret] for site in HostSite.objects.all()},
}
print(json.dumps(description, ensure_ascii=False, indent=1))
