---
_fleet_goal: "{{ 'plan' if ansible_check_mode and fleet_goal != 'verify' else fleet_goal }}"
_fleet_board: "{{ _fleet_plan['boards'][inventory_hostname] }}"
_fleet_entries: "{{ [_fleet_plan['wheelhouse']] | product(_fleet_board['keys']) | map('path_join') }}"
_fleet_job: "{{ _fleet_next['jobs'][inventory_hostname] }}"
_fleet_check: "{{ armtorch_check | default('', true) }}"
_fleet_able_helpers: "{{ _fleet_job['helpers'] | rejectattr('problem', 'defined') }}"
