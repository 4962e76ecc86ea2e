"""The builder's ways to its helpers.

distcc runs where the compiles do, which may have no network. It connects to a socket, and the runner hands
each connection to an ssh. So the job's key is never in a twin.
"""

# The runner has no AnsibleModule.
# pylint: disable=ansible-bad-function

from __future__ import annotations

import contextlib
import re
import socket
import subprocess
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from . import _gate, _ledger
from ._admission import Admission
from ._errors import FleetError
from ._files import Json, read_text
from ._helpers import Helper
from ._peaks import Peaks
from ._shell import Shell, execute, tail

_SSH_FAILED = 255
_SSH_OPTIONS = (
    *("BatchMode=yes", "IdentitiesOnly=yes", "IdentityFile=key", "ConnectTimeout=10"),
    *("StrictHostKeyChecking=yes", "UserKnownHostsFile=known_hosts", "GlobalKnownHostsFile=/dev/null"),
    *("CheckHostIP=no", "ServerAliveInterval=5", "ServerAliveCountMax=4"),
)
# sshd drops connections when over ten are logging in at once.
_SECONDS_BETWEEN_LOGINS = 0.1
_PROBE_SECONDS = "120"
# It includes nothing, so that any compiler gets far enough to name itself.
_PROBE = """
struct Shape { virtual ~Shape() {} virtual float area(float side) const; };
float Shape::area(float side) const { if (side < 0) throw side; return side * side + 1; }
long count(long* counter) { return __atomic_add_fetch(counter, 1, __ATOMIC_SEQ_CST); }
"""


def _secrets(job_folder: Path) -> Path:
    return job_folder / "helpers"


def public_key(job_folder: Path) -> str:
    """The job's own key, made where it is used."""
    key = _secrets(job_folder) / "key"
    if not key.with_suffix(".pub").exists():
        _ledger.make_folder(key.parent)
        key.unlink(missing_ok=True)
        execute(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", f"armtorch-{job_folder.name}", "-f", key])
    return key.with_suffix(".pub").read_text().strip()


def _maker_of(made: bytes) -> str:
    found = re.search(rb"(GCC: |clang version )[ -~]*", made)
    return found[0].decode() if found else "one with no name"


class Link:
    def __init__(self, job_folder: Path, number: int, offer: Json, user: int | None, peaks: Peaks) -> None:
        self.offer, self.alias, self._folder = offer, f"helper-{number}", _secrets(job_folder)
        admission, host = Admission(offer["ceiling"], peaks), f"@{self.alias}/{offer['ceiling']},lzo"
        self.helper = Helper(host, admission, offer["budget_mib"], self._last_words)
        self.is_usable = False
        self._address: list[str] = []
        self._sessions: list[subprocess.Popen[Any]] = []
        self._listener = _gate.listen(job_folder / "work/gate" / self.alias, user)
        threading.Thread(target=self._relay, daemon=True).start()

    def _ssh(self) -> list[str]:
        options = (f"-o{option}" for option in (*_SSH_OPTIONS, f"HostKeyAlias={self.alias}"))
        host, port = self._address
        return ["ssh", "-F", "/dev/null", "-T", *options, "-l", self.offer["user"], "-p", port, "--", host, "distccd"]

    def _last_words(self) -> str:
        return tail(read_text(self._folder / f"{self.alias}.log"), 1)

    def _relay(self) -> None:
        with contextlib.suppress(OSError), (self._folder / f"{self.alias}.log").open("wb") as log:
            while True:
                with self._listener.accept()[0] as connection:
                    ends: Json = {"stdin": connection, "stdout": connection, "stderr": log}
                    self._sessions.append(subprocess.Popen(self._ssh(), cwd=self._folder, **ends))
                time.sleep(_SECONDS_BETWEEN_LOGINS)

    def count_ended(self) -> int:
        """How many compiles it has served since this was last asked."""
        ended = [session for session in list(self._sessions) if session.poll() is not None]
        for session in ended:
            self._sessions.remove(session)
        return sum(not session.returncode for session in ended)

    def find(self) -> None:
        """The builder may see the helper at another address than the workstation does."""
        answers = []
        for address in self.offer["addresses"]:
            self._address = address
            done = execute(self._ssh(), check=False, cwd=self._folder)
            if done.returncode != _SSH_FAILED:
                self.is_usable = True
                return
            answers.append(tail(done.stderr, 1))
        self.helper.problem = f"the builder cannot log in to it: {' '.join(answers)}"

    def judge(self, own: bytes, its: bytes | None, errors: str) -> None:
        if its is None:
            self.helper.problem = f"it cannot compile: {self._last_words() or tail(errors, 2)}"
        elif its != own:
            theirs, ours = map(_maker_of, (its, own))
            self.helper.problem = f"its compiler makes other objects: it has {theirs}, and the builder {ours}"
        self.is_usable = its == own
        self._end_sessions()

    def _end_sessions(self) -> None:
        while self._sessions:
            with self._sessions.pop() as session:
                session.kill()

    def close(self) -> None:
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        self._end_sessions()


def _probe(shell: Shell, gate: Path, command: list[str], host: str, identity: Json) -> tuple[bytes | None, str]:
    for name in ("probe.cpp", "probe.o"):
        (gate / name).unlink(missing_ok=True)
    with (gate / "probe.cpp").open("x") as source:
        source.write(_PROBE)
    whole = ["timeout", _PROBE_SECONDS, *command, "-O2", "-c", "probe.cpp", "-o", "probe.o"]
    done = execute(shell.argv(whole, gate, {"ARMTORCH_HELPER": host}), check=False, **identity)
    return None if done.returncode else (gate / "probe.o").read_bytes(), done.stderr


@contextlib.contextmanager
def opened(job_folder: Path, job: Json, compiler: list[str], peaks: Peaks, identity: Json) -> Iterator[list[Link]]:
    """A link is usable if its helper compiles a probe to the same bytes as the builder."""
    links = [Link(job_folder, number, offer, job["owner"], peaks) for number, offer in enumerate(job["helpers"])]
    known = (f"{link.alias} {key}\n" for link in links for key in link.offer["host_keys"])
    (_secrets(job_folder) / "known_hosts").write_text("".join(known))
    shell, gate = Shell(job["prefix"]), job_folder / "work/gate"
    try:
        with ThreadPoolExecutor(len(links)) as pool:
            list(pool.map(Link.find, links))
        own, errors = _probe(shell, gate, compiler, "", identity)
        if own is None:
            raise FleetError(f"The builder's compiler fails on a small file:\n{tail(errors)}")
        for link in (link for link in links if link.is_usable):
            link.judge(own, *_probe(shell, gate, ["./afar", *compiler], link.helper.host, identity))
        yield links
    finally:
        for link in links:
            link.close()
