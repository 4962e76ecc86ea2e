---
- name: Plan
  armtorch.fleet.fleet_plan:
    goal: "{{ _fleet_goal }}"
    probes: _fleet_probe
    tried: "{{ _fleet_tried }}"
  run_once: true
  register: _fleet_plan

- name: Plan with the builders and helpers that are not of the class
  ansible.builtin.include_tasks: machines.yml
  run_once: true
  when: _fleet_plan['unread'] | length > 0
