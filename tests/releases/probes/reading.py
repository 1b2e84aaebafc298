"""Reads results and pages by the names in a release's `public.json`."""

import json


def public_names(release):
    return json.loads((release / "public.json").read_text("utf-8"))


def fields(value, names):
    return {name: getattr(value, name) for name in names}


def described(match, public):
    seats = [fields(seat, public["SeatResult"]) for seat in match.seats]
    return fields(match, public["MatchResult"]) | {"seats": seats}


def answers(visitor, patterns, **blanks):
    """The status of each path, or where it redirects. `blanks` fill in `<slug>` and the like."""
    found = {}
    # A cover's address has no fixed form. The data folder's probe follows one from catalog.json.
    for pattern in (each for each in patterns if each != "covers/…"):
        path = pattern
        for blank, value in blanks.items():
            path = path.replace(f"<{blank}>", value)
        response = visitor.get(visitor.prefix + path)
        found[pattern] = response.headers.get("Location", response.status_code)
    return found
