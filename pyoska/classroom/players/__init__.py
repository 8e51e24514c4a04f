"""Who can play a game, and how well they play."""
