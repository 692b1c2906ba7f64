import pytest
from django.db.backends.base.operations import BaseDatabaseOperations
from hypothesis import HealthCheck, settings

from tables import limits
from tests.support.database import flush_past_triggers

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _backend_servers(request, backend):
    if backend == "production":
        request.getfixturevalue("redis_server")
        request.getfixturevalue("postgres_server")


@pytest.fixture(scope="session")
def django_db_setup(_backend_servers, django_db_setup):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(BaseDatabaseOperations, "execute_sql_flush", flush_past_triggers)
        yield


@pytest.fixture(autouse=True)
def _fresh_rates(request, backend):
    """Every test starts with no use counted against any address."""
    limits._limiter.cache_clear()
    if backend == "production":
        limits._limiter(request.getfixturevalue("redis_url")).storage.reset()
