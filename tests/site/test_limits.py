import pytest

from blackjack_site.environment import networks
from tables import limits
from tests.support.servers import Redis


@pytest.fixture(autouse=True)
def _two_an_hour(settings):
    settings.RATES = {"new_guests": "2/hour", "new_tables": "2/hour"}


def test_each_rate_counts_each_address_apart():
    assert [limits.allow("new_guests", "a") for _ in range(3)] == [True, True, False]
    assert limits.allow("new_guests", "b")
    assert limits.allow("new_tables", "a")


def test_asking_spends_nothing():
    assert not any(limits.exhausted("new_guests", "a") for _ in range(5))
    assert limits.allow("new_guests", "a")
    assert limits.allow("new_guests", "a")
    assert limits.exhausted("new_guests", "a")


def test_processes_share_counts_through_redis_and_keep_their_own_while_it_is_down(settings):
    with Redis() as redis:
        settings.REDIS_URL = redis.url
        assert limits.allow("new_guests", "a")
        limits._limiter.cache_clear()  # As another process would be.
        assert [limits.allow("new_guests", "a") for _ in range(2)] == [True, False]
        redis.kill()
        assert [limits.allow("new_guests", "b") for _ in range(3)] == [True, True, False]
        assert limits.exhausted("new_guests", "b")


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "address"),
    [
        ("", "127.0.0.1", "203.0.113.9", "127.0.0.1"),
        ("127.0.0.1", "198.51.100.7", "203.0.113.9", "198.51.100.7"),
        ("127.0.0.1", "127.0.0.1", "203.0.113.9", "203.0.113.9"),
        ("127.0.0.1", "127.0.0.1", "192.0.2.1, 203.0.113.9", "203.0.113.9"),
        ("127.0.0.1 10.0.0.0/8", "::ffff:127.0.0.1", "203.0.113.9, 10.0.0.2", "203.0.113.9"),
        ("127.0.0.1", "127.0.0.1", "<script>", "127.0.0.1"),
        ("127.0.0.1", "127.0.0.1", "", "127.0.0.1"),
        ("", "2001:db8:0:1:2:3:4:5", "", "2001:db8:0:1::"),
    ],
)
def test_only_our_own_proxies_are_believed(rf, settings, proxies, peer, forwarded, address):
    settings.TRUSTED_PROXIES = networks(proxies)
    request = rf.get("/", REMOTE_ADDR=peer, headers={"X-Forwarded-For": forwarded})
    assert limits.client_address(request) == address
