"""Times the admin's whole page of a search, on two databases, one ten times the other's size."""

from functools import partial

from django.contrib.auth.models import User
from django.test import Client

from board_arcade.matches import codes
from board_arcade.models import Table
from tests.support.cataloguing import MATCHES

from .crowd import FIRST, FORGOTTEN, LISTINGS, name_of
from .two_sizes import compare_sizes

ROUNDS = 15


def search():
    compare_sizes(_cases, ROUNDS)


def _cases(crowd):
    admin = Client(headers={"host": "localhost"})
    admin.force_login(User.objects.create_superuser("admin"))
    oldest = Table.objects.get(number=FIRST)
    oldest.code, oldest.reference = codes.new_code(), "cup-final"
    oldest.save()

    def page(finds, query):
        response = admin.get(MATCHES, query)
        assert (response.status_code, 'id="result_list"' in response.text) == (200, finds), query
        return response

    def case(term, finds=True, **filters):
        return lambda: partial(page, finds, {"q": term, **filters})

    always = {"opened_at__gte": "2000-01-01 00:00Z", "opened_at__lt": "3000-01-01 00:00Z"}
    return {
        "A rare name": case(name_of(_user_with_twenty_matches(crowd))),
        "A regular's name": case(name_of(crowd.regular)),
        "A common start of names": case("mar"),
        "The second word of a name": case(f"{crowd.regular:06}"),
        "A listing's slug": case(LISTINGS[0]),
        "An old listing's slug": case(FORGOTTEN),
        "Nothing": case("zebra", finds=False),
        "A code": case(oldest.code),
        "An id": case(oldest.public_id),
        "A reference": case(oldest.reference),
        "A common start, in a rare state": case("mar", finds=False, state="damaged"),
        "A common start, live now": case("mar", finds=False, state="live"),
        "A common start, with dates": case("mar", **always),
        "Nothing, with dates": case("zebra", finds=False, **always),
    }


def _user_with_twenty_matches(crowd):
    """So that both sites have as many rows to draw."""
    played = Table.objects.filter
    return next(x for x in crowd.ordinary if played(participants__player__user=x).count() == 20)
