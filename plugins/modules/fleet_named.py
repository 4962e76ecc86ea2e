#!/usr/bin/python
# Copyright: the armtorch.fleet contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: fleet_named
short_description: List the hosts that the settings name as builders and helpers
description:
  - Private to the playbooks; its options may change in any release.
author: armtorch.fleet contributors (!UNKNOWN)
options:
  probes: {description: The name of the variable with each host's probe., type: str, required: true}
"""

EXAMPLES = r"""
# See roles/fleet/tasks.
"""
