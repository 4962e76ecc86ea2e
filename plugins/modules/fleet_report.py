#!/usr/bin/python
# Copyright: the armtorch.fleet contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: fleet_report
short_description: Record and print what became of each board
description:
  - Private to the playbooks; its options may change in any release.
author: armtorch.fleet contributors (!UNKNOWN)
options:
  goal: {description: The playbook that is running., type: str, required: true}
  plan: {description: The plan., type: dict, required: true}
"""

EXAMPLES = r"""
# See roles/fleet/tasks.
"""
