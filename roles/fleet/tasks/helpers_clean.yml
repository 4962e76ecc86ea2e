---
- name: Remove the keys, distcc and twins from the helpers
  armtorch.fleet.helper_release:
    boards: "{{ ansible_play_hosts_all }}"
    running: "{{ _fleet_listed['running'] }}"
  delegate_to: "{{ item }}"
  loop: "{{ _fleet_named['helpers'] }}"
  run_once: true
  register: _fleet_released
  ignore_errors: true

- name: Remove the account from the helpers that have one
  armtorch.fleet.helper_release:
    boards: "{{ ansible_play_hosts_all }}"
    running: "{{ _fleet_listed['running'] }}"
  delegate_to: "{{ item }}"
  vars:
    ansible_become: true
  loop: "{{ _fleet_released['results'] | reject('failed') | selectattr('needs_root') | map(attribute='item') }}"
  run_once: true
  register: _fleet_released_as_root
  ignore_errors: true
