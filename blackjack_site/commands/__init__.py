"""The subcommands of `blackjack` that work on a site's data."""
