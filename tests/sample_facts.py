"""Facts and plans for unit tests. The boards are composed from published facts, not read from hardware."""

import copy
import tempfile
from pathlib import Path

from plugins.plugin_utils import _drift, _planner, _settings
from plugins.plugin_utils._board import Board
from plugins.plugin_utils._resolve import Resolver

STANDIN = Path(__file__).parent / "standin"


def resources(ram_mib, cores=4, limit_mib=None, swap=()):
    memory = {"total_mib": ram_mib, "available_mib": (limit_mib or ram_mib) - 100, "limit_mib": limit_mib}
    return {"cores": cores, "memory": memory, "swap": list(swap)}


def swap_area(kind, size_mib, path="/swap"):
    return {"path": path, "kind": kind, "size_mib": size_mib, "used_mib": 0}


def python(version, folder="/usr/bin", flags=""):
    abi = f"cp{version.replace('.', '')}{flags}"
    return {"version": version, "abi": abi, "executable": f"{folder}/python{version}"}


def system(name, version, glibc):
    return {"os": {"id": name, "version": version, "name": f"{name} {version}"}, "glibc": glibc}


def cuda(cudnn, *toolkits):
    kits = [{"home": f"/usr/local/cuda-{version}", "version": version, "newest_gcc": gcc} for version, gcc in toolkits]
    return {"cuda": {"toolkits": kits, "cudnn": cudnn}}


def power(current, *modes):
    listed = [{"id": number, "name": name, "cores": cores, "gating": gating} for number, name, cores, gating in modes]
    return {"power": {"current": current, "modes": listed}}


def installed(version, location="/opt/armtorch/venv/lib/python3.13/site-packages"):
    return {"version": version, "location": location, "in_prefix": location.startswith("/opt/armtorch")}


EXT4 = {"type": "ext4", "read_only": False, "runs_programs": True, "lasts": True}


def disk(free_mib=30000, **filesystem):
    build = {"build_dir": "/var/lib/armtorch", "build_free_mib": free_mib, "build_filesystem": {**EXT4, **filesystem}}
    return {"disk": {**build, "prefix_free_mib": 30000, "prefix_filesystem": EXT4}}


