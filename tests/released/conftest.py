from tests.support.live import stage  # noqa: F401
