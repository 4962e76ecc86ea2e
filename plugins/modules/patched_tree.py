#!/usr/bin/python
# Copyright: the armtorch.fleet contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: patched_tree
short_description: Bring a tree's patches in line with a list
description:
  - Private to the patch role; its options may change in any release.
  - The action of the same name reads the patch files.
author: armtorch.fleet contributors (!UNKNOWN)
options:
  tree: {description: The source tree., type: path, required: true}
  patches: {description: Each with its name and its text or edits., type: list, elements: dict, required: true}
  prefix: {description: The command prefix that enters a twin., type: list, elements: str, default: []}
"""

EXAMPLES = r"""
# See roles/patch/tasks.
"""

from ..module_utils import _patches
from ..module_utils._entry import PREFIX_OPTION, run_module


def main() -> None:
    run_module(
        _patches.ensure,
        tree={"type": "path", "required": True},
        patches={"type": "list", "elements": "dict", "required": True},
        prefix=PREFIX_OPTION,
    )


if __name__ == "__main__":
    main()
