from tests.support.staff import _quick_passwords, ann, bob  # noqa: F401
