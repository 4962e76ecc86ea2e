#!/usr/bin/python
# Copyright: the armtorch.fleet contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: rollback
short_description: Return an environment to what it had before an install
description:
  - Private to the playbooks and the install role; its options may change in any release.
author: armtorch.fleet contributors (!UNKNOWN)
options:
  prefix: {description: The environment., type: path, required: true}
  scope:
    description: Undo only an install that was cut short; or the last install; or one more even after a rollback.
    type: str
    required: true
    choices: [interrupted, last, again]
  services: {description: The systemd units to stop meanwhile., type: list, elements: str, default: []}
"""

EXAMPLES = r"""
# See roles/fleet/tasks.
"""

from ..module_utils import _rollback
from ..module_utils._entry import run_module


def main() -> None:
    run_module(
        _rollback.roll_back,
        prefix={"type": "path", "required": True},
        scope={"type": "str", "required": True, "choices": ["interrupted", "last", "again"]},
        services={"type": "list", "elements": "str", "default": []},
    )


if __name__ == "__main__":
    main()
