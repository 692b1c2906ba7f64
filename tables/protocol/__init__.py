"""The socket protocol of docs/protocol.md: the server's frames, and reading a browser's.

The views, events and commands in them are declared in the engine. `scripts/protocol` writes the
browser's types from all of these.
"""
