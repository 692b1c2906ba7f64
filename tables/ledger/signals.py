from django.dispatch import Signal

# Sent on commit, with `balances` by account id, when bankrolls change away from the tables.
bankrolls_changed = Signal()
