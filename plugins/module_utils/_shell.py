"""Commands on a builder: a host plus a command prefix."""

# The runner uses this too, and has no AnsibleModule.
# pylint: disable=ansible-bad-function

from __future__ import annotations

import contextlib
import os
import pwd
import re
import shutil
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from io import BufferedIOBase
from pathlib import Path
from typing import IO, Any, Union, cast

from ._errors import FleetError

Word = Union[str, Path]

NATIVE_ROOT = "/opt/armtorch-native"
NATIVE_BIN = f"{NATIVE_ROOT}/chosen"
SEARCH_PATH = f"{NATIVE_BIN}:/usr/sbin:/usr/bin:/sbin:/bin:/usr/local/bin"
# Compiles run under this id wherever they would otherwise run as root. No distribution allocates it.
UNPRIVILEGED_ID = 65532
PROXY_VARIABLES = ("http_proxy", "https_proxy", "no_proxy")
# All that a command inherits, so that a stray CFLAGS or USE_CUDA cannot change a wheel behind its key.
_INHERITED = ("QEMU_CPU", *PROXY_VARIABLES)
_USERINFO = re.compile(r"(?<=://)[^/\s]*@")


def without_credentials(text: str) -> str:
    return _USERINFO.sub("", text)


def tail(output: str, lines: int = 12) -> str:
    return without_credentials("\n".join(line[:300] for line in output.strip().splitlines()[-lines:]))


class CommandFailed(FleetError):
    """It carries the command's whole output, which the workstation keeps and diagnoses."""

    def __init__(self, summary: str, log: str) -> None:
        super().__init__(f"{summary}\n{tail(log)}")
        self.summary, self.log = summary, without_credentials(log)

    def with_note(self, note: str) -> CommandFailed:
        return CommandFailed(f"{self.summary} {note}", self.log)


def execute(argv: Sequence[Word], *, check: bool = True, **options: Any) -> subprocess.CompletedProcess[str]:
    """Run a command on this host, turning its failure into an error that shows its last words."""
    words = [str(word) for word in argv]
    try:
        done = subprocess.run(
            words, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace", check=False, **options
        )
    except FileNotFoundError as error:
        raise FleetError(f"Cannot run {words[0]}: {error.filename} was not found. Install it.") from error
    if check:
        _require_success(done, words)
    return done


def execute_on(stream: BufferedIOBase, argv: Sequence[Word]) -> None:
    """Run a command with `stream` as its input, in bounded memory."""
    words = [str(word) for word in argv]
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        process = subprocess.Popen(words, stdin=subprocess.PIPE, stdout=log, stderr=log)
        # A command that stops reading says why in its log.
        with contextlib.suppress(BrokenPipeError), process:
            shutil.copyfileobj(stream, cast(IO[bytes], process.stdin))
        log.seek(0)
        _require_success(subprocess.CompletedProcess(words, process.wait(), log.read(), ""), words)


def _require_success(done: subprocess.CompletedProcess[str], argv: Sequence[Word]) -> None:
    if done.returncode:
        command = " ".join(str(word) for word in argv)[:120]
        raise CommandFailed(f"`{command}` failed with status {done.returncode}.", done.stdout + done.stderr)


def as_user(account: pwd.struct_passwd, **variables: str) -> dict[str, Any]:
    """Options for `execute` that run Python as `account`, without search paths from the caller."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "LD_", "PIP_"))}
    identity = {"HOME": account.pw_dir, "USER": account.pw_name, "LOGNAME": account.pw_name}
    options: dict[str, Any] = {"env": {**kept, **identity, **variables}, "cwd": "/"}
    if account.pw_uid != os.geteuid():
        groups = os.getgrouplist(account.pw_name, account.pw_gid)
        options.update(user=account.pw_uid, group=account.pw_gid, extra_groups=groups)
    return options


@dataclass(frozen=True)
class Shell:
    prefix: Sequence[str] = ()

    def argv(self, command: Sequence[Word], cwd: Word = "/", env: Mapping[str, str] | None = None) -> list[str]:
        variables = {"PATH": SEARCH_PATH, "LC_ALL": "C.UTF-8", **(env or {})}
        assignments = [f"{name}={value}" for name, value in variables.items()]
        # `env -C` is too new for some boards.
        enter = ["sh", "-c", 'cd "$0" && exec "$@"', str(cwd)]
        return [*self.prefix, "env", *assignments, *enter, *(str(word) for word in command)]

    def environment(self) -> dict[str, str]:
        """The environment to start `argv` in. A prefix needs the caller's, and keeps it out of the twin."""
        if self.prefix:
            return dict(os.environ)
        return {"PATH": SEARCH_PATH, **{name: os.environ[name] for name in _INHERITED if name in os.environ}}

    def attempt(
        self, *command: Word, cwd: Word = "/", env: Mapping[str, str] | None = None
    ) -> subprocess.CompletedProcess[str]:
        return execute(self.argv(command, cwd, env), check=False, env=self.environment())

    def run(self, *command: Word, cwd: Word = "/", env: Mapping[str, str] | None = None) -> str:
        done = self.attempt(*command, cwd=cwd, env=env)
        _require_success(done, command)
        return done.stdout
