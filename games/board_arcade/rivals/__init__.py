"""What one signed-in player sees of another and can ask of them: profiles, challenges, blocks."""
