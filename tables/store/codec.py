"""The stored form of the engine's values: JSON, under a format version."""

from typing import Generic, TypeVar

import msgspec

from tables.engine.round import Round
from tables.engine.table import TableState

# A new field with a default needs no new format. Any other change needs one, and a migration.
FORMAT = 1

Value = TypeVar("Value", TableState, Round)


class UnknownFormat(Exception):
    """The data was stored by a later release."""


class _Stored(msgspec.Struct):
    format: int
    value: msgspec.Raw


class Codec(Generic[Value]):
    def __init__(self, kind: type[Value]) -> None:
        self._decoder: msgspec.json.Decoder[Value] = msgspec.json.Decoder(kind)

    def dump(self, value: Value) -> str:
        return msgspec.json.encode({"format": FORMAT, "value": value}).decode()

    def load(self, text: str) -> Value:
        stored = msgspec.json.decode(text, type=_Stored)
        if stored.format != FORMAT:
            raise UnknownFormat(f"This release reads format {FORMAT}, not {stored.format}.")
        return self._decoder.decode(stored.value)


STATE = Codec(TableState)
ROUND = Codec(Round)
