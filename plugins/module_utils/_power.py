"""A Jetson's fastest power mode and clocks, for as long as a job runs.

The way back is written down first, as a script. It runs when the job's lock is released, however the
job ends; or, if the board goes down first, at the next boot.
"""

# run_command cannot start a process that outlives the module.
# pylint: disable=ansible-bad-function

from __future__ import annotations

import os
import re
import shlex
import subprocess
from pathlib import Path

from . import _ledger, _units
from ._errors import FleetError
from ._files import Json, replacing
from ._shell import Shell

_SCRIPT = _ledger.SYSTEM_LEDGER.with_name("restore-power")
_CLOCKS = _SCRIPT.with_name("clocks.conf")
_UNIT = "restore-power"


def _jetson_clocks(user: str) -> str | None:
    # JetPack 3 keeps it in the first user's home.
    places = ("/usr/bin/jetson_clocks", os.path.expanduser(f"~{user}/jetson_clocks.sh"))
    return next((place for place in places if os.access(place, os.X_OK)), None)


def _current_mode(shell: Shell) -> str:
    found = re.search(r"NV Power Mode.*\n(\d+)", shell.run("nvpmodel", "-q"))
    if not found:
        raise FleetError("`nvpmodel -q` names no mode.")
    return found[1]


def _write_way_back(mode: str, clocks: str | None) -> None:
    lines = ['exec 9<"$0"; flock 9; [ -e "$0" ] || exit 0']
    if clocks:
        lines.append(f"[ ! -e {_CLOCKS} ] || {shlex.quote(clocks)} --restore {_CLOCKS} </dev/null")
    litter = " ".join(map(str, [*_units.files_of(_UNIT), _CLOCKS, _SCRIPT]))
    lines.append(f"nvpmodel -m {mode} </dev/null && rm -f {litter}")
    _ledger.record("power_files", _SCRIPT, _CLOCKS)
    with replacing(_SCRIPT) as scratch:
        scratch.write_text("\n".join(lines) + "\n")
    about = {"Description": "Restore the power mode after a build that was cut short", "After": "nvpmodel.service"}
    _units.add(_UNIT, about, {"Type": "oneshot", "ExecStart": _units.words(["/bin/sh", _SCRIPT])})


def restore() -> None:
    if not _SCRIPT.exists():
        return
    done = Shell().attempt("sh", _SCRIPT)
    if _SCRIPT.exists():
        raise FleetError(f"The power mode is not restored. Run `sudo sh {_SCRIPT}`.\n{done.stdout}{done.stderr}")


def _boost(shell: Shell, mode: int, job: Path, user: str) -> None:
    restore()
    clocks = _jetson_clocks(user)
    _write_way_back(_current_mode(shell), clocks)
    try:
        if clocks:
            # It would ask before overwriting.
            _CLOCKS.unlink(missing_ok=True)
            shell.run(clocks, "--store", _CLOCKS)
        # With no input, a mode that turns out to need a reboot is declined.
        shell.run("nvpmodel", "-m", str(mode))
        if clocks:
            shell.run(clocks)
    finally:
        subprocess.Popen(
            ["sh", "-c", 'flock --shared "$0" true; exec sh "$1"', str(job / "lock"), str(_SCRIPT)],
            cwd="/",
            env=shell.environment(),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )


def ensure(mode: int, job: Path, user: str, check_mode: bool) -> Json:
    try:
        if not check_mode:
            _boost(Shell(), mode, job, user)
    except FleetError as error:
        return {"changed": False, "warning": f"The power mode was left alone, which fails no build. {error}"}
    return {"changed": True}
