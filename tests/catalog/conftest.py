import pytest

from board_arcade.models import Listing


@pytest.fixture(autouse=True)
def _database(db):
    pass


@pytest.fixture
def editor(staff):
    return staff("add_listing", "change_listing", "delete_listing", "view_listing")


@pytest.fixture
def quick_teams():
    return Listing.objects.create(
        title="Quick team Ludo",
        slug="quick-teams",
        game="ludo",
        options={"quick": True, "teams": True},
        locked=["board", "teams"],
        status="published",
        order=90,
    )


@pytest.fixture
def bilingual(settings):
    settings.LANGUAGES = [("en", "English"), ("es", "Español")]
