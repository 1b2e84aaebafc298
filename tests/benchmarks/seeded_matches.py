"""Stores seeded matches in a site's database, and prints how to reach them as JSON.

`runs.Site.stage` runs this file on that site's own code, which may be a release's. So it imports
only what both have.
"""

import json
import sys

import django


def stage(slug, count, actions, until, people=1):
    from tests.support import staging

    reached = {
        "roll": staging.awaits_roll,
        "choice": staging.awaits_choice,
        "end": staging.is_over,
        "room": lambda match: not match.ending and not match.is_forced,
    }[until]
    for number in range(count):
        staging.SERIES = f"{slug} {actions} {until} {number}"
        guests = [staging.Guest() for _ in range(people)]
        seats = {"seats": people} if people > 1 else {}
        match = staging.stage(
            slug, guests, until=lambda x: x.actions >= actions and reached(x), **seats
        )
        yield {
            "path": f"/tables/{match.header.code}/",
            "cookie": guests[0].cookie,
            "cookies": [guest.cookie for guest in guests],
            "version": match.version,
            "after": match.actions,
        }


if __name__ == "__main__":
    django.setup()
    print(json.dumps([list(stage(*wanted)) for wanted in json.loads(sys.argv[1])]))
