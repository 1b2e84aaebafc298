"""Stores seeded solo matches in a site's database, and prints how to reach them as JSON.

`runs.Site.stage` runs this file on that site's own code, which may be a release's. So it imports
only what both have.
"""

import json
import sys

import django


def stage(slug, count, actions, until):
    from tests.support import staging

    reached = {
        "roll": staging.awaits_roll,
        "choice": staging.awaits_choice,
        "end": staging.is_over,
    }[until]
    for number in range(count):
        staging.SERIES = f"{slug} {actions} {until} {number}"
        guest = staging.Guest()
        match = staging.stage(slug, [guest], until=lambda x: x.actions >= actions and reached(x))
        yield {
            "path": f"/tables/{match.header.code}/",
            "cookie": guest.cookie,
            "version": match.version,
            "after": match.actions,
        }


if __name__ == "__main__":
    django.setup()
    print(json.dumps([list(stage(*wanted)) for wanted in json.loads(sys.argv[1])]))
