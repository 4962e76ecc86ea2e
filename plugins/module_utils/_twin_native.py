"""Native programs inside an emulated twin.

They come from the board's own repositories, for the builder's architecture, and are unpacked under
one folder. Debian keeps each architecture's libraries apart, so two links make them runnable.
"""

from __future__ import annotations

import re
from pathlib import Path

from . import _apt_private, _apt_sources, _twin_cuda
from ._files import Json
from ._shell import NATIVE_BIN, NATIVE_ROOT, Shell

_PROGRAMS = ("dpkg-deb", "tar", "xz", "patch", "ccache", "cmake", "ninja")
_PACKAGES = ("dpkg", "tar", "xz-utils", "patch", "ccache", "cmake", "ninja-build", "python3-yaml")
_BINUTILS = ("ar", "as", "ld", "nm", "objcopy", "ranlib", "readelf", "strip")
_COMPILERS = {"gcc": "gcc", "cc": "gcc", "g++": "g++", "c++": "g++"}
# Unpacking these first lets a native dpkg-deb unpack the rest.
_UNPACKER = re.compile(r"(dpkg|tar|zlib1g|lib(c6|acl1|attr1|bz2-1.0|lzma5|md0|pcre[\d-]+|selinux1|zstd1))_")

_PROBE = """
#include <cmath>
#include <map>
#include <string>
float probe(std::map<std::string, float>& values) { return std::exp(values["x"]) * values["y"] + 1; }
"""


def for_builder(uris: str, codename: str) -> str:
    """Ubuntu and NVIDIA keep their ARM and x86 packages in sibling archives."""
    siblings = {
        r"ports\.ubuntu\.com": "archive.ubuntu.com",
        "/ubuntu-ports": "/ubuntu",
        r"/jetson/common\b": f"/jetson/x86_64/{codename}",
        r"(/cuda/repos/\w+)/(arm64|sbsa)\b": r"\1/x86_64",
    }
    for arm, x86 in siblings.items():
        uris = re.sub(arm, x86, uris)
    return uris


def _link(shell: Shell, links: dict[str, str]) -> None:
    pairs = [word for link, target in links.items() for word in (target, link)]
    shell.run("sh", "-ec", 'while [ $# != 0 ]; do mkdir -p "${2%/*}"; ln -sfnT "$1" "$2"; shift 2; done', "sh", *pairs)


def install(shell: Shell, scratch: Path, native: Json) -> None:
    """Unpack the native programs, and put those that need no board package on the search path."""
    codename = shell.run("sh", "-c", '. /etc/os-release; printf %s "$VERSION_CODENAME"')
    sources = [{**one, "Uris": for_builder(one["Uris"], codename)} for one in _apt_sources.read_through(shell)]
    only_native = [f"-oAPT::Architecture={native['architecture']}", f"-oAPT::Architectures={native['architecture']}"]
    apt_get = _apt_private.updated(shell, scratch, sources, *only_native)
    compiler = f"g++-{native['gcc']}-{native['target']}"
    download = [*apt_get, "install", "--download-only", "--no-install-recommends"]
    shell.run(*download, compiler, *_PACKAGES)
    # Old systems lack it, and so do the releases that they can build.
    shell.attempt(*download, "python3-typing-extensions")
    # Without its own libc and libstdc++, the cross compiler cannot read any headers but the board's.
    archives = [deb for deb in sorted(scratch.glob("archives/*.deb")) if "-cross_" not in deb.name]
    shell.run("mkdir", "-p", f"{NATIVE_ROOT}/usr/bin", f"{NATIVE_ROOT}/usr/lib")
    _link(shell, {f"{NATIVE_ROOT}/bin": "usr/bin", f"{NATIVE_ROOT}/lib": "usr/lib"})
    _apt_private.unpack(shell, [deb for deb in archives if _UNPACKER.match(deb.name)], NATIVE_ROOT)
    libraries = f"/usr/lib/{native['triplet']}"
    loader = {libraries: NATIVE_ROOT + libraries, native["loader"]: f"{libraries}/{Path(native['loader']).name}"}
    _link(shell, {**loader, **{f"{NATIVE_BIN}/{name}": f"{NATIVE_ROOT}/usr/bin/{name}" for name in _PROGRAMS}})
    _apt_private.unpack(shell, [deb for deb in archives if not _UNPACKER.match(deb.name)], NATIVE_ROOT)
    if "cuda_home" in native:
        _twin_cuda.unpack(shell, scratch, apt_get, native["cuda_home"])


def _lend_board_files(shell: Shell, target: str, gcc: str) -> None:
    """Put the board's headers, start files and run-time libraries where the cross compiler looks for its own."""
    support = f"{NATIVE_ROOT}/usr/lib/gcc-cross/{target}/{gcc}"
    headers = f"{NATIVE_ROOT}/usr/{target}/include/c++/{gcc}"
    # One ln for all, since each emulated program takes a twentieth of a second to start.
    script = """
        mkdir -p "$1"; cd "$1"; set --
        for file in "$0"/*; do [ -e "${file##*/}" ] || set -- "$@" "$file"; done
        [ $# = 0 ] || ln -s "$@" .
    """
    shell.run("sh", "-ec", script, f"/usr/lib/gcc/{target}/{gcc}", support)
    shell.run("sh", "-ec", script, f"/usr/include/c++/{gcc}", headers)
    _link(shell, {f"{headers}/{target}": f"/usr/include/{target}/c++/{gcc}"})


def _compiles_alike(shell: Shell, scratch: Path, own: str, cross: str) -> bool:
    scratch.mkdir(exist_ok=True)
    (scratch / "probe.cpp").write_text(_PROBE)
    for compiler, output in ((own, "board.o"), (cross, "cross.o")):
        if shell.attempt(compiler, "-O2", "-fno-ident", "-c", "probe.cpp", "-o", output, cwd=scratch).returncode:
            return False
    return (scratch / "board.o").read_bytes() == (scratch / "cross.o").read_bytes()


def take_over_compiles(shell: Shell, scratch: Path, native: Json) -> str | None:
    """Send compiles to the cross compiler, if it makes the same object as the board's own. Say what stays emulated."""
    target, gcc = native["target"], native["gcc"]
    tools = f"{NATIVE_ROOT}/usr/bin/{target}"
    _lend_board_files(shell, target, gcc)
    if not _compiles_alike(shell, scratch, f"/usr/bin/g++-{gcc}", f"{tools}-g++-{gcc}"):
        return "The cross compiler's output differs from the board's, so the twin compiles under emulation."
    programs = {name: f"{tools}-{name}" for name in _BINUTILS}
    programs.update({name: f"{tools}-{driver}-{gcc}" for name, driver in _COMPILERS.items()})
    programs.update({f"{driver}-{gcc}": programs[driver] for driver in _COMPILERS.values()})
    _link(shell, {f"{NATIVE_BIN}/{lead}{name}": programs[name] for name in programs for lead in ("", f"{target}-")})
    return _twin_cuda.take_over(shell, scratch, native["cuda_home"], gcc) if "cuda_home" in native else None
