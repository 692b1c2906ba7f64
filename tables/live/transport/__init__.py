"""Between a socket and its table: the channel layer, and the messages between processes."""
