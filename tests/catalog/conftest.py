import pytest
from django.contrib.auth.models import Permission, User
from django.test import Client

from board_arcade.models import Listing


@pytest.fixture(autouse=True)
def _database(db):
    pass


@pytest.fixture
def staff():
    """Makes a signed-in client with just these permissions."""

    def staff(*codenames):
        user = User.objects.create_user("-".join(("staff", *codenames)), is_staff=True)
        user.user_permissions.set(Permission.objects.filter(codename__in=codenames))
        client = Client()
        client.force_login(user)
        return client

    return staff


@pytest.fixture
def editor(staff):
    return staff("add_listing", "change_listing", "delete_listing", "view_listing")


@pytest.fixture
def moderator(staff):
    return staff("view_table", "moderate_table")


@pytest.fixture
def quick_teams():
    return Listing.objects.create(
        title="Quick team Ludo",
        slug="quick-teams",
        game="ludo",
        options={"quick": True, "teams": True},
        locked=["board", "teams"],
        status="published",
        order=40,
    )


@pytest.fixture
def bilingual(settings):
    settings.LANGUAGES = [("en", "English"), ("es", "Español")]
