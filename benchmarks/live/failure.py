"""What ends a run."""


class RunFailed(Exception):
    """Something went wrong that would make a figure untrue."""
