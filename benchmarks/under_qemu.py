"""What torch's whole build would cost under qemu, from a job whose twin has no native program.

Each part counts by its CPU time, which no wall time can beat, and which other load hardly changes. The twin's
set-up, the links and the packaging are not counted.
"""

import json
import os
import random
import shlex
import shutil
import subprocess
from pathlib import Path

from plugins.module_utils import _compiles
from plugins.module_utils._files import load

_SAMPLE = 30
_TIMED = 'TIMEFORMAT="%U %S"; { time "$@" >&3 2>&3; } 3>&2 2>&1'


class EmulatedBuild:
    def __init__(self, folder: Path, cores: int) -> None:
        job = load(folder / "job.json")
        step = next(step for step in job["steps"] if step["stage"] == "configure" and "run" in step)
        # The published way has no gate and no ccache before its compilers.
        words = [word for word in step["run"] if "_LAUNCHER=" not in word]
        self._in_twin, self._configure = words[: words.index("sh")], words[words.index("sh") :]
        self._tree, self._costs, self._cores = Path(step["tree"]), job["costs"], cores

    def _cpu_seconds(self, *command: str) -> float:
        timed = [*self._in_twin, "USE_CCACHE=0", "bash", "-c", _TIMED, "bash", *command]
        return sum(map(float, subprocess.run(timed, stdout=subprocess.PIPE, check=True).stdout.split()))

    def configure(self) -> float:
        shutil.rmtree(self._tree / "build", ignore_errors=True)
        return self._cpu_seconds(*self._configure)

    def generate(self) -> float:
        targets = (f"cmake_object_order_depends_target_{library}" for library in ("torch_cpu", "torch_python"))
        return self._cpu_seconds("ninja", f"-C{self._tree}/build", f"-j{self._cores}", *targets) / self._cores

    def compile(self, seed: int) -> float:
        """The files are ranked by recorded cost and cut into equal runs, and one of each run is compiled.

        Their time against their recorded cost scales the recorded cost of all.
        """
        build, dice = self._tree / "build", random.Random(seed)
        entries = json.loads((build / "compile_commands.json").read_text())
        costs = [_compiles.expected(os.path.relpath(entry["file"], self._tree), self._costs)[0] for entry in entries]
        ranked = sorted(range(len(entries)), key=costs.__getitem__, reverse=True)
        sample = [
            dice.choice(ranked[len(ranked) * n // _SAMPLE : len(ranked) * (n + 1) // _SAMPLE]) for n in range(_SAMPLE)
        ]
        (build / "sample").write_text(
            "".join(f"cd {shlex.quote(str(build))} && {entries[n]['command']}\0" for n in sample)
        )
        taken = self._cpu_seconds("xargs", f"-a{build}/sample", "-0", "-n1", f"-P{self._cores}", "sh", "-c")
        return taken / sum(costs[n] for n in sample) * sum(costs) / self._cores
