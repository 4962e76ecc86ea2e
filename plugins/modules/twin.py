#!/usr/bin/python
# Copyright: the armtorch.fleet contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: twin
short_description: Open, seal or close a twin
description:
  - Private to the playbooks; its options may change in any release.
author: armtorch.fleet contributors (!UNKNOWN)
options:
  twin: {description: The twin as the plan describes it., type: dict, required: true}
  state: {description: What to do., type: str, required: true, choices: [query, open, sealed, closed]}
  archive: {description: The board's files for a twin that does not exist yet., type: path}
"""

EXAMPLES = r"""
# See roles/fleet/tasks.
"""

from pathlib import Path

from ..module_utils._entry import run_module
from ..module_utils._files import Json
from ..module_utils._twin import Twin


def ensure(twin: Json, state: str, archive: Path | None, check_mode: bool) -> Json:
    one = Twin(twin)
    steps = {"query": one.query, "open": lambda: one.open(archive), "sealed": one.seal, "closed": one.close}
    return steps["query" if check_mode else state]()


def main() -> None:
    run_module(
        ensure,
        twin={"type": "dict", "required": True},
        state={"type": "str", "required": True, "choices": ["query", "open", "sealed", "closed"]},
        archive={"type": "path"},
    )


if __name__ == "__main__":
    main()
