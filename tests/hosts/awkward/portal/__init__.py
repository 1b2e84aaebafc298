"""A host with every setting that tends to break a reusable app."""
