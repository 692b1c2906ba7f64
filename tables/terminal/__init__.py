"""The commands that need no database or server: play, odds, simulate and verify."""
