"""Static files, compressed and cached for good under /static/VERSION/.

One version covers all the files. So an ES module's relative imports, which name no hash, still
come from the same release as the module, and no file is ever rewritten.
"""

import functools
import hashlib
import re
import shutil
from collections.abc import MutableMapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.handlers import ASGIStaticFilesHandler
from django.contrib.staticfiles.storage import StaticFilesStorage
from filelock import FileLock
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

_VERSIONED = re.compile(r"^/static/[0-9a-f]{12}/")
_VERSIONS_KEPT = 3


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(name if settings.DEBUG else f"{version()}/{name}")


def with_static_files(application: Any) -> Any:
    if settings.DEBUG:
        return ASGIStaticFilesHandler(application)
    prefix = f"/static/{version()}/"
    files = ServeStaticASGI(
        application,
        max_age=0,
        allow_all_origins=False,
        immutable_file_test=lambda _, url: url.startswith(prefix),
        add_headers_function=_forbid_sniffing,
    )
    folder = _collect(settings.DATA_DIR / "static")
    files.add_files(folder, prefix)
    files.add_files(folder, "/static/")

    async def serve(scope: Any, receive: Any, send: Any) -> None:
        # During an upgrade, pages ask for another release's files. They get ours, not to be kept.
        if not scope["path"].startswith(prefix):
            scope = {**scope, "path": _VERSIONED.sub("/static/", scope["path"])}
        await files(scope, receive, send)

    return serve


@functools.cache
def version() -> str:
    digest = hashlib.sha256()
    for name, source in sorted(_sources().items()):
        digest.update(name.encode() + hashlib.sha256(source.read_bytes()).digest())
    return digest.hexdigest()[:12]


def _sources() -> dict[str, Path]:
    found: dict[str, Path] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list([".*", "*~"]):
            found.setdefault(name, Path(storage.path(name)))
    return found


def _collect(parent: Path) -> Path:
    """This version's files and their compressed copies, in a folder that appears whole."""
    folder, draft = parent / version(), parent / "draft"
    parent.mkdir(exist_ok=True)
    with FileLock(parent.with_suffix(".lock")):
        shutil.rmtree(draft, ignore_errors=True)
        if not folder.exists():
            compressor = Compressor(quiet=True)
            for name, source in _sources().items():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source, draft / name)
                if compressor.should_compress(name):
                    compressor.compress(draft / name)
            draft.rename(folder)
        folder.touch()
        versions = sorted(parent.iterdir(), key=lambda path: (path == folder, path.stat().st_mtime))
        for old in versions[:-_VERSIONS_KEPT]:
            # Half a folder must not keep its name: that release may be installed again.
            with suppress(OSError):
                shutil.rmtree(old.rename(draft))
    return folder


def _forbid_sniffing(headers: MutableMapping[str, str], _path: str, _url: str) -> None:
    headers["X-Content-Type-Options"] = "nosniff"
