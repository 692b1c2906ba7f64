"""Reading a browser's frame. It can set only the fields that a command marks as `Settable`."""

from typing import Annotated, Any, Literal, NamedTuple, TypeAlias, get_args

import msgspec
from django.conf import settings

from tables.engine import Refused
from tables.engine.reasons import Reason
from tables.engine.table import commands
from tables.engine.wire import Mark, marks_of
from tables.players.text import BadText, clean_text

CHAT_LIMIT = 200
# A command, its settings, and their rules.
MAX_DEPTH = 3

# What is answered without troubling the table, and needs no id.
Query: TypeAlias = Literal["sync", "ping"]
_CommandId = Annotated[str, msgspec.Meta(pattern=r"\A[A-Za-z0-9_-]{1,40}\Z")]


class Sent(NamedTuple):
    """A frame that has been read: a command with its id, a refusal, or a query."""

    id: str | None
    content: commands.Command | Refused | Query


def read(text: str | None, name: str) -> Sent:
    """Read a frame from the player called `name`. None stands for a binary frame."""
    command_id = None
    try:
        frame = _object(text)
        if frame.get("type") in get_args(Query):
            return Sent(None, frame["type"])
        command_id = _command_id(frame)
        return Sent(command_id, _command(frame, name))
    except Refused as refusal:
        return Sent(command_id, refusal)


def _object(text: str | None) -> dict[str, Any]:
    if text is None:
        raise Refused("malformed", Reason.BINARY_FRAME())
    encoded = text.encode(errors="surrogatepass")
    if len(encoded) > settings.MAX_FRAME_BYTES:
        raise Refused("too_large", Reason.FRAME_TOO_LARGE(most=f"{settings.MAX_FRAME_BYTES:,}"))
    try:
        frame = msgspec.json.decode(encoded)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Refused("malformed", Reason.NOT_JSON()) from None
    if not isinstance(frame, dict) or not _fits(frame, MAX_DEPTH):
        raise Refused("malformed", Reason.NOT_AN_OBJECT(most=MAX_DEPTH))
    return frame


def _fits(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return True
    inner = value.values() if isinstance(value, dict) else value
    return levels > 0 and all(_fits(each, levels - 1) for each in inner)


def _command_id(frame: dict[str, Any]) -> str:
    try:
        command_id: str = msgspec.convert(frame.get("id"), _CommandId)
    except msgspec.ValidationError:
        raise Refused("malformed", Reason.NO_ID()) from None
    return command_id


def _command(frame: dict[str, Any], name: str) -> commands.Command:
    label = frame.get("type")
    if not isinstance(label, str) or (kind := commands.COMMANDS.get(label)) is None:
        raise Refused("malformed", Reason.NO_SUCH_COMMAND())
    own = {Mark.SENDERS_NAME: name, Mark.OWN_TYPE: label}
    values = {
        key: own[mark] if mark in own else frame[key]
        for key, mark in marks_of(kind).items()
        if mark in own or (mark is Mark.SETTABLE and key in frame)
    }
    try:
        command = msgspec.convert(values, kind)
        if isinstance(command, commands.Chat):
            command = commands.Chat(clean_text(command.text, limit=CHAT_LIMIT))
    except msgspec.ValidationError as error:
        raise Refused("malformed", Reason.BAD_FIELDS(type=label, detail=str(error))) from None
    except BadText as error:
        raise Refused("malformed", error.phrase) from None
    return command
