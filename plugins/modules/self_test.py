#!/usr/bin/python
# Copyright: the armtorch.fleet contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: self_test
short_description: Run the self-test in an environment
description:
  - Private to the verify playbook; its options may change in any release.
  - The action of the same name supplies the test.
author: armtorch.fleet contributors (!UNKNOWN)
options:
  prefix: {description: The environment., type: path, required: true}
  test: {description: The self-test and what it is to expect., type: dict, required: true}
  check: {description: The user's own command to run afterwards., type: str, default: ""}
"""

EXAMPLES = r"""
# See roles/fleet/tasks.
"""

import os
import pwd
from pathlib import Path

from ..module_utils import _self_test, _user_check
from ..module_utils._entry import run_module
from ..module_utils._files import Json


def verify(prefix: Path, test: Json, check: str, check_mode: bool) -> Json:
    user = pwd.getpwuid(os.geteuid()).pw_name
    checks = _self_test.run(prefix / "bin/python", user, test, PYTHONDONTWRITEBYTECODE="1")
    _user_check.run(check, prefix, user)
    return {"checks": checks}


def main() -> None:
    run_module(
        verify,
        prefix={"type": "path", "required": True},
        test={"type": "dict", "required": True},
        check={"type": "str", "default": ""},
    )


if __name__ == "__main__":
    main()
