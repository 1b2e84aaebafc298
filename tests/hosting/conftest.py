from tests.support.people import ana, ben, cat  # noqa: F401
