import pytest

from board_arcade.cups import draw


def test_eleven_give_the_best_five_a_bye():
    tables = draw.first_round(range(1, 12), 2)
    assert tables == [[1], [8, 9], [4], [5], [2], [7, 10], [3], [6, 11]]


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_every_size_seats_each_once_and_lets_the_best_meet_last(seats):
    for count in range(3, 257):
        tables = draw.first_round(range(count), seats)
        sizes = [len(table) for table in tables]
        assert sorted(seed for table in tables for seed in table) == list(range(count))
        assert 1 <= min(sizes) >= max(sizes) - 1 <= seats - 1
        assert max(sizes) > 1
        byes = sorted(table[0] for table in tables if len(table) == 1)
        assert byes == list(range(len(byes)))
        while len(tables) > 1:
            winners = [min(table) for table in tables]
            assert sorted(winners) == list(range(len(winners)))
            tables = [winners[n : n + seats] for n in range(0, len(winners), seats)]
