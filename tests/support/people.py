"""Three of the host's users, as fixtures."""

import pytest

from .hosting import users


@pytest.fixture
def ana(db):
    return users("Ana")[0]


@pytest.fixture
def ben(db):
    return users("Ben")[0]


@pytest.fixture
def cat(db):
    return users("Cat")[0]
