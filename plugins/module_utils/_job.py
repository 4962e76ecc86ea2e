"""A detached job's folder: starting its runner, reading its state, stopping and removing it."""

# run_command cannot start a process that outlives the module.
# pylint: disable=ansible-bad-function

from __future__ import annotations

import contextlib
import inspect
import os
import shutil
import subprocess
import sys
import time
import zipfile
from pathlib import Path

from . import _checkpoint, _facts_resources, _job_checks, _job_lock, _job_steps, _ledger, _processes, _runner, _units
from ._errors import FleetError
from ._facts_host import HERE
from ._files import Json, give_tree, load, read_text, replacing, store
from ._shell import UNPRIVILEGED_ID, Shell, execute
from ._variable_names import require_read

_BOOT_SECONDS = 300
_CANCEL_SECONDS = 30
_CARRIED_OVER = ("finished", "prepared", "seconds", "effort", "troubles", "timelines")


def runner_command(folder: Path) -> list[str]:
    return [sys.executable, "-I", str(folder / "runner.pyz")]


def _was_cut(progress: Json) -> bool:
    return bool(progress) and progress["boot"] != _processes.boot_id()


def _state(folder: Path) -> str:
    if _job_lock.is_held(folder):
        return "running"
    progress = load(folder / "progress.json")
    has_just_booted = _was_cut(progress) and float(read_text(Path("/proc/uptime")).split()[0]) < _BOOT_SECONDS
    is_due = has_just_booted and _units.file_of(folder.name).exists()
    return str(progress.get("outcome", "running" if is_due else "interrupted"))


def status(folder: Path, wait_seconds: int = 0) -> Json:
    """Waiting here, not between calls, shows the job's end at once."""
    deadline = time.monotonic() + wait_seconds
    while (state := _state(folder)) == "running" and time.monotonic() < deadline:
        time.sleep(0.5)
    if not (folder / "job.json").exists():
        return {"state": "absent"}
    progress = load(folder / "progress.json")
    if HERE.free_mib(folder) >= (progress.get("wants_free_mib") or 0):
        progress["wants_free_mib"] = None
    return {**progress, "state": state, "memory": _facts_resources.memory(Path("/"))}


def _lay_runner(folder: Path) -> None:
    """A module's payload is deleted when it ends, so the runner gets its own copy of this package."""
    siblings = {name.rpartition(".")[2]: m for name, m in sys.modules.items() if name.startswith(f"{__package__}.")}
    with replacing(folder / "runner.pyz") as scratch, zipfile.ZipFile(scratch, "w") as archive:
        archive.writestr("__main__.py", "from armtorch import _runner\n_runner.main()\n")
        archive.writestr("armtorch/__init__.py", "")
        for name, module in siblings.items():
            archive.writestr(f"armtorch/{name}.py", inspect.getsource(module))


def _require_buildable(shell: Shell, build: Json, has_torch: bool) -> None:
    trees = [Path(package["tree"]) for package in build["packages"]]
    for tree, package in zip(trees, build["packages"]):
        if not ((tree / "setup.py").exists() or (tree / "pyproject.toml").exists()):
            raise FleetError(f"{tree} has no setup.py. The source must be the top of the package's tree.")
        _job_checks.compiler(shell, package["env"].get("CXX", "g++"), package["gccs"])
    # With a ready torch, the names were checked when it was built, and may be its alone.
    require_read([] if has_torch else build["unknown_variables"], trees)


def _carry_over(folder: Path) -> Json:
    """What an earlier start has done that still counts."""
    progress = load(folder / "progress.json")
    if progress and "outcome" not in progress:
        _runner.rewind(folder, load(folder / "job.json"))
    finished = [key for key in progress.get("finished", []) if any(folder.glob(f"work/wheels/{key}/*.whl"))]
    return {**{name: progress[name] for name in _CARRIED_OVER if name in progress}, "finished": finished}


def _lay(folder: Path, shell: Shell, build: Json, programs: dict[str, str], torch_wheel: Path | None) -> Json:
    work, trees = folder / "work", [Path(package["tree"]) for package in build["packages"]]
    if torch_wheel:
        (work / "given").mkdir(exist_ok=True)
        shutil.move(torch_wheel, work / "given" / torch_wheel.name)
    ccache = None if shell.attempt("ccache", "--version").returncode else folder.parent / "ccache"
    if ccache:
        _ledger.make_folder(ccache)
    job = {**build, "ccache": ccache and str(ccache), "owner": UNPRIVILEGED_ID if os.geteuid() == 0 else None}
    _job_steps.lay_programs(shell, work, job, programs)
    for tree in trees:
        _checkpoint.list_sources(tree)
    if job["owner"]:
        for tree in [work, *(tree for tree in trees if work not in tree.parents)]:
            give_tree(tree, UNPRIVILEGED_ID, UNPRIVILEGED_ID)
        if ccache:
            os.chown(ccache, UNPRIVILEGED_ID, UNPRIVILEGED_ID)
    _lay_runner(folder)
    _checkpoint.take(folder, trees, is_busy=False)
    return {**job, "steps": _job_steps.steps(shell, work, job, given_torch=torch_wheel is not None)}


def start(folder: Path, build: Json, programs: dict[str, str], torch_wheel: Path | None) -> bool:
    """Start the job, or carry on from where it stopped. Returns False if it is already running."""
    _ledger.make_folder(folder / "work/tmp")
    lock = _job_lock.take(folder)
    if lock is None:
        return False
    with lock:
        for package in build["packages"]:
            package["tree"] = os.path.expanduser(package["tree"])
        shell = Shell(build["prefix"])
        _require_buildable(shell, build, has_torch=torch_wheel is not None)
        earlier = _carry_over(folder)
        store(folder / "job.json", _lay(folder, shell, build, programs, torch_wheel))
        (folder / "cancel").unlink(missing_ok=True)
        store(folder / "progress.json", {**earlier, "boot": _processes.boot_id()})
        with (folder / "runner.log").open("w") as log:
            subprocess.Popen(
                [*runner_command(folder), str(lock.fileno())],
                cwd=folder,
                env=shell.environment(),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[lock.fileno()],
                start_new_session=True,
            )
    return True


def cancel(folder: Path) -> bool:
    """Stop the job, keeping what it has done. Returns False if it was not running."""
    if status(folder)["state"] != "running":
        return False
    # A full disk has no room even for this.
    with contextlib.suppress(OSError):
        (folder / "cancel").touch()
    if status(folder, _CANCEL_SECONDS)["state"] == "running":
        progress, job = load(folder / "progress.json"), load(folder / "job.json")
        if "session" in progress and not _was_cut(progress):
            _job_lock.kill_work(job["prefix"], progress["session"])
        _runner.rewind(folder, job)
        store(folder / "progress.json", {**progress, "outcome": "cancelled"})
    return True


def remove(folder: Path, only: list[Path] | None = None) -> bool:
    """Remove the job, or `only` these folders of it. Returns False if it is running, or is not ours."""
    lock = _job_lock.take(folder) if _ledger.lists("folders", folder / "work") and folder.exists() else None
    if lock is None:
        return False
    with lock:
        execute(["rm", "-rf", "--one-file-system", "--", *([folder] if only is None else only)])
    if only is None:
        _ledger.forget("folders", folder)
    return True
