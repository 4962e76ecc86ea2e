#!/usr/bin/python
# Copyright: the armtorch.fleet contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: board_facts
short_description: Read all that planning needs from a board
description:
  - Returns the board and SoC, userland architecture, CPU features, cores, memory and container limits, swap, disk,
    system, Pythons, compilers, CUDA and installed Python packages, in one call.
  - Changes nothing.
author: armtorch.fleet contributors (!UNKNOWN)
options:
  prefix: {description: The environment whose packages to list., type: path, default: /opt/armtorch/venv}
  python: {description: The interpreter that wheels are for. By default the environment's or else python3., type: str}
  build_dir: {description: The folder whose free space and jobs to report., type: path, default: /var/lib/armtorch}
  thorough: {description: Look for drift in every installed file's contents., type: bool, default: false}
  libraries: {description: Also list the shared libraries that the loader finds., type: bool, default: false}
  resources_only: {description: Return only cores and memory and swap as RV(resources)., type: bool, default: false}
"""

EXAMPLES = r"""
- name: Read the board
  armtorch.fleet.board_facts:
"""

RETURN = r"""
ansible_facts:
  description: The facts, under C(armtorch_board). docs/roles.md lists the fields.
  returned: unless O(resources_only)
  type: dict
resources:
  description: The fields C(cores), C(memory) and C(swap).
  returned: with O(resources_only)
  type: dict
"""

from pathlib import Path

from ..module_utils import _facts, _facts_resources
from ..module_utils._entry import run_module
from ..module_utils._facts_host import HERE
from ..module_utils._files import Json


def read(
    prefix: Path, python: str | None, build_dir: Path, resources_only: bool, check_mode: bool, **extras: bool
) -> Json:
    if resources_only:
        return {"resources": _facts_resources.resources(HERE)}
    return {"ansible_facts": {"armtorch_board": _facts.gather(HERE, prefix, python, build_dir, **extras)}}


def main() -> None:
    run_module(
        read,
        prefix={"type": "path", "default": _facts.DEFAULT_PREFIX},
        python={"type": "str"},
        build_dir={"type": "path", "default": _facts.DEFAULT_BUILD_DIR},
        thorough={"type": "bool", "default": False},
        libraries={"type": "bool", "default": False},
        resources_only={"type": "bool", "default": False},
    )


if __name__ == "__main__":
    main()
