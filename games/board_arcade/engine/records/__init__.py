"""Match records: the public format of a played match. See docs/records.md."""
