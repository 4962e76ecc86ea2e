---
# From builds of PyTorch 2.6.0 and torchvision 0.21.0 for aarch64 with GCC 14; see docs/figures.md.
# Times are for a core that takes this long over the timed task of plugins/module_utils/_facts_machine.py.
pace_seconds: 0.00028
twin_minutes: 2

# `serial_minutes` is for the stages that no other core shares, and `cached_minutes` for a run whose objects ccache
# has. `python_share` is the share of a cold build that another Python adds to that; without it, all is done again.
packages:
  torch:
    # The largest compiles. They are neighbours in Ninja's order, so they do run together.
    peaks_mib: [2440, 2343, 2152, 2100, 2057, 2029, 2014, 1984, 1956, 1900, 1739, 1733, 1731, 1639, 1623, 1601]
    cpu_minutes: 165
    serial_minutes: 3
    cached_minutes: 5
    python_share: 0.22
    disk_mib: 5000
  # From one public report.
  torch with flash attention:
    peaks_mib: [5700]
  torchvision:
    peaks_mib: [1200, 900]
    cpu_minutes: 7
    serial_minutes: 1
    cached_minutes: 1
    disk_mib: 1500
  torchaudio:
    peaks_mib: [1200, 900]
    cpu_minutes: 4
    serial_minutes: 1
    cached_minutes: 1
    disk_mib: 1000

# The share of the time that is left when files are compiled in groups.
grouped_share: 0.65

# How much longer a builder takes if the largest compile does not fit: GCC collects eagerly, groups are small, and
# heavy files run alone. From a build in 2 GB.
crowded_factor: 2

# The share that helpers cannot take from the builder: preprocessing, short files and links.
kept_share: 0.1

# Compile time against a cross compiler on an x86 server core. `board` is a guess for a Cortex-A57.
slowdown: {native: 1, emulated: 8.3, board: 10}
# CUDA is about half of a Jetson's build.
cuda_factor: 2
