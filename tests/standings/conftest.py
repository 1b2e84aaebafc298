from tests.hosting.conftest import ana, ben, cat  # noqa: F401
