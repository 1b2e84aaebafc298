"""The site as tests/cluster runs it: patient from the start, so that a restart keeps it so."""
