#!/usr/bin/python
# Copyright: the armtorch.fleet contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: fleet_fetch
short_description: Fill the cache for a stored plan
description:
  - Private to the playbooks; its options may change in any release.
author: armtorch.fleet contributors (!UNKNOWN)
options:
  plan: {description: A wheelhouse's plan.json., type: path, required: true}
"""

EXAMPLES = r"""
# See playbooks/fetch.yml.
"""
