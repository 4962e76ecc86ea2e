#!/usr/bin/python
# Copyright: the armtorch.fleet contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: fleet_jobs_report
short_description: Print the jobs of every board and of the workstation
description:
  - Private to the playbooks; its options may change in any release.
author: armtorch.fleet contributors (!UNKNOWN)
options:
  boards: {description: The variable that holds each board's jobs., type: str, required: true}
  workstation: {description: The workstation's jobs., type: list, elements: dict, required: true}
  servers: {description: The results of fleet_tend on the other builders., type: list, elements: dict, default: []}
"""

EXAMPLES = r"""
# See roles/fleet/tasks.
"""
