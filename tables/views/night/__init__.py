"""A game night's own pages: setting it up, the big screen, the console and the results."""
