from tables.engine.table.replay import replay
from tables.store.history import events_of, opening_of


def replay_of(played):
    """Run a stored round through the engine again, command by command."""
    return replay(opening_of(played), events_of(played))
