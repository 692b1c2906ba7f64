"""The stored form of the engine's values: JSON, under a format version."""

from typing import Generic, TypeVar

import msgspec

from tables.engine.round import Round
from tables.engine.table import TableState

Value = TypeVar("Value", TableState, Round)


class UnknownFormat(Exception):
    """The data was stored by a later release."""


class _Stored(msgspec.Struct):
    format: int
    value: msgspec.Raw


class Codec(Generic[Value]):
    """Any change to what is stored needs a new `version`, and a way to read the old ones.

    That goes for a new field too: a process of the release before would drop it unawares.
    """

    def __init__(self, kind: type[Value], version: int) -> None:
        self._version = version
        self._decoder: msgspec.json.Decoder[Value] = msgspec.json.Decoder(kind)

    def dump(self, value: Value) -> str:
        return msgspec.json.encode({"format": self._version, "value": value}).decode()

    def load(self, text: str) -> Value:
        stored = msgspec.json.decode(text, type=_Stored)
        if stored.format != self._version:
            raise UnknownFormat(f"This release reads format {self._version}, not {stored.format}.")
        return self._decoder.decode(stored.value)


STATE = Codec(TableState, version=1)
# A finished round's opening. Its version also stands for the events of that round's moves.
ROUND = Codec(Round, version=1)
