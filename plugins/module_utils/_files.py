"""Stored files: whole or absent, versioned, and shared safely between runs."""

from __future__ import annotations

import contextlib
import fcntl
import hashlib
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ._errors import FleetError

Json = dict[str, Any]

FORMAT = 1
MIB = 1024 * 1024


def sha256_of(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as stream:
        while block := stream.read(MIB):
            digest.update(block)
    return digest.hexdigest()


def digest_of(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch name that becomes `path` only if the block finishes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        yield scratch
        _sync(scratch)
        scratch.replace(path)
        _sync(path.parent)
    finally:
        scratch.unlink(missing_ok=True)


def store(path: Path, document: Json) -> None:
    with replacing(path) as scratch:
        scratch.write_text(json.dumps({**document, "format": FORMAT}, indent=1, sort_keys=True) + "\n")


def load(path: Path) -> Json:
    """Return a stored document, or an empty one if there is none."""
    try:
        document = json.loads(path.read_bytes())
        version = document.pop("format")
    except FileNotFoundError:
        return {}
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise FleetError(f"{path} is damaged ({error!r}). Restore it from a copy, or move it away.") from error
    if version != FORMAT:
        raise FleetError(f"{path} has format {version}, and this release reads {FORMAT}. Upgrade armtorch.fleet.")
    return dict(document)


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a") as stream:
        fcntl.flock(stream, fcntl.LOCK_EX)
        yield


@contextlib.contextmanager
def editing(path: Path) -> Iterator[Json]:
    """Read, change and write a stored document without losing another run's change."""
    with locked(path.with_name(f".{path.name}.lock")):
        document = load(path)
        before = digest_of(document)
        yield document
        if digest_of(document) != before:
            store(path, document)


def write_program(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    file.chmod(0o755)


def read_text(path: Path) -> str:
    """Return a system file's text; one that is absent or closed to this user reads as empty."""
    try:
        return path.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""


def nearest_existing(path: Path) -> Path:
    return next(folder for folder in (path, *path.parents) if os.path.exists(folder))


def give_tree(folder: Path, uid: int, gid: int) -> None:
    os.chown(folder, uid, gid)
    for parent, folders, files in os.walk(folder):
        for name in folders + files:
            os.lchown(os.path.join(parent, name), uid, gid)
