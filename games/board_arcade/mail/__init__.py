"""Notices by mail, if the host has turned them on, and the way to stop them."""
