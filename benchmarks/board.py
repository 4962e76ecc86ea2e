"""Real PyTorch compiles on a board with 2 cores, 3 GB and no swap, against the best fixed MAX_JOBS that finishes."""

import json
from pathlib import Path

from plugins.plugin_utils import _catalogue
from tools import boards

from . import real_builds, replay

_TARGET = 1.8
_LIMITS = ("--memory=3g", "--memory-swap=3g", "--cpuset-cpus=0,1", f"--volume={_catalogue.COLLECTION}:/fleet:ro")


def measure(seed: int, scratch: Path) -> dict[str, float]:
    with real_builds.workshop(scratch, "amd64", boards.TOOLCHAIN, _LIMITS) as workshop:
        job = workshop.stop_at("compile", **real_builds.TORCH, armtorch_builder="board")
        on_board = ["podman", "exec", "--workdir=/fleet", f"armtorch-{real_builds.BOARD}", "python3", "-Bm"]
        figures = json.loads(boards.run(*on_board, "benchmarks.board_sides", job, str(seed)))
    replayed = {f"replay_{name}": figure for name, figure in replay.measure(seed, scratch).items()}
    return {"ratio": round(figures["fixed_s"] / figures["admitted_s"], 2), "target": _TARGET, **figures, **replayed}
