#!/usr/bin/python
# Copyright: the armtorch.fleet contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: helper_release
short_description: Remove keys and distcc from a helper
description:
  - Private to the playbooks; its options may change in any release.
author: armtorch.fleet contributors (!UNKNOWN)
options:
  job: {description: The name of one job's folder. Without it twins go too., type: str}
  boards: {description: Only the jobs for one of these boards., type: list, elements: str, default: []}
  running: {description: The folder names of jobs that are to keep their help., type: list, elements: str, default: []}
"""

EXAMPLES = r"""
# See roles/fleet/tasks.
"""

from ..module_utils import _helping
from ..module_utils._entry import run_module


def main() -> None:
    run_module(
        _helping.withdraw,
        job={"type": "str"},
        boards={"type": "list", "elements": "str", "default": []},
        running={"type": "list", "elements": "str", "default": []},
    )


if __name__ == "__main__":
    main()