PI4 = {
    "architecture": "arm64",
    "kernel_machine": "aarch64",
    "user": "pi",
    "compatible": ["raspberrypi,4-model-b", "brcm,bcm2711"],
    "cpu_features": ["fp", "asimd", "crc32"],
    "os": {"id": "debian", "version": "13", "name": "Debian GNU/Linux 13 (trixie)"},
    "glibc": "2.41",
    "packages_digest": "1" * 64,
    **resources(3800),
    **disk(),
    "troubles": [],
    "jobs": [],
    "runs_modules": True,
    "power": None,
    "compilers": {},
    "cuda": {"toolkits": [], "cudnn": None},
    "pythons": ["/usr/bin/python3.13"],
    "python": python("3.13"),
    "environment": {
        "path": "/opt/armtorch/venv",
        "kind": "missing",
        "abi": None,
        "interrupted": False,
        "receipt": None,
    },
    "installed": {},
}
ORIN = {
    **PI4,
    "compatible": ["nvidia,p3737-0000+p3701-0000", "nvidia,tegra234"],
    "cpu_features": ["fp", "asimd", "atomics"],
    **system("ubuntu", "22.04", "2.35"),
    **cuda("9.3.0", ("12.6", 13)),
    "python": python("3.10"),
    **resources(30000, cores=12),
}
OLD = {**PI4, "runs_modules": False}
RK3399 = {
    **OLD,
    "compatible": ["pine64,rockpro64", "rockchip,rk3399"],
    **system("debian", "9", "2.24"),
    "python": python("3.5", flags="m"),
    **resources(3850, cores=6, swap=[swap_area("file", 1024)]),
}
ULTRA96 = {
    **OLD,
    "compatible": ["avnet,ultra96-rev1", "xlnx,zynqmp"],
    **system("ubuntu", "18.04", "2.27"),
    "python": python("3.6", flags="m"),
    **resources(1990),
}
TX2 = {
    **OLD,
    "compatible": ["nvidia,quill", "nvidia,tegra186"],
    **system("ubuntu", "16.04", "2.23"),
    **cuda("7.1.5", ("9.0", 6)),
    **power(3, (0, "MAXN", 6, {}), (3, "MAXP_CORE_ARM", 4, {})),
    "python": python("3.5", flags="m"),
    **resources(7850),
}
NANO = {
    **ULTRA96,
    "compatible": ["nvidia,jetson-nano", "nvidia,tegra210"],
    **cuda("8.2.1", ("10.2", 8)),
    **resources(3960, swap=[swap_area("zram", 1980)]),
}
XAVIER_NX = {
    **OLD,
    "compatible": ["nvidia,p3509-0000+p3668-0000", "nvidia,tegra194"],
    "cpu_features": ["fp", "asimd", "atomics"],
    **system("ubuntu", "20.04", "2.31"),
    **cuda("8.6.0", ("11.8", 11), ("11.4", 11)),
    **power(0, (0, "MODE_15W_2CORE", 2, {}), (2, "MODE_15W_6CORE", 6, {}), (8, "MODE_20W_6CORE", 6, {})),
    "python": python("3.8"),
    **resources(6850, cores=2, swap=[swap_area("zram", 3420)]),
}
ATLAS = {
    **OLD,
    "compatible": ["hisilicon,hi1910B-evb", "hisilicon,ascend610"],
    "cpu_features": ["fp", "asimd", "atomics"],
    **system("ubuntu", "20.04", "2.31"),
    "python": python("3.9", "/usr/local/miniconda3/envs/ml/bin"),
    "environment": {"path": "/usr/local/miniconda3/envs/ml", "kind": "conda", "abi": "cp39", "interrupted": False},
    **resources(3510, cores=3),
}
PI3_32_BIT = {
    **PI4,
    "architecture": "armhf",
    "compatible": ["raspberrypi,3-model-b", "brcm,bcm2837"],
    **system("raspbian", "12", "2.36"),
    "python": python("3.11"),
    **resources(920),
}
WORKSTATION = {
    "obstacles": {"arm64": None, "armhf": None, "amd64": None},
    "architecture": "amd64",
    "os": {"id": "ubuntu", "version": "24.04", "name": "Ubuntu 24.04"},
    "disk": {"build_dir": "/home/me/.cache/armtorch", "build_free_mib": 200000},
    "jobs": [],
    "twins": [],
    "pace_seconds": 0.00028,
    **resources(16000, cores=16),
}
GROUPS = {"all": ["pi", "small", "big", "server"], "pis": ["pi", "small", "big"]}


def board(name="pi", facts=PI4, locked=None, refs=None, **variables):
    settings = _settings.parse({"groups": GROUPS, **{f"armtorch_{key}": value for key, value in variables.items()}})
    with tempfile.TemporaryDirectory() as cache:
        resolved = Resolver(Path(cache), {"refs": refs or {}}).resolve(name, settings, facts)
    return Board(name, copy.deepcopy(facts), settings, resolved, locked or {})


def plan(*boards, workstation=WORKSTATION, stocked=(), earlier=(), **servers):
    made = _planner.Plan(boards)
    return made.finish(made.jobs(lambda key: key in stocked, lambda: earlier), {"localhost": workstation, **servers})


def planned(**arguments):
    return plan(board(**arguments))["boards"]["pi"]


def served(facts, planned_board, **changes):
    """The facts of a board that has been given its plan, with `changes` to its receipt."""
    versions = planned_board["versions"]
    keys = dict(zip(versions, planned_board["keys"], strict=True))
    whole = {"hides": False, "changed_files": 0, "first_changed": None}
    receipt = {
        "packages": {name: {"version": version, "key": keys[name], **whole} for name, version in versions.items()},
        "constraints": {name: f"=={version}" for name, version in versions.items()},
        "pip": [],
        "lock": None,
        "jetpack": _drift.jetpack(facts),
        "missing_libraries": {},
        "is_constrained": True,
        **changes,
    }
    environment = {**facts["environment"], "kind": "venv", "abi": facts["python"]["abi"], "receipt": receipt}
    has = {name: installed(version) for name, version in versions.items()}
    return {**facts, "environment": environment, "installed": {**facts["installed"], **has}}


def only_job(result):
    (job,) = result["jobs"].values()
    return job["assignments"][0]
