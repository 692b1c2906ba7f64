"""A player's own pages: signing in, the profile, device links, refills and the leaderboard."""
