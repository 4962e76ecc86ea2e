---
# Every task forks once for each host, even to be skipped. So boards with nothing to do leave after the plan.
# An unreachable board stays to the last task, so that the plan and the report come even if all are.
- name: Read the boards
  armtorch.fleet.fleet_probe:
    thorough: "{{ _fleet_goal == 'verify' }}"
  ignore_unreachable: true
  register: _fleet_probe

- name: Plan
  ansible.builtin.import_tasks: plan.yml
  vars:
    _fleet_tried: []

- name: Let the boards with nothing to do go
  ansible.builtin.meta: end_role
  when: inventory_hostname in _fleet_plan['idle']

- name: Work on the other boards
  ansible.builtin.include_tasks: work.yml
  when: inventory_hostname in _fleet_plan['busy']

- name: Report
  armtorch.fleet.fleet_report:
    goal: "{{ _fleet_goal }}"
    plan: "{{ _fleet_plan }}"
  run_once: true
  register: _fleet_report

- name: Succeed although boards were lost on the way, where that is allowed
  when: _fleet_report['verdicts']['forgives_losses']
  block:
    - name: Forget the losses
      ansible.builtin.meta: clear_host_errors

    - name: End the play before the lost boards take up their tasks again
      ansible.builtin.meta: end_play

- name: Fail the boards that were not served
  armtorch.fleet.fleet_verdict:
    result: "{{ _fleet_report['verdicts']['results'][inventory_hostname] }}"
  when: inventory_hostname in _fleet_report['verdicts']['results']
