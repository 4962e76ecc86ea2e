#!/usr/bin/python
# Copyright: the armtorch.fleet contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: build_tools
short_description: Make a build's private environment
description:
  - Private to the dependencies role; its options may change in any release.
  - The action of the same name fetches the wheels.
author: armtorch.fleet contributors (!UNKNOWN)
options:
  dest: {description: The folder for the environment., type: path, required: true}
  python: {description: Its interpreter., type: str, required: true}
  identity: {description: A digest of what it is to hold., type: str, required: true}
  system_packages: {description: Whether it sees the system's packages., type: bool, default: false}
  extra_path: {description: More folders to import from., type: list, elements: str, default: []}
  wheels: {description: The wheels on the host. Without them nothing is changed., type: list, elements: str}
  prefix: {description: The command prefix that enters a twin., type: list, elements: str, default: []}
"""

EXAMPLES = r"""
# See roles/dependencies/tasks.
"""

from ..module_utils import _build_tools
from ..module_utils._entry import PREFIX_OPTION, run_module


def main() -> None:
    run_module(
        _build_tools.ensure,
        dest={"type": "path", "required": True},
        python={"type": "str", "required": True},
        identity={"type": "str", "required": True},
        system_packages={"type": "bool", "default": False},
        extra_path={"type": "list", "elements": "str", "default": []},
        wheels={"type": "list", "elements": "str"},
        prefix=PREFIX_OPTION,
    )


if __name__ == "__main__":
    main()
