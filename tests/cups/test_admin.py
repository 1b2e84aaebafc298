import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from board_arcade.cups.models import Cup, Entrant
from board_arcade.models import Listing, Table
from tests.support.admin_pages import as_sent
from tests.support.days import champion_of, due, new_cup, open_matches, play_by_seeds, start
from tests.support.framing import register_site
from tests.support.hosting import FOUR, signed_in
from tests.support.listings import set_listing

CUPS, ENTRANTS = "/admin/board_arcade/cup/", "/admin/board_arcade/entrant/"


@pytest.fixture
def operator(staff):
    return staff("add_cup", "change_cup", "delete_cup")


def add(operator, listing=FOUR, **changes):
    fields = {"title": "Spring", "slug": "spring", "days": 0, "seats": 2}
    fields |= {"starts_at_0": f"{timezone.now().year + 2}-01-01", "starts_at_1": "18:00", **changes}
    return operator.post(f"{CUPS}add/", {"listing": Listing.objects.get(slug=listing).pk, **fields})


def act(operator, url, action, *rows):
    chosen = {"action": action, "_selected_action": [row.pk for row in rows]}
    return operator.post(url, chosen, follow=True)


def entrant(name):
    return Entrant.objects.get(competitor__name=name)


def test_an_operator_announces_a_cup_and_gets_its_tag_and_snippet(operator):
    register_site()
    assert add(operator, "ludo", days=3, seats=4).status_code == 302
    text = operator.get(f"{CUPS}{Cup.objects.get(days=3, seats=4).pk}/change/").text
    assert 'arcade_cup "spring"' in text
    assert "/cups/spring/embed/?host=blog" in text


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"seats": 3}, "from 2 to 2 seats"),
        ({"seats": 1}, "from 2 to 2 seats"),
        ({"listing": "snakes-and-ladders", "days": 1}, "no choices"),
        ({"listing": "parchis"}, "two can play against each other"),
        ({"starts_at_0": "9999-12-31"}, "too far ahead"),
        ({"days": 2}, "Select a valid choice"),
        ({"starts_at_0": "2001-01-01"}, "That time has passed."),
    ],
)
def test_a_cup_that_could_not_be_played_is_refused(operator, changes, words):
    set_listing("parchis", options={"board": "parchis", "teams": True})
    assert words in add(operator, **changes).text
    assert not Cup.objects.exists()


def test_a_refused_form_still_leads_to_the_stored_cup(operator):
    url = f"{CUPS}{new_cup().pk}/change/"
    answer = operator.post(
        url, {**as_sent(operator.get(url)), "slug": "no slug", "starts_at_0": ""}
    )
    assert 'href="/cups/spring/" class="viewsitelink"' in answer.text


def test_a_form_from_before_the_start_changes_only_the_title(operator):
    url = f"{CUPS}{(cup := new_cup(4, listing='ludo')).pk}/change/"
    form = as_sent(operator.get(url))
    start(cup)
    assert operator.post(url, {**form, "seats": 4, "title": "May"}).status_code == 302
    assert Cup.objects.values_list("title", "seats", "state").get() == ("May", 2, "running")


def test_a_removed_entrant_loses_their_match_or_their_place_and_cannot_come_back(operator):
    cup = new_cup(6)
    assert "P6 #" in operator.get(f"{ENTRANTS}?cup__id__exact={cup.pk}").text
    act(operator, ENTRANTS, "remove", entrant("P6"))
    own = signed_in(User.objects.get(first_name="P6"))
    for fields in ({"withdraw": "on"}, {}):
        assert "You were removed" in own.post("/cups/spring/", fields, follow=True).text
    start(cup)
    act(operator, ENTRANTS, "remove", entrant("P1"), entrant("P2"))
    due()
    assert (play_by_seeds(cup), champion_of(cup)) == ([["P4", "P5"], ["P3", "P4"]], "P3")


def test_calling_it_off_stops_its_matches_and_only_then_can_it_be_deleted(operator):
    cup = start(new_cup(4))
    assert operator.post(f"{CUPS}{cup.pk}/delete/", {"post": "yes"}).status_code == 403
    act(operator, CUPS, "call_off", cup)
    due()
    assert (Cup.objects.get().state, open_matches(cup)) == ("called_off", [])
    operator.post(f"{CUPS}{cup.pk}/delete/", {"post": "yes"})
    assert (Cup.objects.count(), Table.objects.filter(ending="stopped").count()) == (0, 2)


def test_someone_who_may_only_look_changes_nothing(staff):
    cup, viewer = new_cup(3), staff("view_cup")
    act(viewer, CUPS, "call_off", cup)
    assert act(viewer, ENTRANTS, "remove", entrant("P1")).status_code == 403
    assert Cup.objects.get().state == "open"
