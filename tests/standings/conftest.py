import pytest

from tests.hosting.conftest import ana, ben, cat  # noqa: F401
from tests.support.hosting import FOUR
from tests.support.listings import set_listing


@pytest.fixture
def published(db):
    set_listing(FOUR, has_leaderboard=True)
