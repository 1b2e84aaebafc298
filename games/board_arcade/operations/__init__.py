"""Running an arcade: daily counts, tidying, and matches in the admin."""
