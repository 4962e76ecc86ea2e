"""The wheelhouse: a folder for each key, with its wheel, its build log and, written last, its manifest."""

import json
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, suppress
from datetime import UTC, datetime
from pathlib import Path

from ..module_utils._errors import FleetError
from ..module_utils._files import Json, digest_of, editing, load, locked, replacing, sha256_of, store
from . import _checksums

MANIFEST = "manifest.json"
_MEMO = ".checked"


def _seal(manifest: Json) -> str:
    return digest_of({name: value for name, value in manifest.items() if name not in ("seal", "format")})


def write_manifest(folder: Path, manifest: Json) -> None:
    store(folder / MANIFEST, {**manifest, "seal": _seal(manifest)})


def _read_manifest(folder: Path) -> Json:
    """Empty if it is missing or damaged. A later release's is refused, so that it is not built over."""
    try:
        stored = json.loads((folder / MANIFEST).read_bytes())
    except FileNotFoundError, NotADirectoryError, ValueError:
        return {}
    if not isinstance(stored, dict) or not isinstance(stored.get("format"), int):
        return {}
    manifest = load(folder / MANIFEST)
    return manifest if manifest.pop("seal", None) == _seal(manifest) else {}


def named_wheel(folder: Path) -> Path:
    return folder / Path(_read_manifest(folder).get("wheel", "")).name


def read_entry(folder: Path, checksum_of: Callable[[Path, Path], str] = _checksums.remembered) -> Json:
    """An entry's manifest, with its wheel's `path`; empty if the entry is missing, damaged or rejected."""
    manifest = _read_manifest(folder)
    if not manifest or manifest["status"] == "rejected":
        return {}
    wheel = folder / Path(manifest["wheel"]).name
    is_whole = wheel.is_file() and checksum_of(wheel, folder / _MEMO) == manifest["sha256"]
    return {**manifest, "path": str(wheel)} if is_whole else {}


def last_known(locked_board: Json) -> Json | None:
    """What the lock says that a board was last given."""
    if not locked_board:
        return None
    told = {name: locked_board[name] for name in ("since", "class", "system", "model")}
    return {**told, "release": locked_board["version"], "has": locked_board["packages"]}


class Wheelhouse:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.lock_file = folder / "lock.json"
        self.plan_file = folder / "plan.json"

    def _own(self, key: str, entry: Json) -> Json:
        # An entry that was copied under another key's name is another recipe's wheel.
        return entry if entry.get("key") == key else {}

    def entry(self, key: str) -> Json:
        return self._own(key, read_entry(self.folder / key))

    def has(self, key: str) -> bool:
        return bool(self.entry(key))

    def has_after_reading(self, key: str) -> bool:
        """Like `has`, but the wheel is hashed even if it looks untouched."""
        return bool(self._own(key, read_entry(self.folder / key, _checksums.fresh)))

    def recipes(self) -> list[Json]:
        found = []
        for file in self.folder.glob(f"*/{MANIFEST}"):
            # A later release's entry stops only the runs that need it.
            with suppress(FleetError):
                found.append(_read_manifest(file.parent).get("recipe"))
        return list(filter(None, found))

    def is_damaged(self, key: str) -> bool:
        return (self.folder / key / MANIFEST).exists() and not self.has(key) and not self.rejection(key)

    def rejection(self, key: str) -> str | None:
        """Why a ready wheel failed its trial, if it did."""
        return _read_manifest(self.folder / key).get("problem")

    def log(self, key: str) -> Path:
        return self.folder / key / "build.log"

    def collecting(self, job: str) -> AbstractContextManager[None]:
        return locked(self.folder / f".{job}.lock")

    def add(self, manifest: Json, fetch_wheel: Callable[[Path], object]) -> None:
        folder = self.folder / manifest["key"]
        (folder / MANIFEST).unlink(missing_ok=True)
        with replacing(folder / manifest["wheel"]) as scratch:
            fetch_wheel(scratch)
            if sha256_of(scratch) != manifest["sha256"]:
                raise FleetError(f"{manifest['wheel']} was damaged on its way to the wheelhouse. Run again.")
        write_manifest(folder, {**manifest, "status": "candidate"})

    def _judge(self, key: str, **verdict: str) -> None:
        folder = self.folder / key
        with locked(folder / f".{MANIFEST}.lock"):
            manifest = _read_manifest(folder)
            if manifest.get("status") == "candidate":
                write_manifest(folder, {**manifest, **verdict})

    def mark_verified(self, keys: Iterable[str]) -> None:
        for key in keys:
            self._judge(key, status="verified")

    def reject(self, key: str, problem: str) -> None:
        self._judge(key, status="rejected", problem=problem)

    def pin(self, **tables: Json) -> None:
        """Add to the lock's tables."""
        with editing(self.lock_file) as lock:
            for name, pins in tables.items():
                if pins:
                    lock.setdefault(name, {}).update(pins)

    def lock_boards(self, boards: dict[str, Json]) -> None:
        """Record what the boards were given, leaving those outside this run as they are."""
        now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        with editing(self.lock_file) as lock:
            for name, board in boards.items():
                before = lock.setdefault("boards", {}).get(name, {})
                lock["boards"][name] = {
                    **{field: board[field] for field in ("class", "keys", "sources", "refs", "system", "model")},
                    "version": board["release"],
                    "packages": board["versions"],
                    "since": before["since"] if before.get("keys") == board["keys"] else now,
                }

    def unlock_boards(self, names: Iterable[str]) -> None:
        with editing(self.lock_file) as lock:
            for name in names:
                lock.get("boards", {}).pop(name, None)
