"""Live board games for a Django site."""
