"""A table's side: its consumer, who is present, its bots, and the updates that it sends."""
