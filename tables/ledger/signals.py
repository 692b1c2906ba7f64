from django.dispatch import Signal

# Sent on commit, with `balances` by account id, when bankrolls change away from the tables.
# If staff did it, `adjustments` has the changes by account id, and `reason` what they typed.
bankrolls_changed = Signal()
