#!/usr/bin/python
# Copyright: the armtorch.fleet contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: twin_export
short_description: Pack the files for a board's twin
description:
  - Private to the playbooks; its options may change in any release.
  - The action of the same name brings the archive to the workstation.
author: armtorch.fleet contributors (!UNKNOWN)
options:
  dest: {description: The archive to write., type: path, required: true}
"""

EXAMPLES = r"""
# See roles/fleet/tasks.
"""

from pathlib import Path

from ..module_utils import _twin_files
from ..module_utils._entry import run_module
from ..module_utils._files import Json


def export(dest: Path, check_mode: bool) -> Json:
    if not check_mode:
        _twin_files.export(Path("/"), dest)
    return {"changed": True}


def main() -> None:
    run_module(export, dest={"type": "path", "required": True})


if __name__ == "__main__":
    main()
