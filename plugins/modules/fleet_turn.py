#!/usr/bin/python
# Copyright: the armtorch.fleet contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: fleet_turn
short_description: Take or give back a run's turn to prepare jobs
description:
  - Private to the playbooks; its options may change in any release.
author: armtorch.fleet contributors (!UNKNOWN)
options:
  state: {description: What to do., type: str, required: true, choices: [taken, given_back]}
"""

EXAMPLES = r"""
# See roles/fleet/tasks.
"""
