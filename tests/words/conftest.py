from tests.words.fixtures import pseudo_data_dir, pseudo_language, pseudo_locale  # noqa: F401
