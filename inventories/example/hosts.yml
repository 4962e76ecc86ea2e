---
# Copy this file, keep the groups that you have, and run:
#   make run INVENTORY=hosts.yml PLAYBOOK=plan
# Every armtorch_* setting is optional; docs/settings.md lists them.
all:
  children:
    jetsons:
      # With no settings: the newest release that suits the board, with CUDA for its GPU.
      hosts:
        orin-1: {ansible_host: 192.0.2.11, ansible_user: nvidia}
        orin-2: {ansible_host: 192.0.2.12, ansible_user: nvidia}

    raspberries:
      hosts:
        pi-1: {ansible_host: 192.0.2.21}
        pi-2: {ansible_host: 192.0.2.22}
      vars:
        ansible_user: pi
        # Debian 13's own source packages: needs nothing but an apt mirror.
        armtorch_source: distro
        # Stopped for the switch. If it then fails, the board rolls back.
        armtorch_services: [camera.service]
        # These compile for the builder too: hosts, or groups.
        armtorch_helpers: [raspberries]

    rockchips:
      hosts:
        rock-1: {ansible_host: 192.0.2.31, ansible_user: rock}
      vars:
        # In quotes, or YAML reads a version such as 2.10 as the number 2.1.
        armtorch_version: "2.8.0"
        armtorch_features: {distributed: false}
        # Take the official wheels from the package index if they fit, and otherwise build.
        armtorch_prebuilt: [index]
        # Build on the board itself, on its SSD, and not in a twin on this machine.
        armtorch_builder: board
        armtorch_build_dir: /mnt/ssd/armtorch
