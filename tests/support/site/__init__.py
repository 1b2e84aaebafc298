"""The ready-made site as tests run it. None of this is in the wheel."""
