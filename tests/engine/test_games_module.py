import json
from importlib import import_module

from board_arcade import games
from tests.support.servers import ROOT


def test_one_module_has_every_name_that_a_release_gave_the_authors_of_games():
    released = json.loads((ROOT / "tests/releases/0.2/public.json").read_text("utf-8"))
    addresses = [
        (module, name)
        for module, names in released.items()
        if module.startswith("board_arcade.engine.")
        for name in names
    ]
    assert addresses
    for module, name in addresses:
        assert name in games.__all__
        assert getattr(games, name) is getattr(import_module(module), name)
