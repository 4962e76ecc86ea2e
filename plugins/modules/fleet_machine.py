#!/usr/bin/python
# Copyright: the armtorch.fleet contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: fleet_machine
short_description: Read a host that is to build or to help
description:
  - Private to the playbooks; its options may change in any release.
author: armtorch.fleet contributors (!UNKNOWN)
options:
  emulators: {description: The qemu of each architecture. The action adds it., type: dict, required: true}
"""

EXAMPLES = r"""
# See roles/fleet/tasks.
"""

from ..module_utils import _facts_machine
from ..module_utils._entry import run_module
from ..module_utils._files import Json


def read(emulators: Json, check_mode: bool) -> Json:
    return {"machine": _facts_machine.inspect(_facts_machine.cache_folder(), emulators, is_server=True)}


def main() -> None:
    run_module(read, emulators={"type": "dict", "required": True})


if __name__ == "__main__":
    main()
