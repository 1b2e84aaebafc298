"""The host's own package, whose name must not clash with ours."""
