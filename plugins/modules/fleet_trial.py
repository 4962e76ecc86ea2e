#!/usr/bin/python
# Copyright: the armtorch.fleet contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: fleet_trial
short_description: Self-test a class's ready wheels in staging, on one of its boards
description:
  - Private to the playbooks; its options may change in any release.
author: armtorch.fleet contributors (!UNKNOWN)
options:
  planned: {description: The board's part of the plan., type: dict, required: true}
  board: {description: The board's facts., type: dict, required: true}
  wheelhouse: {description: The wheelhouse on the workstation., type: path, required: true}
"""

EXAMPLES = r"""
# See roles/fleet/tasks.
"""
