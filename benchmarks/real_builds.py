"""Real builds of Debian's PyTorch 2.6.0, for one board in a container."""

import contextlib
import json
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from plugins.module_utils import _processes
from plugins.module_utils._files import Json, load
from plugins.plugin_utils._wheelhouse import Wheelhouse
from tools import boards

from . import playbooks

BOARD = "bench-real"
SETTINGS: Json = {"armtorch_source": "distro", "armtorch_wheelhouse": "wheelhouse"}
# The switches of the build whose costs are recorded.
TORCH: Json = {"armtorch_packages": "torch", "armtorch_features": "minimal"}


@dataclass(frozen=True)
class Built:
    seconds: float
    # What plan.json said of the job.
    planned: Json
    # The wheelhouse's entries, by package.
    entries: dict[str, Json]


class Workshop:
    """Its builds share a cache and a wheelhouse, which begin empty."""

    def __init__(self, folder: Path, board: Json) -> None:
        self._folder, self._board = folder, board
        # Further hosts of the inventory, which runs leave out.
        self.others: Json = {}
        self._stock = Wheelhouse(folder / "wheelhouse")

    def _arguments(self, playbook: str, settings: Json) -> list[str]:
        board = {**self._board, **SETTINGS, **settings}
        (self._folder / "hosts.json").write_text(json.dumps({"all": {"hosts": {"board": board, **self.others}}}))
        return ["-i", "hosts.json", "--limit=board", f"armtorch.fleet.{playbook}"]

    def _planned(self) -> Json:
        (job,) = load(self._stock.folder / "plan.json")["jobs"].values()
        return dict(job["assignments"][0])

    def run(self, playbook: str, **settings: object) -> None:
        playbooks.run(self._folder, *self._arguments(playbook, settings))

    def build(self, **settings: object) -> Built:
        began = time.monotonic()
        self.run("build", **settings)
        seconds, planned = time.monotonic() - began, self._planned()
        return Built(seconds, planned, {p["name"]: self._stock.entry(p["key"]) for p in planned["packages"]})

    def stop_at(self, stage: str, **settings: object) -> str:
        """Start torch's job and cancel it in that stage. Return its folder on the builder."""
        with playbooks.start(self._folder, *self._arguments("build", settings)) as watcher:
            if not any(f"] torch {stage}" in line for line in watcher.stdout or ()):
                raise SystemExit(f"The job never began to {stage}.")
            # A watcher that saw the job end would release its helpers.
            _processes.kill([watcher.pid, *_processes.descendants(watcher.pid)])
        self.run("cancel", **settings)
        return str(self._planned()["folder"])


@contextlib.contextmanager
def workshop(
    folder: Path, architecture: str = "arm64", packages: Sequence[str] = (), options: Sequence[str] = ()
) -> Iterator[Workshop]:
    port = boards.free_port()
    boards.remove(BOARD)
    boards.start(BOARD, boards.image(architecture, ["python3", *packages]), port, options)
    folder.mkdir(exist_ok=True)
    board = {**boards.CONNECTION, "ansible_port": port, "ansible_user": "root", "armtorch_architectures": architecture}
    made = Workshop(folder, board)
    try:
        yield made
    finally:
        # This removes the twin too, so that the next run is cold again.
        made.run("clean")
        boards.remove(BOARD)
