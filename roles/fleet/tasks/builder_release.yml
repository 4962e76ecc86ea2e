---
- name: Take back what the job was lent
  delegate_to: "{{ _fleet_job['host'] }}"
  vars:
    _fleet_has_ended: "{{ _fleet_status['status']['state'] | default('running') != 'running' }}"
  block:
    # A job outlives a watcher that failed, and then keeps its twin and its swap.
    - name: See whether the job still runs
      armtorch.fleet.job:
        folder: "{{ _fleet_job['folder'] }}"
        state: query
      register: _fleet_status
      ignore_unreachable: "{{ _fleet_job['host'] != inventory_hostname }}"

    - name: Close the twin
      armtorch.fleet.twin:
        twin: "{{ _fleet_job['twin'] }}"
        state: closed
      when: _fleet_has_ended and _fleet_job['twin'] is not none and _fleet_build_problem | length > 0

    - name: Take back the swap, the unit and the power mode
      armtorch.fleet.job_loans:
        state: cleared
      vars:
        ansible_become: true
      when: _fleet_has_ended and _fleet_job['twin'] is none

    - name: Release the helpers
      ansible.builtin.include_tasks: helpers_release.yml
      vars:
        _fleet_release:
          helpers: "{{ _fleet_able_helpers | map(attribute='name') }}"
          job: "{{ _fleet_job['folder'] | basename }}"
      when: _fleet_has_ended and _fleet_able_helpers | length > 0
  rescue:
    - name: Leave it in place, which fails no board
      ansible.builtin.debug:
        msg: "{{ ansible_failed_result['msg'] }}"
