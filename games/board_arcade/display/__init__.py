"""A match as people see it: what is pushed to screens, and what templates are given."""
