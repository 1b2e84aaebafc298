"""python -m tests.benchmarks [SCENARIO ...]. docs/contributors/performance.md explains each one."""

import resource
import sys

import pytest
from django.core.management import call_command

from tests.support.scratch import set_up_scratch_site

set_up_scratch_site()

from .runs import empty_database  # noqa: E402
from .scenarios import SCENARIOS  # noqa: E402

if unknown := set(sys.argv[1:]) - set(SCENARIOS):
    sys.exit(f"No scenario is called {', '.join(unknown)}. Choose from {', '.join(SCENARIOS)}.")

_, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 20_000), most_files))
sys.stdout.reconfigure(line_buffering=True)
call_command("migrate", verbosity=0)
for name in sys.argv[1:] or SCENARIOS:
    empty_database()
    try:
        SCENARIOS[name]()
    except pytest.skip.Exception as missing:
        print(f"Skipped {name}. {missing.msg}")
