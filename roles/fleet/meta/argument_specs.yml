---
argument_specs:
  # The one source of the settings' names and defaults, and of their table in docs/settings.md.
  # It is never run: Ansible's validation would print the logins that these values may hold.
  settings:
    short_description: The inventory variables that the playbooks read
    description:
      - Set them per group or host. Relative paths on the workstation start at the inventory's folder.
    options:
      armtorch_version:
        description: A release, in quotes. C("2.8") is the catalogue's 2.8.x. See L(Versions,settings.md#versions).
        type: str
        default: auto
      armtorch_packages:
        description: Also C(torchaudio). Without C(torch), the others are built against the torch that the board has.
        type: list
        elements: str
        default: [torch, torchvision]
      armtorch_python:
        description:
          - The interpreter that the wheels are for. A path, or a version such as C("3.8"), which is supplied if the
            board lacks it.
          - Unset, it is the environment's, or else C(python3).
        type: str
      armtorch_python_archives:
        description: Standalone Pythons to supply, by version. See L(Boards,boards.md#pythons).
        type: dict
        default: {}
      armtorch_features:
        description:
          - Feature names to C(true) or C(false), or a list of those to turn on.
          - The others have their L(defaults,settings.md#features).
        type: raw
        default: {}
      armtorch_build_env:
        description:
          - More build variables, such as C(CC) or C(USE_GLOG). A name that the source never reads is refused.
          - They are stored in manifests, so one that looks like a credential is refused.
        type: dict
        default: {}
      armtorch_prebuilt:
        description:
          - Ready wheels to try before building. Paths, URLs with checksums, or package indexes.
          - See L(Ready wheels,prebuilt.md).
        type: list
        elements: raw
        default: []
      armtorch_source:
        description:
          - C(upstream), C(distro), or per package a git URL, an archive or a folder. See L(Sources,sources.md).
        type: raw
        default: upstream
      armtorch_mirror:
        description: C(auto) tries upstream and then Gitee, and C(gitee) the reverse.
        type: str
        choices: [auto, gitee, none]
        default: auto
      armtorch_url_map:
        description: URLs or URL prefixes, each with a replacement that is tried first, for every download.
        type: dict
        default: {}
      armtorch_pip_index:
        description: The package index that the workstation uses. Unset, it is pip's own.
        type: str
      armtorch_conda_channel:
        description: The channel, or the URL of its mirror, for supplied Pythons.
        type: str
        default: conda-forge
      armtorch_patches:
        description:
          - Patch files for the first of the packages, or a mapping of package to files.
          - Unified diffs for C(patch -p1), of at most 8 MiB.
        type: raw
        default: []
      armtorch_skip_patches:
        description: L(Catalogued patches,boards.md#patches) to leave out.
        type: list
        elements: str
        default: []
      armtorch_builder:
        description:
          - C(workstation) for a twin, C(board), or an inventory host. See L(Where to build,where.md).
        type: str
        default: auto
      armtorch_helpers:
        description: Inventory hosts or groups that compile for the builder. See L(Helpers,helpers.md).
        type: list
        elements: str
        default: []
      armtorch_max_jobs:
        description: The most compiles at once, in place of the choice by memory.
        type: raw
        default: auto
      armtorch_build_dir:
        description: Where a board builds.
        type: str
        default: /var/lib/armtorch
      armtorch_swap:
        description:
          - For a build on a board. C(false), a size such as C(4G), the path of a new swap file, an existing swap
            partition, or C(zram).
        type: raw
        default: auto
      armtorch_prefix:
        description: The venv or conda environment to install into. See L(Installing,installing.md).
        type: str
        default: /opt/armtorch/venv
      armtorch_pip:
        description:
          - Further packages, such as C(ultralytics). They are resolved once for each class and locked, and displace
            neither torch nor its NumPy.
        type: list
        elements: str
        default: []
      armtorch_check:
        description:
          - Your own shell command, run as the login user with the environment active, after the switch and by
            C(verify). If it fails after a switch, the board rolls back.
        type: str
      armtorch_services:
        description: systemd units that are stopped for the switch and started after it. If one fails, the board rolls back.
        type: list
        elements: str
        default: []
      armtorch_service_wait:
        description: Seconds for which the services must stay up after the switch.
        type: int
        default: 15
      armtorch_batch:
        description: How many boards of a class install at once after its first. A number, or a share of the class.
        type: raw
        default: 25%
      armtorch_allow_unreachable:
        description: Whether a run may succeed although this board is unreachable.
        type: bool
        default: false
      armtorch_architectures:
        description: The userlands that count as boards. C(amd64) can be added.
        type: list
        elements: str
        default: [arm64, armhf]
      armtorch_wheelhouse:
        description: One for the whole run, outside any inventory folder. See L(Stored files,files.md).
        type: str
        default: ~/.local/share/armtorch/wheelhouse
