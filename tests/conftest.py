import os

import pytest

pytest.register_assert_rewrite("tests.support")
pytest_plugins = ["tests.support.staff"]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("ARCADE_TESTS_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Skips are not allowed here: {report.longrepr}"
    return report
