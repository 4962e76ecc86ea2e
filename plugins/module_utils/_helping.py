"""A helper's offer to one job: a key that can only run distccd, as a user with no rights."""

from __future__ import annotations

import os
import pwd
import shlex
import shutil
from pathlib import Path

from . import _containers, _distcc, _facts_machine, _ledger, _twin
from ._errors import FleetError
from ._files import Json, load, locked, replacing, store, write_program
from ._shell import Shell, execute

ACCOUNT = "armtorch-helper"
# It is the account's home, and root's to write: a compile cannot add a key.
SYSTEM_FOLDER = _ledger.SYSTEM_LEDGER.with_name("helping")


def _make_account() -> pwd.struct_passwd:
    if not _ledger.lists("accounts", ACCOUNT) and _has_account():
        raise FleetError(f"It has an account {ACCOUNT} that armtorch did not make. Remove or rename that.")
    _ledger.record("accounts", ACCOUNT)
    if not _has_account():
        # sshd takes the usual `!` for a locked account.
        Shell().run("useradd", "--system", "--password=*", "--shell=/bin/sh", "-M", "-d", SYSTEM_FOLDER, ACCOUNT)
    return pwd.getpwnam(ACCOUNT)


def _has_account() -> bool:
    return any(account.pw_name == ACCOUNT for account in pwd.getpwall())


def _edit_keys(file: Path, gone: str, added: str = "") -> None:
    """Every other line stays as it is."""
    lines = file.read_bytes().splitlines(keepends=True) if file.exists() else []
    kept = b"".join(line for line in lines if line != gone.encode())
    with replacing(file) as scratch:
        # At the top, since the last line may lack its end.
        scratch.write_bytes(added.encode() + kept)
        scratch.chmod(file.stat().st_mode if file.exists() else 0o644)


def _host_keys(address: str, port: str) -> list[str]:
    """Asked of its own sshd, on the host itself, so that nobody stands between."""
    lines = execute(["ssh-keyscan", "-T", "30", "-p", port, address]).stdout.splitlines()
    return [line.partition(" ")[2] for line in lines if not line.startswith("#")]


def offer(folder: Path, terms: Json, prefix: list[str]) -> Json:
    """With a prefix, the compiles run in a twin that the login user starts. Without, they get an account."""
    work = folder / "work"
    with locked(folder.with_name(".lock")):
        account = pwd.getpwuid(os.geteuid()) if prefix else _make_account()
        (work / "tmp").mkdir(mode=0o700, exist_ok=True)
        os.chown(work / "tmp", account.pw_uid, account.pw_gid)
        command = shlex.join(_distcc.server_command(Shell(prefix), work, terms["compiler"]))
        write_program(folder / "serve", f"#!/bin/sh\necho 1000 > /proc/self/oom_score_adj\nexec {command}\n")
        keys = Path(account.pw_dir, ".ssh/authorized_keys").resolve()
        forced = shlex.quote(str(folder / "serve")).replace('"', '\\"')
        line, earlier = f'restrict,command="{forced}" {terms["key"]}\n', load(folder / "offer.json")
        if earlier:
            _edit_keys(Path(earlier["keys"]), earlier["line"])
        store(folder / "offer.json", {"keys": str(keys), "line": line, "boards": terms["boards"]})
        _edit_keys(keys, line, line)
    return {"changed": True, "user": account.pw_name, "host_keys": _host_keys(*terms["address"])}


def _withdraw(folder: Path) -> None:
    offered = load(folder / "offer.json")
    if offered:
        _edit_keys(Path(offered["keys"]), offered["line"])
    _containers.remove(_containers.of_job(folder))
    execute(["rm", "-rf", "--one-file-system", "--", folder])
    _ledger.forget("folders", folder)


def _remove_account() -> None:
    if _has_account():
        Shell().run("userdel", "--force", ACCOUNT)
    shutil.rmtree(SYSTEM_FOLDER, ignore_errors=True)
    _ledger.forget("folders", SYSTEM_FOLDER)
    _ledger.forget("accounts", Path(ACCOUNT))


def withdraw(job: str | None, boards: list[str], running: list[str], check_mode: bool) -> Json:
    """End the offer to one job; or else those to all jobs for `boards` that do not run, and remove their twins."""
    own, changed = _facts_machine.cache_folder() / "helping", False
    for folder in (*own.glob(job or "job-*"), *SYSTEM_FOLDER.glob(job or "job-*")):
        others = set(load(folder / "offer.json").get("boards", boards)).isdisjoint(boards)
        if _ledger.lists("folders", folder) and (job or not (others or folder.name in running)):
            changed = True
            if not check_mode:
                with locked(folder.with_name(".lock")):
                    _withdraw(folder)
    if _ledger.lists("accounts", ACCOUNT) and not any(SYSTEM_FOLDER.glob("job-*")) and not check_mode:
        _remove_account()
    if not job and not any(own.glob("job-*")):
        changed = bool(_twin.remove_images(own, set(), check_mode)) or changed
    return {"changed": changed, "needs_root": os.geteuid() != 0 and SYSTEM_FOLDER.exists()}
