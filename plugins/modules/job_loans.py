#!/usr/bin/python
# Copyright: the armtorch.fleet contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: job_loans
short_description: Give a job its systemd unit, or take back what jobs were lent
description:
  - Private to the playbooks; its options may change in any release.
author: armtorch.fleet contributors (!UNKNOWN)
options:
  state: {description: What to do., type: str, required: true, choices: [resumable, cleared]}
  job: {description: The job's folder., type: path}
  user: {description: The user that it runs as., type: str}
"""

EXAMPLES = r"""
# See roles/fleet/tasks.
"""

from pathlib import Path

from ..module_utils import _housekeeping
from ..module_utils._entry import run_module
from ..module_utils._files import Json


def ensure(state: str, job: Path, user: str, check_mode: bool) -> Json:
    if state == "cleared":
        return {"changed": _housekeeping.take_back_loans(check_mode)}
    return {"changed": check_mode or _housekeeping.resume_at_boot(job, user)}


def main() -> None:
    run_module(
        ensure,
        state={"type": "str", "required": True, "choices": ["resumable", "cleared"]},
        job={"type": "path"},
        user={"type": "str"},
    )


if __name__ == "__main__":
    main()
