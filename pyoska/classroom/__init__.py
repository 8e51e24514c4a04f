"""Finding and running other people's Oska programs."""
