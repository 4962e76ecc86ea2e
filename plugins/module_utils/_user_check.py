"""The user's own test command."""

# run_command has no time limit.
# pylint: disable=ansible-bad-function

from __future__ import annotations

import contextlib
import os
import pwd
import signal
import subprocess
import tempfile
from pathlib import Path

from ._errors import FleetError
from ._shell import as_user, tail

_TIME_LIMIT_SECONDS = 600
_SHOWN_BYTES = 4096


def run(command: str, prefix: Path, user: str) -> None:
    """Run it as the login user, in that user's home, with the environment active."""
    if not command:
        return
    account = pwd.getpwnam(user)
    options = as_user(account, PATH=f"{prefix}/bin:{os.environ.get('PATH', os.defpath)}", VIRTUAL_ENV=str(prefix))
    options.update(cwd=account.pw_dir if os.path.isdir(account.pw_dir) else "/", start_new_session=True)
    # A pipe would stay open for as long as anything that the command left running.
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(
            ["/bin/sh", "-c", command], stdin=subprocess.DEVNULL, stdout=output, stderr=output, **options
        )
        try:
            ending = f"failed with status {process.wait(_TIME_LIMIT_SECONDS)}"
        except subprocess.TimeoutExpired:
            ending = f"was stopped after {_TIME_LIMIT_SECONDS} seconds"
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        if process.wait():
            output.seek(max(0, output.seek(0, os.SEEK_END) - _SHOWN_BYTES))
            raise FleetError(f"armtorch_check {ending}.\n{tail(output.read().decode(errors='replace'))}".strip())
