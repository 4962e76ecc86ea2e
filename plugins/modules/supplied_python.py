#!/usr/bin/python
# Copyright: the armtorch.fleet contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: supplied_python
short_description: Record a supplied Python in the ledger
description:
  - Private to the playbooks; its options may change in any release.
  - The action of the same name fetches and unpacks it, which needs no Python on the host.
author: armtorch.fleet contributors (!UNKNOWN)
options:
  folder: {description: Where the Python lies., type: path, required: true}
"""

EXAMPLES = r"""
# See roles/fleet/tasks.
"""

from pathlib import Path

from ..module_utils import _ledger
from ..module_utils._entry import run_module
from ..module_utils._files import Json


def record(folder: Path, check_mode: bool) -> Json:
    if not check_mode:
        _ledger.record("pythons", folder)
    return {"changed": True}


def main() -> None:
    run_module(record, folder={"type": "path", "required": True})


if __name__ == "__main__":
    main()
