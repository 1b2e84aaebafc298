"""The limits that `serve` adds to daphne, which reads a whole request before Django sees it."""
