"""A table over sockets. It is the only part that caches matches and batches writes."""
