"""A socket's side: who is admitted, the socket's consumer, and the fan-out to browsers."""
