from tests.site.conftest import blackjack, fresh, run  # noqa: F401
from tests.support.live import stage  # noqa: F401
