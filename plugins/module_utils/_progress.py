"""progress.json: what a job tells its watchers, and its next start."""

from __future__ import annotations

import re
import time
from pathlib import Path

from ._files import Json, store

_FILES_DONE = re.compile(r"\[(\d+)/(\d+)\] ")
_PACKAGING = "running install_lib"
_TIMELINE_ROWS = 250


class Progress:
    def __init__(self, file: Path, earlier: Json) -> None:
        self._file = file
        blank: Json = {"finished": [], "prepared": [], "seconds": {}, "effort": {}, "troubles": [], "timelines": {}}
        self.state: Json = {**blank, "done": 0, "total": 0, **earlier}
        self._saved_at = self._count_began = self._weighing_began = time.monotonic()

    @property
    def effort(self) -> Json:
        """That of the package in hand."""
        effort: Json = self.state["effort"].setdefault(self.state["key"], {"retries": 0, "peak_mib": 0})
        return effort

    def save(self, **changes: object) -> None:
        now = time.monotonic()
        if "stage" in self.state:
            stages = self.state["seconds"].setdefault(self.state["key"], {})
            stages[self.state["stage"]] = stages.get(self.state["stage"], 0) + now - self._saved_at
        self._saved_at = now
        self.state.update(changes)
        store(self._file, self.state)

    def weigh(self, cost_left: float) -> None:
        """Keep how much expected cost this step has worked off, how much is left, and in what time."""
        earlier = self.state.get("weights") or {"done": 0, "left": cost_left}
        done = earlier["done"] + earlier["left"] - cost_left
        # Code is generated first, at a pace that says nothing of the compiles.
        self._weighing_began = self._weighing_began if done else time.monotonic()
        self.state["weights"] = {"done": done, "left": cost_left, "seconds": time.monotonic() - self._weighing_began}

    def sample(self, used_mib: int, running: int) -> None:
        """Add to the package's timeline, which thins out as it grows."""
        rows = self.state["timelines"].setdefault(self.state["key"], [])
        now = round(sum(self.state["seconds"].get(self.state["key"], {}).values()))
        if rows and now - rows[-1][0] < now / _TIMELINE_ROWS:
            rows[-1][1:] = max(rows[-1][1], used_mib), max(rows[-1][2], running)
        else:
            rows.append([now, used_mib, running])
        if len(rows) > 2 * _TIMELINE_ROWS:
            rows[:] = [[a[0], max(a[1], b[1]), max(a[2], b[2])] for a, b in zip(rows[::2], [*rows[1::2], rows[-1]])]

    def read_line(self, line: str) -> None:
        if counted := _FILES_DONE.match(line):
            # torchvision runs Ninja once for each extension, and each run has its own pace.
            if int(counted[1]) < self.state["done"] or not self.state["done"]:
                self._count_began = time.monotonic()
            seconds = time.monotonic() - self._count_began
            self.state.update(done=int(counted[1]), total=int(counted[2]), seconds_counting=seconds)
        elif line.startswith(_PACKAGING):
            self.save(stage="package")
