"""A listing whose preset does not go with its game's largest number of seats."""

from board_arcade.engine.contract.game import Option
from board_arcade.engine.contract.rules import BadSetup
from board_arcade.models import Listing
from board_arcade.snakes.game import Snakes


class Duel(Snakes):
    name = "duel"
    options = (Option("duel", "Duel", "For two.", True),)

    def rules(self, setup):
        if setup.options["duel"] and setup.seats > 2:
            raise BadSetup("A duel is for two.")
        return super().rules(setup)


def test_every_page_uses_the_most_seats_that_fit_the_preset(client, settings):
    settings.BOARD_ARCADE = {"GAMES": [f"{__name__}.Duel"], "STANDALONE": True}
    Listing.objects.create(title="Duel", slug="duel", game="duel", status="published")
    for path in ("/", "/games/duel/guide/", "/standalone/duel/"):
        assert client.get(path).status_code == 200
    page = client.get("/games/duel/")
    assert len(page.context["table"]["seats"]) == page.context["card"]["players"] == 2
    assert client.post("/games/duel/play/").url == "/games/duel/"
