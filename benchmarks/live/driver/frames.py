"""The parts of docs/protocol.md that the driver reads. Decoding skips the rest."""

import msgspec


class Hand(msgspec.Struct, gc=False):
    total: int


class Question(msgspec.Struct, gc=False):
    kind: str
    decision: str
    min: int = 0
    hand: int = 0
    moves: dict[str, int] = {}


class Seat(msgspec.Struct, gc=False):
    player: int
    hands: list[Hand]
    question: Question | None


class Changes(msgspec.Struct, gc=False):
    seats: dict[int, Seat | None] = {}
    round: int | None = None
    status: str | None = None


class Frame(msgspec.Struct, gc=False):
    """Any frame. A table's sockets get the same `table` and `changes`: one copy is decoded."""

    type: str
    id: str | None = None
    seq: int = 0
    player: int | None = None
    table: msgspec.Raw = msgspec.Raw()
    changes: msgspec.Raw = msgspec.Raw()


read_frame = msgspec.json.Decoder(Frame).decode
read_changes = msgspec.json.Decoder(Changes).decode
