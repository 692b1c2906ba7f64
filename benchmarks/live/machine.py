"""What a run was made on."""

import platform
import re
from importlib.metadata import version
from pathlib import Path

import psutil

from benchmarks.live.figures import Figures

LIBRARIES = ("django", "channels", "channels-redis", "redis", "daphne", "uvicorn", "uvloop")


def describe(folder: Path) -> Figures:
    """`folder` is where the databases go."""
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", cpuinfo.read_text()) if cpuinfo.exists() else None
    mounts = psutil.disk_partitions(all=True)
    above = [mount for mount in mounts if folder.resolve().is_relative_to(mount.mountpoint)]
    # Of two mounts on one point, the later hides the earlier.
    mount = max(reversed(above), key=lambda mount: len(mount.mountpoint), default=None)
    return {
        "processor": model[1] if model else platform.machine(),
        "cores": psutil.cpu_count(),
        "memory_gb": round(psutil.virtual_memory().total / 1e9),
        "system": platform.system(),
        "file_system": mount.fstype if mount else "unknown",
        "load_before": psutil.getloadavg()[0],
        "python": platform.python_version(),
        **{library: version(library) for library in LIBRARIES},
    }


def stolen_seconds() -> float:
    """How long this virtual machine's cores have waited for their host, where that is known."""
    return float(getattr(psutil.cpu_times(), "steal", 0))
