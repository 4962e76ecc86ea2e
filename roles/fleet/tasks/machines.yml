---
- name: Read the builders and helpers
  armtorch.fleet.fleet_machine:
  delegate_to: "{{ item }}"
  loop: "{{ _fleet_plan['unread'] }}"
  run_once: true
  register: _fleet_machines
  failed_when: false
  ignore_unreachable: true

- name: Plan with them
  armtorch.fleet.fleet_plan:
    goal: "{{ _fleet_goal }}"
    probes: _fleet_probe
    tried: "{{ _fleet_plan['tried'] }}"
    machines: "{{ _fleet_machines['results'] }}"
  run_once: true
  register: _fleet_plan
