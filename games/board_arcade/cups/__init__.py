"""Knock-out cups. They open reserved tables and read their results, as a host would."""
