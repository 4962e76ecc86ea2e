---
- name: Enlist the helpers
  ansible.builtin.include_tasks: helper.yml
  loop: "{{ _fleet_able_helpers }}"
  loop_control:
    loop_var: _fleet_helper
    label: "{{ _fleet_helper['name'] }}"
  when: _fleet_distcc['key'] is defined

- name: Use the build role to start the job
  ansible.builtin.include_role:
    name: armtorch.fleet.build
    tasks_from: start
    apply:
      delegate_to: "{{ _fleet_job['host'] }}"
  vars:
    build_dir: "{{ _fleet_job['builds'] }}"
    build_name: "{{ _fleet_job['name'] }}"
    build_packages: "{{ _fleet_job['packages'] }}"
    build_for: "{{ _fleet_job['boards'] }}"
    build_python: "{{ _fleet_job['folder'] }}/work/venv/bin/python"
    build_torch_key: "{{ _fleet_job['torch_key'] }}"
    build_wheelhouse: "{{ _fleet_plan['wheelhouse'] }}"
    build_command_prefix: "{{ _fleet_prefix }}"
    _build_helpers: "{{ _fleet_offers }}"
