"""What the board is, and which system and toolchain it runs."""

from __future__ import annotations

import re

from . import _apt_sources
from ._facts_host import Host
from ._files import Json, digest_of, read_text

_ELF_MACHINES = {3: "i386", 40: "armhf", 62: "amd64", 183: "arm64", 243: "riscv64"}


def architecture(host: Host) -> str:
    """The userland's architecture: a 64-bit kernel often runs a 32-bit system."""
    host.expose("/bin", "/bin/sh", limit=20)
    with host.at("bin/sh").open("rb") as shell:
        machine = int.from_bytes(shell.read(20)[18:], "little")
    return _ELF_MACHINES.get(machine, f"elf-{machine}")


def hardware(host: Host) -> Json:
    host.expose("/proc/device-tree/compatible", "/proc/device-tree/model", "/proc/cpuinfo")
    compatible = [entry for entry in read_text(host.at("proc/device-tree/compatible")).split("\0") if entry]
    features = re.search(r"^(?:Features|flags)\s*:(.*)", read_text(host.at("proc/cpuinfo")), re.MULTILINE)
    return {
        "model": read_text(host.at("proc/device-tree/model")).strip("\0"),
        "compatible": compatible,
        "soc": compatible[-1] if compatible else None,
        "cpu_features": features[1].split() if features else [],
    }


def release(host: Host) -> Json:
    stated = dict(re.findall(r"""^(\w+)=["']?(.*?)["']?$""", read_text(host.at("etc/os-release")), re.MULTILINE))
    return {
        "id": stated.get("ID", "unknown"),
        "version": stated.get("VERSION_ID") or stated.get("VERSION_CODENAME", "unknown"),
        "name": stated.get("PRETTY_NAME", "unknown"),
    }


def system(host: Host) -> Json:
    host.expose("/etc/os-release", "/var/lib/dpkg/status", "/etc/apt/sources.list", "/etc/apt/sources.list.d/*")
    database = read_text(host.at("var/lib/dpkg/status"))
    return {
        "os": release(host),
        "packages_digest": digest_of([database, _apt_sources.read(host.root)]) if database else None,
    }


def libraries(host: Host) -> list[str]:
    """The names that the loader finds."""
    return sorted(set(re.findall(r"(?m)^\s+(\S+) \(.*=>", host.output("/sbin/ldconfig", "-p") or "")))


def compilers(host: Host) -> dict[str, str]:
    flags = {"gcc": ["-dumpfullversion", "-dumpversion"], "clang": ["-dumpversion"]}
    return {name: version for name, asks in flags.items() if (version := host.output(name, *asks))}
