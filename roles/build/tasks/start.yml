---
- name: Start the detached job
  armtorch.fleet.job_start:
    builds: "{{ build_dir }}"
    name: "{{ build_name }}"
    packages: "{{ build_packages }}"
    wheelhouse: "{{ build_wheelhouse }}"
    python: "{{ build_python }}"
    torch_key: "{{ build_torch_key }}"
    boards: "{{ build_for }}"
    prefix: "{{ build_command_prefix }}"
    helpers: "{{ _build_helpers | default([]) }}"
