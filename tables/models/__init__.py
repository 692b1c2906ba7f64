from tables.models import analysis
from tables.models.history import AppliedCommand, Result, RetiredShoe, Round
from tables.models.table import Lease, Membership, Seat, Table

__all__ = [
    "AppliedCommand",
    "Lease",
    "Membership",
    "Result",
    "RetiredShoe",
    "Round",
    "Seat",
    "Table",
    "analysis",
]
