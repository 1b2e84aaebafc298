"""The bots of Dominoes. Like a person, each has only its own view of the table."""
