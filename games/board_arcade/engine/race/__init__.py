"""A shorter way to write a race with one die, built on the contract.

See docs/game-authors/races.md.
"""
