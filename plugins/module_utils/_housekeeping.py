"""All the jobs in a build folder, and all that was lent to them."""

from __future__ import annotations

from pathlib import Path

from . import _containers, _facts_machine, _job, _job_lock, _ledger, _power, _swap, _twin, _units
from ._files import Json, load


def _clean(folder: Path, job: Json, status: Json, stocked: list[str], check_mode: bool) -> str:
    if status["state"] == "running":
        return "running, so kept"
    if not _ledger.lists("folders", folder / "work"):
        return "another user's, so kept"
    is_awaited = not set(status.get("finished", [])).issubset(stocked)
    trees = [Path(package["tree"]) for package in job.get("packages", [])]
    bulk = [tree for tree in trees if folder in tree.parents]
    if not check_mode:
        # A run that was killed while it prepared a twin leaves its container.
        _containers.remove(_containers.of_job(folder))
        if not _job.remove(folder, bulk if is_awaited else None):
            return "running, so kept"
    return "wheels kept" if is_awaited else "removed"


def tend(builds: Path | None, goal: str, boards: list[str] | None, stocked: list[str], check_mode: bool) -> Json:
    """With `boards`, only the jobs for one of them are touched."""
    builds = builds or _facts_machine.cache_folder() / "builds"
    jobs, changed, images_in_use = [], False, set()
    for folder in sorted(builds.glob("job-*")):
        job, status = load(folder / "job.json"), _job.status(folder)
        state, is_chosen = status["state"], boards is None or not job.get("boards") or set(job["boards"]) & set(boards)
        if is_chosen and goal == "cancel" and state == "running":
            state, changed = "cancelled", check_mode or _job.cancel(folder) or changed
        elif is_chosen and goal == "clean":
            had = list(folder.glob("work/*"))
            state = _clean(folder, job, status, stocked, check_mode)
            changed = changed or state == "removed" or had != list(folder.glob("work/*"))
        if state != "removed":
            images_in_use.update(job.get("prefix", []))
        if is_chosen:
            jobs.append({**status, "name": folder.name[4:], "boards": job.get("boards", []), "state": state})
    if goal == "clean":
        changed = bool(_twin.remove_images(builds, images_in_use, check_mode)) or changed
    has_loans = any(load(_ledger.SYSTEM_LEDGER).get(kind) for kind in ("lent_swaps", "borrowers"))
    return {"changed": changed, "jobs": jobs, "has_loans": has_loans}


def resume_at_boot(folder: Path, user: str) -> bool:
    _ledger.record("borrowers", folder)
    if not _units.is_available():
        return False
    swaps = [file.name for file in _units.FOLDER.glob("armtorch-swap-*.service")]
    unit = {
        "Description": "Resume a PyTorch build",
        "After": " ".join(["time-sync.target", *sorted(swaps)]),
        "RequiresMountsFor": _units.words([folder]),
        "ConditionPathExists": str(folder / "progress.json"),
    }
    service = {
        "User": user,
        "WorkingDirectory": str(folder),
        "ExecStart": _units.words(_job.runner_command(folder)),
        # The job retries a compiler that the kernel killed.
        "OOMPolicy": "continue",
    }
    return _units.add(folder.name, unit, service)


def take_back_loans(check_mode: bool) -> bool:
    """Jobs on one board share its swap and its power mode, so nothing is taken while one of them runs."""
    if any(_job_lock.is_held(Path(folder)) for folder in _ledger.entries("borrowers")):
        return False
    units = [name for name in _ledger.entries("units") if not name.startswith("swap-")]
    swaps = _ledger.entries("lent_swaps")
    if not check_mode:
        _power.restore()
        _ledger.forget("borrowers", Path("/"))
        for name in units:
            _units.remove(name)
        for path in swaps:
            _swap.ensure(path, 0, "absent", "build", check_mode)
    return bool(units or swaps)
