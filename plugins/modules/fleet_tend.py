#!/usr/bin/python
# Copyright: the armtorch.fleet contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: fleet_tend
short_description: List, cancel or clean away the jobs in a build folder
description:
  - Private to the playbooks; its options may change in any release.
author: armtorch.fleet contributors (!UNKNOWN)
options:
  builds: {description: The folder that holds jobs. By default that of twins., type: path}
  goal: {description: What to do., type: str, required: true, choices: [jobs, cancel, clean]}
  boards: {description: Only the jobs for one of these boards., type: list, elements: str}
  stocked: {description: The keys that the wheelhouse has., type: list, elements: str, default: []}
"""

EXAMPLES = r"""
# See roles/fleet/tasks.
"""

from ..module_utils import _housekeeping
from ..module_utils._entry import run_module


def main() -> None:
    run_module(
        _housekeeping.tend,
        builds={"type": "path"},
        goal={"type": "str", "required": True, "choices": ["jobs", "cancel", "clean"]},
        boards={"type": "list", "elements": "str"},
        stocked={"type": "list", "elements": "str", "default": []},
    )


if __name__ == "__main__":
    main()
