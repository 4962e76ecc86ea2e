"""The container in which a job's twin runs."""

from __future__ import annotations

import shutil
from pathlib import PurePath

from ._files import digest_of
from ._shell import execute


def of_job(folder: PurePath) -> str:
    """Jobs of one name may run side by side, from different caches."""
    return f"armtorch-twin-{folder.name.removeprefix('job-')}-{digest_of(str(folder))[:6]}"


def remove(name: str) -> bool:
    """A builder without podman has none."""
    command = ["podman", "rm", "--force", "--ignore", name]
    return bool(shutil.which("podman") and execute(command, check=False).stdout.strip())
