"""A job that was cancelled after configure, in whose tree chosen objects can be built and timed."""

from __future__ import annotations

import contextlib
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from plugins.module_utils import _compiles
from plugins.module_utils._admission import LOOKAHEAD, Admission
from plugins.module_utils._files import Json, load
from plugins.module_utils._gate import Gate
from plugins.module_utils._helper_links import Link
from plugins.module_utils._peaks import Peaks

# It makes the gate's client run its command at once, as it is.
PLAINLY = "ARMTORCH_ADMITTED=1"


class ConfiguredJob:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.job = load(folder / "job.json")
        self.step = next(step for step in self.job["steps"] if step["stage"] == "compile")
        self.tree = Path(self.step["tree"])
        self.objects: dict[str, Json] = load(self.tree / "build" / _compiles.RECORD)["objects"]
        self._compiles = _compiles.Compiles(self.tree)
        self.peaks = Peaks({name: mib for name, (_seconds, mib) in self.job["costs"].items()})
        self.peaks.suppose(self._compiles.peaks)

    def ninja(self, targets: list[str], jobs: int, *variables: str) -> float | None:
        """Build them afresh, with the job's own variables. Return the seconds, or None if that failed."""
        for target in targets:
            (self.tree / "build" / target).unlink(missing_ok=True)
        in_environment = self.step["run"][: self.step["run"].index("sh")]
        command = [*in_environment, "CCACHE_DISABLE=1", *variables, "ninja", "-C", self.tree / "build", f"-j{jobs}"]
        began = time.monotonic()
        done = subprocess.run([*command, *targets], stdout=sys.stderr, check=False)
        return None if done.returncode else time.monotonic() - began

    def units(self) -> dict[str, list[str]]:
        """The objects of each compile, by that which holds its code."""
        units: dict[str, list[str]] = {}
        for name, unit in self.objects.items():
            units.setdefault(unit.get("held_by", name), []).append(name)
        return units

    def admitted(self, targets: list[str], links: Sequence[Link] = ()) -> tuple[float, Gate]:
        """Build them through the job's own gate. Return the seconds, and the gate for its counts."""
        admission = Admission(self.step["ceiling"], self.peaks, self._compiles.seconds)
        helpers, budget = [link.helper for link in links], self.step["budget_mib"]
        at_once = admission.ceiling + sum(helper.admission.ceiling for helper in helpers)
        with contextlib.closing(Gate(self.folder / "work/gate", self.job["owner"], admission, budget, helpers)) as gate:
            seconds = self.ninja(targets, at_once * LOOKAHEAD)
        if seconds is None:
            raise SystemExit("The admitted compiles failed.")
        return seconds, gate

    def generate(self, jobs: int) -> None:
        """Make the files that torch's sources include."""
        # Cancelling discarded the files that setup.py copies at each start.
        configure = next(step["run"] for step in self.job["steps"] if step["stage"] == "configure" and "run" in step)
        configure.insert(configure.index("sh"), PLAINLY)
        subprocess.run(configure, stdout=sys.stderr, check=True)
        libraries = {name.partition(".dir/")[0].rpartition("/")[2] for name in self.objects}
        wanted = libraries & {"torch_cpu", "torch_python"}
        if self.ninja([f"cmake_object_order_depends_target_{name}" for name in wanted], jobs, PLAINLY) is None:
            raise SystemExit("Generating torch's code failed.")
