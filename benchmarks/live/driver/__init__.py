"""The clients: sockets, the tables that they sit at, and the loads that they make."""
