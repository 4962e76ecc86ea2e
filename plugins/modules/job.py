#!/usr/bin/python
# Copyright: the armtorch.fleet contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: job
short_description: Start, query, inspect or remove a detached job
description:
  - Private to the build role; its options may change in any release.
author: armtorch.fleet contributors (!UNKNOWN)
options:
  folder: {description: The job's folder., type: path, required: true}
  state: {description: What to do., type: str, required: true, choices: [query, started, inspected, absent]}
  wait: {description: The seconds that a query waits for the job to end., type: int, default: 0}
  build: {description: The interpreter and prefix and packages to start with., type: dict}
  programs: {description: The source of the programs that stand before compilers and generators., type: dict}
  torch_wheel: {description: A ready torch to build the others against., type: path}
"""

EXAMPLES = r"""
# See roles/build/tasks.
"""

from pathlib import Path

from ..module_utils import _job, _job_products
from ..module_utils._entry import run_module
from ..module_utils._files import Json


def ensure(
    folder: Path, state: str, wait: int, build: Json, programs: Json, torch_wheel: Path | None, check_mode: bool
) -> Json:
    if state == "query" or check_mode:
        # Ansible has its own meaning for a result's `finished`.
        return {"status": _job.status(folder, wait)}
    if state == "inspected":
        return {"products": _job_products.products(folder)}
    return {"changed": _job.remove(folder) if state == "absent" else _job.start(folder, build, programs, torch_wheel)}


def main() -> None:
    run_module(
        ensure,
        folder={"type": "path", "required": True},
        state={"type": "str", "required": True, "choices": ["query", "started", "inspected", "absent"]},
        wait={"type": "int", "default": 0},
        build={"type": "dict"},
        programs={"type": "dict"},
        torch_wheel={"type": "path"},
    )


if __name__ == "__main__":
    main()
