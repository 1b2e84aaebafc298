import pytest
from django.contrib.auth.models import User


@pytest.fixture
def ana(db):
    return User.objects.create_user("Ana", "ana@example.com", "correct horse")
