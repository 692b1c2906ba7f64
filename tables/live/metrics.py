"""What the live tables report to Prometheus."""

from prometheus_client import Counter, Gauge, Histogram

SOCKETS = Gauge("blackjack_sockets", "Open WebSockets.")
TABLES = Gauge("blackjack_tables", "Tables that this process runs.")
COMMANDS = Counter("blackjack_commands", "Commands answered by a table.", ["result"])
ROUNDS = Counter("blackjack_rounds", "Rounds finished.")
TABLE_FAILURES = Counter("blackjack_table_failures", "Tables stopped by an error and reloaded.")
OUTAGES = Counter("blackjack_outages", "Times that the database or the channel layer was lost.")
COMMIT_SECONDS = Histogram("blackjack_commit_seconds", "Time taken by one shared commit.")
