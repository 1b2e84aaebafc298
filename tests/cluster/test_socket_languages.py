import re

from tests.support.sockets import Tab, request
from tests.support.staging import Guest, awaits_roll, next_face, stage


def test_two_players_at_one_table_each_read_their_own_language(server, tabs):
    guests = {"es": Guest("Ana"), "en": Guest("Ben")}
    match = stage("snakes-and-ladders", list(guests.values()), seats=2, until=awaits_roll)
    code = match.header.code
    for language, guest in guests.items():
        page = request(server, f"/tables/{code}/part/", guest, {"Accept-Language": language}).text
        tabs.append(tab := Tab(server, code))
        tab.send(**{"pass": re.search(r'"pass": "([^"]+)"', page)[1]})
        tab.settle()
    ana, ben = tabs

    ana.send(do="roll", after=match.actions)
    spanish, english = (tab.expect(after=match.actions + 1) for tab in (ana, ben))
    assert f": un {next_face(match)}" in spanish["log"][-1]["text"]
    assert f" rolled {next_face(match)}" in english["log"][-1]["text"]
    assert spanish["status"].startswith("Le toca a ")
    assert english["prompt"] == "Your turn. Roll the dice."
