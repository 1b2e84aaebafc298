"""Codes that move a seat to another device."""

import time

from board_arcade import timing
from board_arcade.matches.codes import new_code
from board_arcade.matches.state import Match, Person

from .locks import writing
from .models import SeatCode


def issue(match: Match, person: Person) -> str:
    """It replaces any earlier code for that person."""
    fields = {"code": new_code(), "giver": person.player, "until": time.time() + timing.SEAT_CODE}
    with writing():
        SeatCode.objects.update_or_create(fields, table_id=match.header.id, person=person.number)
    return str(fields["code"])


def table_code_for(code: str) -> str:
    """Empty for an unknown code. One that no longer works is known until it is tidied away."""
    return SeatCode.objects.filter(code=code).values_list("table__code", flat=True).first() or ""


def person_for(match: Match, code: str) -> Person | None:
    """None unless the code still works.

    Using a code changes the person's player in the log, and that is what uses it up. So of two
    devices that race, only one gets the seat.
    """
    found = SeatCode.objects.filter(table=match.header.id, code=code, until__gt=time.time()).first()
    if found is None or match.ending:
        return None
    wanted = (found.person, found.giver)
    return next((each for each in match.seated() if (each.number, each.player) == wanted), None)
