---
- name: Remove the keys and distcc from the helpers
  armtorch.fleet.helper_release:
    job: "{{ _fleet_release['job'] | default(omit) }}"
    boards: "{{ ansible_play_hosts_all }}"
    running: "{{ _fleet_release['running'] | default([]) }}"
  delegate_to: "{{ item }}"
  loop: "{{ _fleet_release['helpers'] }}"
  register: _fleet_released
  ignore_errors: true

- name: Do so as root where the helper has an account for it
  armtorch.fleet.helper_release:
    job: "{{ _fleet_release['job'] | default(omit) }}"
    boards: "{{ ansible_play_hosts_all }}"
    running: "{{ _fleet_release['running'] | default([]) }}"
  delegate_to: "{{ item }}"
  vars:
    ansible_become: true
  loop: "{{ _fleet_released['results'] | reject('failed') | selectattr('needs_root') | map(attribute='item') }}"
  register: _fleet_released_as_root
  ignore_errors: true
