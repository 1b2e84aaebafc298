"""A review as it is stored."""

from typing import Any

from board_arcade.engine.review import Mistake, Review

# Chances are kept to six digits, which keeps the row of a long match small.
SMALLEST = 1e-6


def to_store(review: Review) -> dict[str, Any]:
    chances = [[_shortened(chance) for chance in each] for each in review.chances]
    expected = review.expected and [[round(mean, 4) for mean in each] for each in review.expected]
    return review._replace(chances=chances, expected=expected).as_json()


def from_store(figures: dict[str, Any]) -> Review:
    return Review(
        chances=figures["chances"],
        luck=figures.get("luck"),
        lost=figures["lost"],
        mistakes=[Mistake(**each) for each in figures["mistakes"]],
        is_exact=figures["exact"],
        expected=figures.get("expected"),
    )


def _shortened(chance: float) -> float:
    return min(max(round(chance, 6), SMALLEST), 1 - SMALLEST) if 0 < chance < 1 else chance
