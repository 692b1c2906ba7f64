from tables.models import analysis
from tables.models.history import Move, Result, RetiredShoe, Round
from tables.models.table import Lease, Membership, Seat, Table

__all__ = [
    "Lease",
    "Membership",
    "Move",
    "Result",
    "RetiredShoe",
    "Round",
    "Seat",
    "Table",
    "analysis",
]
