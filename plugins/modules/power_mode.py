#!/usr/bin/python
# Copyright: the armtorch.fleet contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: power_mode
short_description: Run a Jetson at its fastest while a job lasts
description:
  - Private to the playbooks; its options may change in any release.
author: armtorch.fleet contributors (!UNKNOWN)
options:
  mode: {description: The number of the mode for nvpmodel., type: int, required: true}
  job: {description: The folder of the running job., type: path, required: true}
  user: {description: The login user., type: str, required: true}
"""

EXAMPLES = r"""
# See roles/fleet/tasks.
"""

from ..module_utils import _power
from ..module_utils._entry import run_module


def main() -> None:
    run_module(
        _power.ensure,
        mode={"type": "int", "required": True},
        job={"type": "path", "required": True},
        user={"type": "str", "required": True},
    )


if __name__ == "__main__":
    main()
