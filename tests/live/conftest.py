from tests.support.live import connect, seat, stage  # noqa: F401
