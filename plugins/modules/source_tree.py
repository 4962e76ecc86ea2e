#!/usr/bin/python
# Copyright: the armtorch.fleet contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: source_tree
short_description: Lay out a package's source
description:
  - Private to the source role; its options may change in any release.
  - The action of the same name turns a source into these options.
author: armtorch.fleet contributors (!UNKNOWN)
options:
  dest: {description: The folder for the tree., type: path, required: true}
  identity: {description: The commit or checksum of the source., type: str, required: true}
  archive: {description: The packed tree on the host., type: path}
  distro: {description: The distribution's source package and version., type: dict}
  prefix: {description: The command prefix that enters a twin., type: list, elements: str, default: []}
"""

EXAMPLES = r"""
# See roles/source/tasks.
"""

from ..module_utils import _tree
from ..module_utils._entry import PREFIX_OPTION, run_module


def main() -> None:
    run_module(
        _tree.ensure,
        dest={"type": "path", "required": True},
        identity={"type": "str", "required": True},
        archive={"type": "path"},
        distro={"type": "dict"},
        prefix=PREFIX_OPTION,
    )


if __name__ == "__main__":
    main()
