"""The private environment that a build runs in."""

from __future__ import annotations

import os
import shutil
import zipfile
from pathlib import Path

from . import _environments, _ledger
from ._errors import FleetError
from ._files import Json, load, store
from ._shell import Shell

PROGRAMS = ("cmake", "ninja")
_FAULTY_CALLBACK = "def remove(wr, selfref=ref(self)):"
_MENDED_CALLBACK = "def remove(wr, selfref=ref(self), _remove_dead_weakref=_remove_dead_weakref):"


def _unpack(wheel: Path, site: Path, programs: Path) -> None:
    # pip would refuse a twin's native CMake and Ninja, whose platform is not the interpreter's.
    with zipfile.ZipFile(wheel) as archive:
        for member in archive.infolist():
            path = Path(archive.extract(member, site))
            if path.name in PROGRAMS and path.parent.name in ("bin", "scripts") and path.is_file():
                path.chmod(0o755)
                (programs / path.name).symlink_to(os.path.relpath(path, programs))


def _mend_weakref(shell: Shell, python: str, site: Path) -> None:
    """Python 3.5.3 ends setup.py with TypeErrors (bpo-29519). This environment gets a mended copy of the module."""
    source = shell.run(python, "-c", "import inspect, weakref; print(inspect.getsource(weakref))")
    if _FAULTY_CALLBACK in source and "_remove_dead_weakref" in source:
        (site / "mended").mkdir()
        (site / "mended/weakref.py").write_text(source.replace(_FAULTY_CALLBACK, _MENDED_CALLBACK))
        (site / "mended.pth").write_text(f"import sys; sys.path.insert(0, {str(site / 'mended')!r})\n")


def ensure(
    dest: Path,
    python: str,
    identity: str,
    system_packages: bool,
    extra_path: list[str],
    wheels: list[str] | None,
    prefix: list[str],
    check_mode: bool,
) -> Json:
    stamp = dest / "armtorch.json"
    found = load(stamp)
    if found.get("identity") == identity:
        return {"changed": False}
    if not found and any(dest.glob("*")):
        raise FleetError(f"{dest} holds files that armtorch did not put there. Choose an empty or new folder.")
    if check_mode or wheels is None:
        return {"changed": True, "machine": os.uname().machine}
    shutil.rmtree(dest, ignore_errors=True)
    _ledger.make_folder(dest.parent)
    store(stamp, {"identity": None})
    shell = Shell(prefix)
    virtualenv = _environments.wheel_of("virtualenv", map(Path, wheels))
    # A twin sees the environment's folder, and not the one that the wheels came to.
    visible = virtualenv and Path(shutil.copy(virtualenv, dest))
    shell.run(*_environments.command(python, dest, visible, sees_system=system_packages, with_pip=False))
    (site,) = dest.glob("lib/python*/site-packages")
    for wheel in wheels:
        _unpack(Path(wheel), site, dest / "bin")
    if site.parent.name == "python3.5":
        _mend_weakref(shell, python, site)
    (site / "armtorch.pth").write_text("".join(f"{folder}\n" for folder in extra_path))
    store(stamp, {"identity": identity})
    return {"changed": True}
