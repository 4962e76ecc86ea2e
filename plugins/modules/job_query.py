#!/usr/bin/python
# Copyright: the armtorch.fleet contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: job_query
short_description: Say whether a job has to be started
description:
  - Private to the playbooks; its options may change in any release.
author: armtorch.fleet contributors (!UNKNOWN)
extends_documentation_fragment: [armtorch.fleet.job]
"""

EXAMPLES = r"""
# See roles/fleet/tasks.
"""
