"""Players for both cross boards. They see the position and nothing else."""
