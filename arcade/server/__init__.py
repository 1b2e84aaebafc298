"""The servers that `serve` can run, and the limits that it adds to each."""
