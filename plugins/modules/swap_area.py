#!/usr/bin/python
# Copyright: the armtorch.fleet contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: swap_area
short_description: Add or remove a swap file, a swap partition or zram
description:
  - Private to the swap role; its options may change in any release.
  - The action of the same name chooses the place and the size.
author: armtorch.fleet contributors (!UNKNOWN)
options:
  path: {description: The file or the partition or zram., type: str, required: true}
  size_mib: {description: Its size., type: int, default: 0}
  state: {description: Whether it is to exist., type: str, required: true, choices: [present, absent]}
  lasts: {description: For how long., type: str, required: true, choices: [boot, build, always]}
"""

EXAMPLES = r"""
# See roles/swap/tasks.
"""

from ..module_utils import _swap
from ..module_utils._entry import run_module


def main() -> None:
    run_module(
        _swap.ensure,
        path={"type": "str", "required": True},
        size_mib={"type": "int", "default": 0},
        state={"type": "str", "required": True, "choices": ["present", "absent"]},
        lasts={"type": "str", "required": True, "choices": ["boot", "build", "always"]},
    )


if __name__ == "__main__":
    main()
