---
- name: Open the builder's twin
  ansible.builtin.import_tasks: twin_open.yml
  vars:
    _fleet_twin_plan: "{{ _fleet_job['twin'] }}"
    _fleet_twin_host: "{{ _fleet_job['host'] }}"

- name: Work in the twin
  delegate_to: "{{ _fleet_job['host'] }}"
  vars:
    _fleet_prefix: "{{ _fleet_twin['prefix'] }}"
  block:
    - name: Supply the twin's Python
      armtorch.fleet.supplied_python:
        supply: "{{ _fleet_job['twin']['python'] }}"
        prefix: "{{ _fleet_prefix }}"
        work: "{{ _fleet_job['twin']['work'] }}"
      when: _fleet_job['twin']['python'] is not none

    - name: Prepare the twin
      ansible.builtin.import_tasks: prepare.yml
      vars:
        _fleet_native: "{{ _fleet_twin['native'] }}"

    - name: Seal the twin from the network
      armtorch.fleet.twin:
        twin: "{{ _fleet_job['twin'] }}"
        state: sealed
      register: _fleet_sealed

- name: Start the job in the twin
  ansible.builtin.import_tasks: job_role.yml
  vars:
    _fleet_prefix: "{{ _fleet_sealed['prefix'] }}"
