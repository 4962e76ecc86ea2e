"""Real builds in a twin, from a bare board with cold caches, against the whole build under qemu."""

import os
from pathlib import Path

from . import real_builds
from .real_builds import TORCH
from .under_qemu import EmulatedBuild

_TARGET = 10
# Naming the compiler gives a twin with no native program and no groups.
_EMULATED = {"armtorch_build_env": {"CC": "gcc", "CXX": "g++"}}


def measure(seed: int, scratch: Path) -> dict[str, float]:
    with real_builds.workshop(scratch / "torch") as workshop:
        ours = workshop.build(**TORCH)
        slow = EmulatedBuild(Path(workshop.stop_at("configure", **TORCH, **_EMULATED)), len(os.sched_getaffinity(0)))
        theirs = {"qemu_configure_s": slow.configure(), "qemu_generate_s": slow.generate()}
        theirs["qemu_compile_s"] = slow.compile(seed)
    figures = {"ratio": sum(theirs.values()) / ours.seconds, "torch_s": ours.seconds, **theirs}
    figures["estimate_s"] = ours.planned["minutes"] * 60
    for package in ("torchvision", "torchaudio"):
        with real_builds.workshop(scratch / package, packages=["python3-torch"]) as workshop:
            fast, plain = (workshop.build(armtorch_packages=package, **more).seconds for more in ({}, _EMULATED))
        figures.update({f"{package}_s": fast, f"{package}_ratio": plain / fast})
    return {"target": _TARGET, **{name: round(figure, 2) for name, figure in figures.items()}}
