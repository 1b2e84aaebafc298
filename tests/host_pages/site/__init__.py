"""A host whose pages are cached, or are changed by scripts."""
