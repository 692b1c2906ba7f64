"""Live tables: the consumers, the fan-out and the process that holds them together."""
