#!/usr/bin/python
# Copyright: the armtorch.fleet contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: build_folder
short_description: Make the folder that a login user builds in
description:
  - Private to the playbooks; its options may change in any release.
author: armtorch.fleet contributors (!UNKNOWN)
options:
  path: {description: The folder., type: path, required: true}
  owner: {description: The login user., type: str, required: true}
"""

EXAMPLES = r"""
# See roles/fleet/tasks.
"""

import pwd
from pathlib import Path

from ..module_utils import _ledger
from ..module_utils._entry import run_module
from ..module_utils._errors import FleetError
from ..module_utils._files import Json, give_tree


def ensure(path: Path, owner: str, check_mode: bool) -> Json:
    account = pwd.getpwnam(owner)
    if path.exists() and not _ledger.lists("folders", path):
        raise FleetError(f"{path} exists and was not made by armtorch. Choose another armtorch_build_dir.")
    changed = not path.exists() or path.stat().st_uid != account.pw_uid
    if changed and not check_mode:
        _ledger.make_folder(path)
        give_tree(path, account.pw_uid, account.pw_gid)
    return {"changed": changed}


def main() -> None:
    run_module(ensure, path={"type": "path", "required": True}, owner={"type": "str", "required": True})


if __name__ == "__main__":
    main()
