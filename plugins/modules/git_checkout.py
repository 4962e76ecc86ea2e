#!/usr/bin/python
# Copyright: the armtorch.fleet contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: git_checkout
short_description: Put a commit's files on a host, over a bad network
description:
  - The workstation fetches the commit and all nested submodules into a cache, with retries and mirrors.
  - The host gets one compressed stream with no git data, and needs only GNU tar. A tree that it has is left alone.
  - A tree of another commit is replaced if this action laid it. Any other folder that holds files is refused.
author: armtorch.fleet contributors (!UNKNOWN)
options:
  repo: {description: The repository's URL or its path on the workstation., type: str, required: true}
  version: {description: A tag or a branch or a full commit id., type: raw, required: true}
  dest: {description: The folder on the host., type: str, required: true}
  mirror:
    description:
      - V(auto) tries upstream and then Gitee, V(gitee) the reverse, and V(none) only upstream.
      - By default C(armtorch_mirror), or else V(auto).
    type: raw
  url_map:
    description: URLs or URL prefixes, each with a replacement that is tried first. By default C(armtorch_url_map).
    type: raw
  cache: {description: The cache on the workstation. By default C(~/.cache/armtorch)., type: path}
  skip:
    description: Shell patterns for the paths of submodules to leave out. Each gets a placeholder CMakeLists.txt.
    type: list
    elements: str
    default: []
"""

EXAMPLES = r"""
- name: Lay out PyTorch 1.13.1, from Gitee first
  armtorch.fleet.git_checkout:
    repo: https://github.com/pytorch/pytorch.git
    version: v1.13.1
    dest: ~/pytorch
    mirror: gitee
"""

RETURN = r"""
commit:
  description: The commit that O(version) stands for.
  returned: success
  type: str
"""
