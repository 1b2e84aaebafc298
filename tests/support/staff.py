"""Fixtures for people who use the admin."""

import pytest
from django.contrib.auth.models import Permission, User
from django.test import Client


@pytest.fixture
def staff(db):
    """Makes a signed-in client with just these permissions."""

    def staff(*codenames):
        user = User.objects.create_user("-".join(("staff", *codenames)), is_staff=True)
        user.user_permissions.set(Permission.objects.filter(codename__in=codenames))
        client = Client()
        client.force_login(user)
        return client

    return staff


@pytest.fixture
def moderator(staff):
    return staff("view_table", "moderate_table")
