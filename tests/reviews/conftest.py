import pytest

from tests.support.listings import set_listing
from tests.support.staging import Guest, is_over, stage


@pytest.fixture
def snakes(db):
    return stage("snakes-and-ladders", [Guest("Ana"), Guest("Ben")], seats=2, until=is_over)


@pytest.fixture
def pig(db, settings):
    """Stages finished matches of a host's game that has a judge."""
    settings.BOARD_ARCADE = {"GAMES": ["tests.support.reviewing.JudgedPig"]}
    set_listing("pig", title="Pig", game="pig")
    return lambda: stage("pig", [Guest("Ana"), Guest("Ben")], seats=2, until=is_over)
