"""How healthy tables fare beside tables whose bots think hard, or whose rows are locked."""
