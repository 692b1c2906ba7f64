"""What the peers send for each action, in place of a game."""

import json
from typing import Any

SIZE = 600
_SEATS = [
    {"name": f"Player {number}", "chips": 1000, "bet": 10, "cards": ["TH", "6S"]}
    for number in range(1, 8)
]
_STATE = {"type": "state", "id": "00000000", "dealer": ["9D", None], "seats": _SEATS, "note": ""}
_STATE["note"] = "." * (SIZE - len(json.dumps(_STATE)))


def state_after(action: str) -> dict[str, Any]:
    """Return a state that names the action, and is 600 bytes as JSON."""
    return {**_STATE, "id": json.loads(action)["id"]}
