from tests.support.staging import Guest, awaits_roll, next_face, stage


def test_two_players_at_one_table_each_read_their_own_language(worker):
    guests = {"es": Guest("Ana"), "en": Guest("Ben")}
    match = stage("snakes-and-ladders", list(guests.values()), seats=2, until=awaits_roll)
    ana, ben = (worker.sit(match, guest, language) for language, guest in guests.items())

    ana.send(do="roll", after=match.actions)
    spanish, english = (tab.expect(after=match.actions + 1) for tab in (ana, ben))
    assert f": un {next_face(match)}" in spanish["log"][-1]["text"]
    assert f" rolled {next_face(match)}" in english["log"][-1]["text"]
    assert spanish["status"].startswith("Le toca a ")
    assert english["status"] == "Your turn. Roll the dice."
