"""What the formats of one social network have in common: its ids, its text and its kinds of post."""
