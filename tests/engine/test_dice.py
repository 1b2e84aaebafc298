import hmac
from collections import Counter

from board_arcade.engine import dice

SECRET = bytes(range(32))
SEEDS = ["00" * 16, "", "ff" * 16, ""]


def faces(seat, count=10, seeds=SEEDS):
    return [dice.face(SECRET, "m1", seeds, seat, number) for number in range(count)]


def test_published_commitment():
    assert dice.commitment(SECRET, "m1") == (
        "84fc8c345dc64ab90ca3ed14b3545679e8e34561491168ae48851f3aa54c9e01"
    )


def test_published_rolls():
    assert faces(0) == [4, 3, 3, 4, 2, 6, 6, 2, 4, 6]
    assert faces(1) == [1, 6, 1, 4, 5, 3, 6, 5, 6, 2]


def test_a_first_byte_of_252_is_skipped():
    message = f"arcade-dice-v1|roll|m1|{','.join(SEEDS)}|0|137|0"
    assert hmac.digest(SECRET, message.encode(), "sha256")[0] == 252
    assert dice.face(SECRET, "m1", SEEDS, 0, 137) == 4


def test_a_block_with_no_usable_byte_leads_to_the_next(monkeypatch):
    blocks = {b"0": b"\xfc" * 32, b"1": b"\xff\x08" * 16}
    monkeypatch.setattr(hmac, "digest", lambda key, message, name: blocks[message[-1:]])
    assert faces(0, count=1) == [3]


def test_one_seed_changes_every_seat():
    other = [*SEEDS[:3], "01" * 16]
    assert all(faces(seat, seeds=other) != faces(seat) for seat in range(4))


def test_faces_are_evenly_spread():
    counts = Counter(faces(0, count=6000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    # Chi-squared with five degrees of freedom, at p = 0.001.
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 20.5


def test_secrets_are_fresh():
    first, second = dice.new_secret(), dice.new_secret()
    assert len(first) == 32
    assert first != second


def test_published_deal_whatever_order_the_cards_come_in():
    assert "".join(dice.shuffled(SECRET, "m1", SEEDS, 0, "abcdef")) == "dfbeac"
    assert "".join(dice.shuffled(SECRET, "m1", SEEDS, 0, "fedcba")) == "dfbeac"
    assert "".join(dice.shuffled(SECRET, "m1", SEEDS[::-1], 0, "abcdef")) != "dfbeac"


def test_every_order_of_a_deal_is_as_likely():
    orders = Counter(dice.shuffled(SECRET, "m1", SEEDS, number, "abcd") for number in range(4800))
    assert len(orders) == 24
    # With 23 degrees of freedom, chance passes 49.7 once in a thousand times.
    assert sum((count - 200) ** 2 / 200 for count in orders.values()) < 49.7
