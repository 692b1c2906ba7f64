"""The frames of docs/protocol.md: reading a browser's, and writing the server's."""

from dataclasses import fields
from enum import IntEnum
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias

import msgspec
from django.conf import settings
from django.core.exceptions import ValidationError

from tables.engine import Refused
from tables.engine.reasons import Reason
from tables.engine.rules import MOVES
from tables.engine.table import commands
from tables.players.text import clean_text

VERSION = 1
CHAT_LIMIT = 200
# A command, its settings, and their rules.
MAX_DEPTH = 3

Encoded: TypeAlias = msgspec.Raw


class CloseCode(IntEnum):
    RECONNECT = 4000
    SIGNED_OUT = 4401
    REMOVED = 4403
    NOT_FOUND = 4404
    TOO_MANY = 4429


COMMANDS: dict[str, type[commands.Command]] = {
    "sit": commands.Sit,
    "leave": commands.Leave,
    "sit_out": commands.SitOut,
    "bet": commands.Bet,
    "insure": commands.Insure,
    **dict.fromkeys(MOVES, commands.Play),
    "chat": commands.Chat,
    "react": commands.React,
    "pause": commands.Pause,
    "resume": commands.Resume,
    "close": commands.Close,
    "renew_invitation": commands.RenewInvitation,
    "configure": commands.Configure,
    "remove": commands.Remove,
    "hand_over": commands.HandOver,
    "mute": commands.Mute,
    "add_bot": commands.AddBot,
    "remove_bot": commands.RemoveBot,
    "start_night": commands.StartNight,
    "call_last_three": commands.CallLastThree,
    "add_rounds": commands.AddRounds,
    "admit_latecomers": commands.AdmitLatecomers,
    "rebuy": commands.Rebuy,
    "move_seat": commands.MoveSeat,
}

_CommandId = Annotated[str, msgspec.Meta(pattern=r"\A[A-Za-z0-9_-]{1,40}\Z")]
_Contribution = Annotated[str, msgspec.Meta(pattern=r"\A[A-Za-z0-9]{1,64}\Z")]
# Fields that only the server fills in.
_SERVERS_OWN = {"name", "net", "holder", "move"}
_BROWSERS_FIELDS = {
    kind: {field.name for field in fields(kind)} - _SERVERS_OWN for kind in COMMANDS.values()
}


class Sent(NamedTuple):
    """A frame that has been read: a command with its id, a refusal, or a plain request."""

    id: str | None
    content: commands.Command | Refused | Literal["sync", "ping"]


def read(text: str | None, name: str) -> Sent:
    """Read a frame from the player called `name`. None stands for a binary frame."""
    command_id = None
    try:
        frame = _object(text)
        if frame.get("type") in ("sync", "ping"):
            return Sent(None, frame["type"])
        command_id = _command_id(frame)
        return Sent(command_id, _command(frame, name))
    except Refused as refusal:
        return Sent(command_id, refusal)


def encode(value: object) -> Encoded:
    """Encode a value once, for any number of frames to hold."""
    return msgspec.Raw(msgspec.json.encode(value))


def write(kind: str, /, **values: object) -> str:
    return msgspec.json.encode({"type": kind, **values}).decode()


TROUBLE = write(
    "trouble",
    message=str(Reason.TROUBLE()),
)


def reply(command_id: str | None, refusal: Refused | None) -> str:
    if refusal is None:
        return write("ack", id=command_id)
    return write("error", id=command_id, code=refusal.code, message=refusal.message)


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
    if not isinstance(label, str) or (kind := COMMANDS.get(label)) is None:
        raise Refused("malformed", Reason.NO_SUCH_COMMAND())
    values = {key: frame[key] for key in _BROWSERS_FIELDS[kind] if key in frame}
    if kind is commands.Play:
        values["move"] = label
    elif kind is commands.Sit:
        values["name"] = name
    try:
        command = msgspec.convert(values, kind)
        if isinstance(command, commands.Bet) and command.contribution is not None:
            msgspec.convert(command.contribution, _Contribution)
        if isinstance(command, commands.Chat):
            command = commands.Chat(clean_text(command.text, limit=CHAT_LIMIT))
    except msgspec.ValidationError as error:
        raise Refused("malformed", Reason.BAD_FIELDS(type=label, detail=str(error))) from None
    except ValidationError as error:
        raise Refused("malformed", Reason[f"TEXT_{error.code}".upper()](count=CHAT_LIMIT)) from None
    return command
