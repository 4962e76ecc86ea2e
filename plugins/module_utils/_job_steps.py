"""The commands that turn source trees into wheels."""

from __future__ import annotations

import re
import shlex
import shutil
from pathlib import Path

from . import _distcc, _helpers
from ._admission import LOOKAHEAD
from ._files import Json, write_program
from ._shell import NATIVE_ROOT, SEARCH_PATH, Shell

# Each takes two of the open files that Ninja and the runner may have.
_MOST_WAITING = 200
_NATIVE_PYTHON = f"{NATIVE_ROOT}/usr/bin/python3"
_ABOUT = ("key", "tree", "ceiling", "budget_mib")
# A system's Python may be too old for group.py, or be python3-minimal, which has no json.
_IS_FIT = "from __future__ import annotations; import json"
# Depend mode would spare a miss the preprocessor, but then one changed switch, which is a -D, would miss every file.
_CCACHE = {
    "CCACHE_MAXSIZE": "2G",
    "CCACHE_COMPRESS": "1",
    "CCACHE_NOHASHDIR": "1",
    "CCACHE_IGNOREOPTIONS": "--param=ggc-*",
}


def _stand_ins(work: Path, package: Json) -> dict[str, tuple[Path, str]]:
    """For builds that know no launcher: each variable, the script that it is to name, and the real compiler."""
    env = package["env"]
    real = {} if package["name"] != "torchvision" else {"CXX": env.get("CXX", "g++")}
    if "CUDACXX" in env and (package["name"] != "torch" or re.match(r"1\.(\d|10)\.", package["version"])):
        real["CUDA_NVCC_EXECUTABLE" if package["name"] == "torch" else "PYTORCH_NVCC"] = env["CUDACXX"]
    # PyTorch tells compilers apart by their file names.
    return {name: (work / "gate" / package["key"] / Path(path).name, path) for name, path in real.items()}


def _helper_slots(build: Json) -> int:
    return sum(helper["ceiling"] for helper in build["helpers"])


def lay_programs(shell: Shell, work: Path, build: Json, programs: dict[str, str]) -> None:
    """Write what stands before the compilers and the code generators."""
    pythons = (_NATIVE_PYTHON, "/usr/bin/python3")
    fit = (f"{path} -ES" for path in pythons if not shell.attempt(path, "-ESc", _IS_FIT).returncode)
    # A virtualenv of Python 2.7 finds the standard library only through its site module.
    python = next(fit, f"{build['python']} -E")
    shutil.rmtree(work / "gate", ignore_errors=True)
    for name, text in programs.items():
        write_program(work / "gate" / name, f"#!{python}\n{text}")
    (work / "gate/ccache").symlink_to("admit")
    if build["helpers"]:
        _distcc.lay_client(work, _helpers.preprocessors(build["packages"][0]["ceiling"], _helper_slots(build)))
    for package in build["packages"]:
        for script, compiler in _stand_ins(work, package).values():
            write_program(script, f'#!/bin/sh\nexec {shlex.join([f"{work}/gate/admit", *compiler.split()])} "$@"\n')


def _gate_variables(work: Path, build: Json, package: Json) -> dict[str, str]:
    launchers = [f"CMAKE_{tool}_LAUNCHER" for tool in ("C_COMPILER", "CXX_COMPILER", "CUDA_COMPILER", "CXX_LINKER")]
    ccache = {**_CCACHE, "CCACHE_DIR": build["ccache"], "CCACHE_BASEDIR": str(work)}
    return {
        **dict.fromkeys(launchers, str(work / "gate/admit")),
        **{name: str(script) for name, (script, _compiler) in _stand_ins(work, package).items()},
        **(ccache if build["ccache"] else {}),
        # Its CMake makes any ccache that it finds the launcher, so it is to find the gate by that name.
        **({"CMAKE_PROGRAM_PATH": str(work / "gate")} if package["name"] == "torchaudio" else {}),
        "ARMTORCH_TREE": package["tree"],
    }


def _jobs(count: int) -> dict[str, str]:
    # torchaudio and scikit-build-core read only the second.
    return {"MAX_JOBS": str(count), "CMAKE_BUILD_PARALLEL_LEVEL": str(count)}


