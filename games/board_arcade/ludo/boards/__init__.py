"""The drawings of the two cross boards."""
