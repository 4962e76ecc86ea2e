"""Both sides of the helpers benchmark, in a configured job. It runs where the job's runner does."""

from __future__ import annotations

import json
import random
import sys
from pathlib import Path

from plugins.module_utils import _helper_links
from plugins.module_utils._files import Json, sha256_of

from .configured_job import ConfiguredJob


def sample(job: ConfiguredJob, seed: int, size: int, most_seconds: float) -> list[str]:
    """The objects of `size` seeded compiles."""
    units = job.units()
    eligible = [first for first in units if job.objects[first]["seconds"] <= most_seconds]
    return [name for first in random.Random(seed).sample(eligible, size) for name in units[first]]


def compare(job: ConfiguredJob, objects: list[str]) -> Json:
    """It fails unless both sides make the same bytes."""

    def made() -> dict[str, str]:
        return {name: sha256_of(job.tree / "build" / name) for name in objects}

    with _helper_links.opened(job.folder, job.job, job.step["compiler"], job.peaks, {}) as links:
        helped_s, helped = job.admitted(objects, links)[0], made()
        (link,) = links
        sent = link.count_ended()
    if link.helper.problem:
        raise SystemExit(f"helpers: {link.helper.problem}")
    alone_s, alone = job.admitted(objects)[0], made()
    if differing := [name for name in objects if alone[name] != helped[name]]:
        raise SystemExit(f"helpers: these objects differ: {' '.join(differing)}")
    times = {"ratio": round(alone_s / helped_s, 2), "alone_s": round(alone_s), "helped_s": round(helped_s)}
    return {**times, "files": len(objects), "sent": sent}


def main(folder: Path, seed: int, size: int) -> Json:
    job = ConfiguredJob(folder)
    job.generate(1)
    return compare(job, sample(job, seed, size, float("inf")))


if __name__ == "__main__":
    print(json.dumps(main(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]))))
