---
- name: Self-test the ready wheels in staging
  armtorch.fleet.fleet_trial:
    planned: "{{ _fleet_board }}"
    board: "{{ _fleet_probe['board'] }}"
    wheelhouse: "{{ _fleet_plan['wheelhouse'] }}"
  vars:
    ansible_become: true
  when:
    - _fleet_board['prebuilt_keys'] | default([]) | intersect(_fleet_plan['untried']) | length > 0
    - _fleet_outcome | default({}) | length == 0

- name: Plan again, without the wheels that failed
  ansible.builtin.import_tasks: plan.yml
  vars:
    _fleet_tried: "{{ _fleet_plan['tried'] }}"

- name: Try the wheels that take their place
  ansible.builtin.include_tasks: trial.yml
  when: _fleet_plan['untried'] | length > 0
