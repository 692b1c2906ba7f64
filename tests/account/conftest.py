from tests.support.staff import _quick_passwords, ann, bob, cashier, root  # noqa: F401
