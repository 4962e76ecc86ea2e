---
- name: Look for the twin
  armtorch.fleet.twin:
    twin: "{{ _fleet_twin_plan }}"
    state: query
  delegate_to: "{{ _fleet_twin_host }}"
  register: _fleet_twin

- name: Copy the board's system files
  armtorch.fleet.twin_export:
  register: _fleet_export
  when: not _fleet_twin['exists']

- name: Open the twin, with native tools
  armtorch.fleet.twin:
    twin: "{{ _fleet_twin_plan }}"
    state: open
    archive: "{{ _fleet_export['archive'] | default(omit) }}"
  delegate_to: "{{ _fleet_twin_host }}"
  register: _fleet_twin
