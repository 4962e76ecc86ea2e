"""What a workstation or a server can do as a builder or a helper."""

from __future__ import annotations

import json
import os
import platform
import shutil
import timeit
from pathlib import Path

from . import _facts_resources, _facts_system, _ledger
from ._facts_host import HERE
from ._files import Json, read_text
from ._shell import UNPRIVILEGED_ID, execute, tail


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").resolve() / "armtorch"


def _emulates(qemu: str) -> bool:
    # Only with the F flag does the kernel find the emulator from inside a container.
    entry = read_text(Path(f"/proc/sys/fs/binfmt_misc/qemu-{qemu}"))
    return entry.startswith("enabled") and "F" in entry.partition("flags:")[2].partition("\n")[0]


def _rootless_obstacle(host: Json, must_outlive_logins: bool) -> str | None:
    user = HERE.basics()["user"]
    if sum(ids["size"] for ids in host["idMappings"]["uidmap"]) <= UNPRIVILEGED_ID:
        ids = f"--add-subuids 200000-265535 --add-subgids 200000-265535 {user}"
        return f"{user} has too few user ids for rootless podman (sudo usermod {ids} && podman system migrate)"
    if not (shutil.which("pasta") or shutil.which("slirp4netns")):
        return "rootless podman has no network (sudo apt install passt slirp4netns)"
    has_session = os.environ.get("XDG_RUNTIME_DIR", "").startswith("/run/user/")
    if must_outlive_logins and has_session and not Path("/var/lib/systemd/linger", user).exists():
        return f"systemd would end {user}'s containers at logout (sudo loginctl enable-linger {user})"
    return None


def _podman_obstacle(must_outlive_logins: bool) -> str | None:
    if not shutil.which("podman"):
        return "podman is not installed (sudo apt install podman uidmap qemu-user-static)"
    answer = execute(["podman", "info", "--format=json"], check=False)
    if answer.returncode:
        return f"podman does not run ({tail(answer.stderr, 1)})"
    return _rootless_obstacle(json.loads(answer.stdout)["host"], must_outlive_logins) if os.geteuid() else None


def _pace_seconds() -> float:
    """A core's time for a fixed task, which is alike under every Python.

    The best of many short tries within the core's own cache. On a shared host, a long or large one swings fourfold.
    """
    texts = [str(number * 2654435761 % 2**32) for number in range(4000)]
    return min(timeit.repeat(lambda: sorted(texts), number=1, repeat=400))


def inspect(cache: Path, emulators: dict[str, str], is_server: bool) -> Json:
    """`obstacles` says, for each architecture of `emulators`, why its twins cannot run here, or None."""
    if platform.system() != "Linux":
        remedy = "set armtorch_builder to a Linux server of the inventory"
        obstacles = dict.fromkeys(emulators, f"twins need Linux ({remedy})")
        return {"obstacles": obstacles, "cores": os.cpu_count() or 1, "pace_seconds": _pace_seconds()}
    own, podman = _facts_system.architecture(HERE), _podman_obstacle(must_outlive_logins=is_server)
    unable = {name for name, qemu in emulators.items() if name != own and not _emulates(qemu)}
    lacking = {name: f"{name} programs do not run (sudo apt install qemu-user-static)" for name in unable}
    return {
        "obstacles": {name: podman or lacking.get(name) for name in emulators},
        "architecture": own,
        "os": _facts_system.release(HERE),
        "disk": {"build_dir": str(cache), "build_free_mib": HERE.free_mib(cache)},
        "jobs": [folder.name for folder in cache.glob("builds/job-*")],
        "twins": _ledger.entries("twins"),
        "pace_seconds": _pace_seconds(),
        **_facts_resources.resources(HERE),
    }
