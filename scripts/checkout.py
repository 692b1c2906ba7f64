"""Makes `.venv` and installs the pinned dependencies when they are missing or have changed."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")


def install(*extras: str) -> None:
    """Make sure that `.venv` holds this checkout and these extras, at the pinned versions."""
    if sys.version_info < (3, 11):  # noqa: UP036 - an older Python is told so, not crashed
        sys.exit(f"This needs Python 3.11 or later, and {sys.executable} is older.")
    pins = ROOT / "constraints.txt"
    wanted = bytes(ROOT) + pins.read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    stamps = [
        VENV / "installed" / f"{part}-{hashlib.sha256(wanted).hexdigest()[:16]}"
        for part in ("site", *extras)
    ]
    if all(stamp.exists() for stamp in stamps):
        return
    print("Installing the dependencies into .venv. This happens once.", file=sys.stderr)
    if not any(BIN.glob("pip*")):
        try:
            venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError):
            sys.exit(f"Cannot make {VENV}. Is it writable? On Debian: apt install python3-venv")
    project = f".[{','.join(extras)}]" if extras else "."
    pip = [str(BIN / "python"), "-m", "pip", "install", "-qq", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-c", pins.name, "-e", project], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The dependencies could not be installed. pip says why above.")
    for old in VENV.glob("installed/*"):
        old.unlink()
    for stamp in stamps:
        stamp.parent.mkdir(exist_ok=True)
        stamp.touch()


def become(module: str, *arguments: str) -> NoReturn:
    """Replace this process with a module run in `.venv`, so that signals reach it directly."""
    command = [str(BIN / "python"), "-m", module, *arguments]
    if os.name == "nt":  # There, exec starts a second process and returns to the prompt.
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    install(*sys.argv[1:])
