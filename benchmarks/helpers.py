"""Real PyTorch compiles on a builder with one core, alone and with a helper on the other core."""

import contextlib
import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from plugins.module_utils._files import Json
from plugins.module_utils._shell import NATIVE_BIN
from plugins.plugin_utils import _catalogue
from tools import boards, servers

from . import helpers_sides, real_builds
from .configured_job import ConfiguredJob
from .real_builds import Workshop

_TARGET = 1.7
_HELPER = "bench-helper"
_COMPILES = 30
# Each takes eight times as long there.
_EMULATED_COMPILES, _EMULATED_MOST_SECONDS = 10, 6
_SETTINGS = {"armtorch_packages": "torch", "armtorch_features": "minimal", "armtorch_helpers": "helper"}
_BUILDERS_CORE, _HELPERS_CORE = "--cpuset-cpus=0", "--cpuset-cpus=1"


@contextlib.contextmanager
def _helper(workshop: Workshop, image: str, options: Sequence[str] = ()) -> Iterator[None]:
    port = boards.free_port()
    boards.remove(_HELPER)
    boards.start(_HELPER, image, port, [_HELPERS_CORE, *options])
    workshop.others["helper"] = {**boards.CONNECTION, "ansible_port": port}
    try:
        yield
    finally:
        boards.remove(_HELPER)


def between_boards(seed: int, scratch: Path) -> Json:
    options = (_BUILDERS_CORE, f"--volume={_catalogue.COLLECTION}:/fleet:ro")
    image = boards.image("amd64", ["python3", *boards.TOOLCHAIN])
    with real_builds.workshop(scratch, "amd64", boards.TOOLCHAIN, options) as workshop, _helper(workshop, image):
        job = workshop.stop_at("compile", **_SETTINGS, armtorch_builder="board", ansible_user="pi")
        on_board = ["podman", "exec", "--user=pi", "--workdir=/fleet", f"armtorch-{real_builds.BOARD}", "python3", "-B"]
        return dict(json.loads(boards.run(*on_board, "-m", "benchmarks.helpers_sides", job, str(seed), str(_COMPILES))))


def _emulate(job: ConfiguredJob, links: Path) -> None:
    """From here on the twin has one core, and the board's own programs in place of the native ones."""
    links.mkdir()
    for name in ("gcc", "g++", "cmake"):
        (links / name).symlink_to(f"/usr/bin/{name}")
    for command in (job.job["prefix"], job.step["run"]):
        command[2:2] = [_BUILDERS_CORE, f"--volume={links}:{NATIVE_BIN}:ro"]
    job.step["ceiling"] = 1


def for_an_emulated_builder(seed: int, scratch: Path) -> Json:
    """The tree is configured with native programs, since that is not what is timed."""
    with real_builds.workshop(scratch) as workshop, _helper(workshop, servers.image(), servers.OPTIONS):
        boards.run("podman", "exec", f"armtorch-{_HELPER}", "sh", "-ec", servers.SET_UP)
        job = ConfiguredJob(Path(workshop.stop_at("compile", **_SETTINGS, armtorch_builder="workstation")))
        job.generate(2)
        _emulate(job, scratch / "programs")
        return helpers_sides.compare(job, helpers_sides.sample(job, seed, _EMULATED_COMPILES, _EMULATED_MOST_SECONDS))


def measure(seed: int, scratch: Path) -> dict[str, float]:
    figures = between_boards(seed, scratch / "boards")
    print(figures, flush=True)
    emulated = for_an_emulated_builder(seed, scratch / "emulated")
    return {**figures, "target": _TARGET, **{f"emulated_{name}": figure for name, figure in emulated.items()}}
