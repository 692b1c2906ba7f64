"""Pages about the odds, finished rounds and the shuffle."""
