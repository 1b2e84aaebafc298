"""The live connection: the only part that caches tables and batches writes."""
