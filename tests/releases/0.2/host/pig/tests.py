from django.test import SimpleTestCase

from board_arcade.testing import check_game

from .game import Pig


class PigTests(SimpleTestCase):
    def test_the_contract(self):
        check_game(Pig, matches=2)
