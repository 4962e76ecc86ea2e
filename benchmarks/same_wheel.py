"""Real torch compiled in groups, against the same compiled file by file. It fails if they behave differently."""

import functools
import json
import re
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from plugins.module_utils._files import Json
from plugins.module_utils._shell import NATIVE_ROOT
from tools import boards, debian_archive

from . import real_builds
from .real_builds import Built
from .same_wheel_board import SUITES

_TARGET = 0.97
_FOR_TESTS = ("expecttest", "filelock", "fsspec", "jinja2", "networkx", "pillow", "psutil", "pytest", "setuptools")
# PyTorch 2.6.0 requires this sympy, and its tests cannot turn off a newer hypothesis's deadline.
_PINNED = ("sympy==1.13.1", "hypothesis==6.122.3")
_PLATFORM = ("--only-binary=:all:", "--python-version=3.13", "--platform=manylinux_2_28_aarch64")
_ON_BOARD = Path(__file__).with_name("same_wheel_board.py")
_SLOW = "too slow"
_BYTE_COMPILE = "import compileall, sys; [compileall.compile_dir(top, quiet=2) for top in sys.argv[1:]]"


def _lay_tests(scratch: Path) -> None:
    debian_archive.unpack_upstream("2.6.0", scratch / "pytorch", "test")
    debian_archive.unpack_vision(scratch / "vision", "test")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", f"--target={scratch}/tools"]
    boards.run(*pip, *_PLATFORM, "--platform=manylinux2014_aarch64", *_PINNED, *_FOR_TESTS)


def _in_twin(image: str, scratch: Path, *command: str | Path) -> None:
    limits = ["--ulimit=nofile=4096:4096", "--ulimit=nproc=4096:4096", "--network=none"]
    mounts = [f"--volume={scratch}:{scratch}", f"--volume={_ON_BOARD}:{_ON_BOARD}:ro", f"--workdir={scratch}"]
    variables = ["--env=QEMU_CPU=cortex-a53", f"--env=PYTHONPYCACHEPREFIX={scratch}/bytecode"]
    boards.run("podman", "run", "--rm", *limits, *mounts, *variables, image, *command)


def _symbols(folder: Path) -> set[str]:
    """A weak symbol is a copy of a template or inline function, which a compiler may leave out."""
    listed = {file: boards.run("nm", "--dynamic", "--defined-only", file) for file in folder.glob("torch/**/*.so")}
    return {f"{file.name} {name}" for file, text in listed.items() for name in re.findall(r" [BDRT] (\S+)", text)}


def _examine(scratch: Path, seed: int, side: str, built: Built) -> Json:
    for entry in built.entries.values():
        with zipfile.ZipFile(entry["path"]) as wheel:
            wheel.extractall(scratch / side)
    for program in (scratch / side).glob("torch/bin/*"):
        program.chmod(0o755)
    # The twin's native Python is of the same version, and far quicker at this.
    native = [f"{NATIVE_ROOT}/usr/bin/python3", "-c", _BYTE_COMPILE, side, "tools", "/usr/lib/python3"]
    for command in (native, ["python3", str(_ON_BOARD), side, str(seed)]):
        _in_twin(built.planned["twin"]["image"], scratch, "env", f"PYTHONPATH={side}:tools", *command)
    tests = dict(map(json.loads, (scratch / f"{side}.jsonl").read_text().splitlines()))
    # Two wheels that both fail to load a suite would otherwise count as the same.
    files = [f"{folder}/{name}.py" for folder, names in SUITES.items() for name in names]
    if unrun := [file for file in files if not any(test.startswith(f"{file}::") for test in tests)]:
        raise SystemExit(f"same_wheel: the {side} wheel ran no test of {', '.join(unrun)}.")
    return {**json.loads((scratch / f"{side}.json").read_text()), "tests": tests, "symbols": _symbols(scratch / side)}


def compare(fast: Built, plain: Built, seed: int, scratch: Path) -> dict[str, float]:
    _lay_tests(scratch)
    with ThreadPoolExecutor(2) as pool:
        ours, theirs = pool.map(functools.partial(_examine, scratch, seed), ("fast", "plain"), (fast, plain))
    pairs = {name: (ours["tests"].get(name), theirs["tests"].get(name)) for name in {*ours["tests"], *theirs["tests"]}}
    judged = {name: pair for name, pair in pairs.items() if _SLOW not in pair}
    differences = [
        *(f"{name}: {pair}" for name, pair in judged.items() if pair[0] != pair[1]),
        *theirs["symbols"] - ours["symbols"],
        *(name for name in ("kernels", "schemas", "resnet_output") if ours[name] != theirs[name]),
    ]
    if differences:
        raise SystemExit("same_wheel: the wheels differ in:\n" + "\n".join(sorted(differences)))
    outcomes = [outcome for outcome, _same in judged.values()]
    return {
        "ratio": round(theirs["resnet_seconds"] / ours["resnet_seconds"], 3),
        "target": _TARGET,
        **{name: len(ours[name]) for name in ("symbols", "kernels", "schemas")},
        **{f"tests_{outcome}": outcomes.count(outcome) for outcome in sorted(set(outcomes))},
        # A function is exported if its file sees the header that says so, as it may through a neighbour.
        "symbols_added": len(ours["symbols"] - theirs["symbols"]),
        "tests_too_slow": len(pairs) - len(judged),
    }


def measure(seed: int, scratch: Path) -> dict[str, float]:
    """`ratio` is the plain wheel's time for ResNet-18, divided by the fast one's."""
    with real_builds.workshop(scratch) as workshop:
        return compare(workshop.build(), workshop.build(armtorch_build_env={"ARMTORCH_GROUPS": 0}), seed, scratch)
