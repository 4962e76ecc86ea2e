#!/usr/bin/python
# Copyright: the armtorch.fleet contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: distcc
short_description: Unpack distcc for a job
description:
  - Private to the playbooks; its options may change in any release.
author: armtorch.fleet contributors (!UNKNOWN)
options:
  folder: {description: The job's folder on its builder or on a helper., type: path, required: true}
  prefix: {description: The command prefix that enters a twin., type: list, elements: str, default: []}
  routes: {description: Where else apt's sources may be. The action adds it., type: dict, required: true}
  with_key: {description: Also make the job's key and return its public half., type: bool, default: false}
"""

EXAMPLES = r"""
# See roles/fleet/tasks.
"""

from pathlib import Path

from ..module_utils import _distcc, _helper_links
from ..module_utils._entry import PREFIX_OPTION, run_module
from ..module_utils._files import Json
from ..module_utils._shell import Shell


def ensure(folder: Path, prefix: list[str], routes: Json, with_key: bool, check_mode: bool) -> Json:
    if check_mode:
        return {"changed": True}
    changed = _distcc.unpack(Shell(prefix), folder / "work", routes)
    return {"changed": changed, "key": _helper_links.public_key(folder) if with_key else None}


def main() -> None:
    run_module(
        ensure,
        folder={"type": "path", "required": True},
        prefix=PREFIX_OPTION,
        routes={"type": "dict", "required": True},
        with_key={"type": "bool", "default": False},
    )


if __name__ == "__main__":
    main()