def _variables(work: Path, build: Json, package: Json) -> dict[str, str]:
    if package["name"] == "torch":
        own = {"PYTORCH_BUILD_VERSION": package["version"], "PYTORCH_BUILD_NUMBER": "1"}
        if build["prefix"]:
            # For roles/build/files/sitecustomize.py.
            own.update(PYTHONPATH=str(work / "gate"), ARMTORCH_NATIVE_PYTHON=_NATIVE_PYTHON)
    else:
        own = {"BUILD_VERSION": package["version"], "PYTHONPATH": str(work / "torch")}
        # The names that torchvision 0.3 reads.
        own.update(TORCHVISION_BUILD_VERSION=package["version"], TORCHVISION_BUILD_NUMBER="1")
    return {
        "PATH": f"{Path(build['python']).parent}:{SEARCH_PATH}",
        "HOME": str(work),
        "USER": "armtorch",
        # /tmp on a board is often small, and in RAM.
        "TMPDIR": str(work / "tmp"),
        # A tree without .git must not report the commit of a repository around it.
        "GIT_CEILING_DIRECTORIES": str(Path(package["tree"]).parent),
        "PYTHONPYCACHEPREFIX": str(work / "bytecode"),
        "PYTHONUNBUFFERED": "1",
        **_jobs(package["max_jobs"]),
        # A Python from elsewhere would name the compilers that it was built with.
        "CC": "gcc",
        "CXX": "g++",
        **own,
        **package["env"],
        **_gate_variables(work, build, package),
    }


def _commands(entry: str, wheels: Path, scratch: Path) -> tuple[list[str] | None, list[str]]:
    """Python's arguments for configuring torch alone, where that can be done, and for making a wheel."""
    if entry == "scikit-build":
        build = ["-m", "build", "--wheel", "--no-isolation", "--skip-dependency-check", "-Cbuild-dir=build"]
        nothing = ["-Cbuild.targets=list_install_components", "-Cinstall.components=none"]
        return [*build, *nothing, f"--outdir={scratch}"], [*build, f"--outdir={wheels}"]
    configure = ["setup.py", "build", "--cmake-only"] if entry == "setuptools" else None
    return configure, ["setup.py", "bdist_wheel", "--dist-dir", str(wheels)]


def _personality(shell: Shell) -> list[str]:
    """On a 64-bit kernel, a 32-bit system's CMake would choose the kernel's instructions."""
    bits, machine = shell.run("sh", "-c", "getconf LONG_BIT; uname -m").split()
    return ["linux32"] if bits == "32" and machine.endswith("64") else []


def _package_steps(shell: Shell, work: Path, build: Json, package: Json) -> list[Json]:
    variables = _variables(work, build, package)
    tree = Path(package["tree"])
    wheels = work / "wheels" / package["key"]
    python = [*_personality(shell), build["python"]]
    configure, make_wheel = _commands(package["entry"], wheels, work / "tmp")
    steps: list[Json] = [
        {"stage": "prepare", "run": shell.argv(step["run"], tree / step["in"], variables), "once": step}
        for step in package["prepare"]
    ]
    compiling: Json = {"stage": "compile", "run": shell.argv([*python, *make_wheel], tree, variables)}
    compiling["compiler"], slots = package["env"].get("CXX", "g++").split(), _helper_slots(build)
    check = {"cache": str(tree / "build/CMakeCache.txt"), "switches": package["env"], "features": package["features"]}
    if package["name"] != "torch":
        helped = {**variables, **_jobs(package["max_jobs"] + slots)}
        steps.append({**compiling, "run": shell.argv([*python, *make_wheel], tree, helped)})
    elif configure:
        steps.append({"stage": "configure", "run": shell.argv([*python, *configure], tree, variables)})
        at_once = package["ceiling"] + slots
        wide = {**variables, **_jobs(min(at_once * LOOKAHEAD, at_once + _MOST_WAITING))}
        compiling.update(run_wide=shell.argv([*python, *make_wheel], tree, wide), manifest=f"{tree}/build/build.ninja")
        steps += [{"stage": "configure", **check}, {"stage": "configure", "groups": package["groups"]}, compiling]
    else:
        steps += [compiling, {"stage": "package", **check}]
    return [*steps, {"stage": "package", "wheels": str(wheels), "version": package["version"]}]


def steps(shell: Shell, work: Path, build: Json, given_torch: bool) -> list[Json]:
    """The runner's steps. The others import torch to build, so its wheel is unpacked before the first of them."""
    listed = []
    torch_wheels = work / "given" if given_torch else None
    for package in sorted(build["packages"], key=lambda package: package["name"] != "torch"):
        own = _package_steps(shell, work, build, package)
        if package["name"] == "torch":
            torch_wheels = work / "wheels" / package["key"]
        elif torch_wheels:
            own.insert(0, {"stage": "prepare", "unpack": str(torch_wheels), "into": str(work / "torch")})
        about = {"package": package["name"], **{name: package[name] for name in _ABOUT}}
        listed += [{**step, **about} for step in own]
    return listed
