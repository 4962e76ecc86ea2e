#!/usr/bin/python
# Copyright: the armtorch.fleet contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: helper_offer
short_description: Let a job's key run distccd
description:
  - Private to the playbooks; its options may change in any release.
author: armtorch.fleet contributors (!UNKNOWN)
options:
  folder: {description: The job's folder on the helper., type: path, required: true}
  terms: {description: The key and compiler and boards of the job and the helper's address., type: dict, required: true}
  prefix: {description: The command prefix that starts a twin., type: list, elements: str, default: []}
"""

EXAMPLES = r"""
# See roles/fleet/tasks.
"""

from pathlib import Path

from ..module_utils import _helping
from ..module_utils._entry import PREFIX_OPTION, run_module
from ..module_utils._files import Json


def ensure(folder: Path, terms: Json, prefix: list[str], check_mode: bool) -> Json:
    return {"changed": True} if check_mode else _helping.offer(folder, terms, prefix)


def main() -> None:
    run_module(
        ensure,
        folder={"type": "path", "required": True},
        terms={"type": "dict", "required": True},
        prefix=PREFIX_OPTION,
    )


if __name__ == "__main__":
    main()
