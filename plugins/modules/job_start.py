#!/usr/bin/python
# Copyright: the armtorch.fleet contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: job_start
short_description: Start a job for the packages that the wheelhouse lacks
description:
  - Private to the build role; its options may change in any release.
author: armtorch.fleet contributors (!UNKNOWN)
extends_documentation_fragment: [armtorch.fleet.job]
options:
  python: {description: The interpreter to build with., type: str, required: true}
  boards: {description: The boards that it builds for., type: list, elements: str, default: []}
  torch_key: {description: The wheelhouse entry to build against., type: str}
  prefix: {description: The command prefix that enters a twin., type: list, elements: str, default: []}
  helpers: {description: The offers of the hosts that compile for it., type: list, elements: dict, default: []}
"""

EXAMPLES = r"""
# See roles/build/tasks.
"""
