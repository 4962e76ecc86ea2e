#!/usr/bin/python
# Copyright: the armtorch.fleet contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: fleet_next
short_description: Decide which jobs and boards come next
description:
  - Private to the playbooks; its options may change in any release.
author: armtorch.fleet contributors (!UNKNOWN)
"""

EXAMPLES = r"""
# See roles/fleet/tasks.
"""
