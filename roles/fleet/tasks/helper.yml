---
- name: Enlist the helper
  block:
    - name: Open the helper's twin
      ansible.builtin.include_tasks: twin_open.yml
      vars:
        _fleet_twin_plan: "{{ _fleet_helper['twin'] }}"
        _fleet_twin_host: "{{ _fleet_helper['name'] }}"
      when: _fleet_helper['twin'] is not none

    - name: Work on the helper
      delegate_to: "{{ _fleet_helper['name'] }}"
      vars:
        ansible_become: "{{ _fleet_helper['twin'] is none }}"
        _fleet_helper_prefix: "{{ _fleet_twin['prefix'] if _fleet_helper['twin'] else [] }}"
      block:
        - name: Give the helper the compiler
          armtorch.fleet.apt_packages:
            names: "{{ _fleet_helper['apt'] }}"
            prefix: "{{ _fleet_helper_prefix }}"

        - name: Give the helper distcc
          armtorch.fleet.distcc:
            folder: "{{ _fleet_helper['folder'] }}"
            prefix: "{{ _fleet_helper_prefix }}"

        - name: Seal the helper's twin
          armtorch.fleet.twin:
            twin: "{{ _fleet_helper['twin'] }}"
            state: sealed
          register: _fleet_twin
          when: _fleet_helper['twin'] is not none

        - name: Let the job's key run distccd
          armtorch.fleet.helper_offer:
            helper: "{{ _fleet_helper }}"
            key: "{{ _fleet_distcc['key'] }}"
            boards: "{{ _fleet_job['boards'] }}"
            prefix: "{{ _fleet_helper_prefix }}"
          register: _fleet_offer

    - name: Record the helper's offer
      ansible.builtin.set_fact:
        _fleet_offers: "{{ _fleet_offers + [_fleet_offer['offer']] }}"
  rescue:
    - name: Go on without the helper
      ansible.builtin.debug:
        msg: "The build goes on without the helper {{ _fleet_helper['name'] }}: {{ ansible_failed_result['msg'] }}"
