#!/usr/bin/python
# Copyright: the armtorch.fleet contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: staged_install
short_description: Stage and self-test wheels, then switch to them
description:
  - Private to the install role; its options may change in any release.
  - The action of the same name sends the wheels and what they need.
author: armtorch.fleet contributors (!UNKNOWN)
options:
  prefix: {description: The environment., type: path, required: true}
  python: {description: The interpreter for a new environment., type: str, required: true}
  user: {description: The login user., type: str, required: true}
  wheels: {description: Each wheel's path and checksum and use., type: list, elements: dict, required: true}
  test: {description: The self-test and what it is to expect., type: dict, required: true}
  order: {description: What the receipt is to say. Empty to try the wheels only., type: dict, required: true}
  after: {description: The services and the user's check., type: dict, required: true}
"""

EXAMPLES = r"""
# See roles/install/tasks.
"""

from ..module_utils import _install
from ..module_utils._entry import run_module


def main() -> None:
    run_module(
        _install.install,
        prefix={"type": "path", "required": True},
        python={"type": "str", "required": True},
        user={"type": "str", "required": True},
        wheels={"type": "list", "elements": "dict", "required": True},
        test={"type": "dict", "required": True},
        order={"type": "dict", "required": True},
        after={"type": "dict", "required": True},
    )


if __name__ == "__main__":
    main()
