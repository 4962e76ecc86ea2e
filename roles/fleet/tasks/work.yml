---
- name: Begin with nothing done
  ansible.builtin.set_fact:
    _fleet_outcome: {}
    _fleet_led: ""
    _fleet_offers: []
    _fleet_build_problem: ""
    ansible_python_interpreter: "{{ _fleet_probe['interpreter'] | default(omit) }}"

- name: Do what the playbook is for
  ansible.builtin.include_tasks: "{{ _fleet_goal if _fleet_goal in ['verify', 'rollback'] else 'provide' }}.yml"
