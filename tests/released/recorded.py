"""Reading what the release made, and holding today's answers against it."""

import difflib
import gzip
import json
from pathlib import Path

FOLDER = Path(__file__).with_name("ade818d")
# Recorded in place of a text that a library draws.
ANY_TEXT = "(any text)"


def read(name):
    return gzip.decompress((FOLDER / f"{name}.gz").read_bytes())


def unpack(name, folder):
    path = Path(folder, name)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(read(name))
    return path


def unpack_site(folder):
    """Lay the data folder out, and return its database."""
    unpack("secret-key", folder)
    return unpack("site.sqlite3", folder)


def assert_as_released(value, recorded, types, where):
    found = as_released(value, recorded, types)
    assert found == recorded, "\n".join([where, *_differences(recorded, found)])


def _differences(recorded, found):
    lines = (json.dumps(each, indent=1).splitlines() for each in (recorded, found))
    return difflib.unified_diff(*lines, "released", "now", lineterm="")


def as_released(value, recorded, types):
    """Cut from a value what a program of the release ignores: new fields, and events of new types.

    What is left must equal the recorded value.
    """
    if isinstance(value, dict) and isinstance(recorded, dict):
        shared = (key for key in recorded if key in value)
        return {key: as_released(value[key], recorded[key], types) for key in shared}
    if isinstance(value, list) and isinstance(recorded, list):
        known = [each for each in value if not is_new(each, types)]
        cut = [as_released(*pair, types) for pair in zip(known, recorded, strict=False)]
        return cut + known[len(recorded) :]
    if type(value) is not type(recorded):
        return [type(value).__name__, value]  # To Python alone, 1, 1.0 and true are equal.
    return ANY_TEXT if recorded == ANY_TEXT else value


def is_new(value, types):
    return isinstance(value, dict) and "type" in value and value["type"] not in types


def types_in(value):
    """The `type` of every frame and event, at any depth."""
    if isinstance(value, dict):
        return types_in(list(value.values())) | ({value["type"]} if "type" in value else set())
    return set().union(*map(types_in, value)) if isinstance(value, list) else set()
