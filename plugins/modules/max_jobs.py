#!/usr/bin/python
# Copyright: the armtorch.fleet contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: max_jobs
short_description: Choose MAX_JOBS from the memory that a host really has
description:
  - Gives the largest number of jobs for which the package's largest compiles fit in free memory together, at least
    1 and at most the number of cores.
  - Container limits count. Swap and zram do not count as memory.
author: armtorch.fleet contributors (!UNKNOWN)
options:
  package: {description: What is to be compiled., type: str, default: torch, choices: [torch, torchvision, torchaudio]}
"""

EXAMPLES = r"""
- name: Choose MAX_JOBS
  armtorch.fleet.max_jobs:
  register: jobs
"""

RETURN = r"""
max_jobs: {description: The number of jobs., returned: always, type: int}
ceiling: {description: The most compiles at once for a job that admits each by its memory., returned: always, type: int}
budget_mib: {description: The memory that such a job may give to compiles., returned: always, type: int}
reason: {description: One sentence with the figures., returned: always, type: str}
"""
