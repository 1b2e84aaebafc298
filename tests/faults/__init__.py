"""Plays matches while breaking things, then checks that nothing was lost. Run by `make faults`."""
