#!/usr/bin/python
# Copyright: the armtorch.fleet contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: apt_packages
short_description: Add apt packages without removing any
description:
  - Private to the dependencies and install roles; its options may change in any release.
author: armtorch.fleet contributors (!UNKNOWN)
options:
  names: {description: The packages that must be installed., type: list, elements: str, required: true}
  damaged: {description: Packages to install again., type: list, elements: str, default: []}
  routes: {description: Where else the apt sources may be. The action adds it., type: dict, required: true}
  now: {description: The workstation's time. The action adds it., type: int, required: true}
  prefix: {description: The command prefix that enters a twin., type: list, elements: str, default: []}
"""

EXAMPLES = r"""
# See roles/dependencies/tasks.
"""

from ..module_utils import _apt
from ..module_utils._entry import PREFIX_OPTION, run_module


def main() -> None:
    run_module(
        _apt.ensure,
        names={"type": "list", "elements": "str", "required": True},
        damaged={"type": "list", "elements": "str", "default": []},
        routes={"type": "dict", "required": True},
        now={"type": "int", "required": True},
        prefix=PREFIX_OPTION,
    )


if __name__ == "__main__":
    main()
