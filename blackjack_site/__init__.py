"""The Django project and the `blackjack` command."""
