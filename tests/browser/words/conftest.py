import pytest

from tests.words.fixtures import pseudo_data_dir, pseudo_locale  # noqa: F401


@pytest.fixture
def site(start_site, pseudo_data_dir):  # noqa: F811
    """A site that also speaks the pseudo-language."""
    return start_site(DATA_DIR=pseudo_data_dir)
