#!/usr/bin/python
# Copyright: the armtorch.fleet contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: fleet_plan
short_description: Plan for every host of the play
description:
  - Private to the playbooks; its options may change in any release.
author: armtorch.fleet contributors (!UNKNOWN)
options:
  goal: {description: The playbook that is running., type: str, required: true}
  probes: {description: The name of the variable with each host's probe., type: str, required: true}
  tried: {description: The ready wheels that this run has already put on trial., type: list, elements: str, default: []}
  machines: {description: The results of fleet_machine for the named hosts., type: list, elements: dict, default: []}
"""

EXAMPLES = r"""
# See roles/fleet/tasks.
"""
