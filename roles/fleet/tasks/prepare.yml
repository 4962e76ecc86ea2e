---
- name: Install the build's dependencies
  ansible.builtin.include_role:
    name: armtorch.fleet.dependencies
  vars:
    dependencies_packages: "{{ _fleet_job['apt'] }}"
    dependencies_venv: "{{ _fleet_job['folder'] }}/work/venv"
    dependencies_python: "{{ _fleet_job['platform']['python']['executable'] }}"
    dependencies_tools: "{{ _fleet_job['tools'] }}"
    dependencies_system_packages: "{{ _fleet_job['sees_system_packages'] }}"
    dependencies_extra_path: "{{ _fleet_job['extra_path'] }}"
    dependencies_native_programs: "{{ _fleet_native }}"
    dependencies_board: "{{ _fleet_job['platform'] }}"
    dependencies_command_prefix: "{{ _fleet_prefix }}"

- name: Lay out the sources
  ansible.builtin.include_role:
    name: armtorch.fleet.source
  vars:
    source_dest: "{{ _fleet_source['tree'] }}"
    source_from: "{{ _fleet_source['from'] }}"
    source_skip: "{{ _fleet_source['skip'] }}"
    source_package: "{{ _fleet_source['name'] }}"
    source_system: "{{ _fleet_job['system'] }}"
    source_command_prefix: "{{ _fleet_prefix }}"
  loop: "{{ _fleet_job['sources'] }}"
  loop_control:
    loop_var: _fleet_source
    label: "{{ _fleet_source['name'] }}"

- name: Patch the sources
  ansible.builtin.include_role:
    name: armtorch.fleet.patch
  vars:
    patch_tree: "{{ _fleet_source['tree'] }}"
    patch_files: "{{ _fleet_source['patches'] }}"
    patch_command_prefix: "{{ _fleet_prefix }}"
  loop: "{{ _fleet_job['sources'] | selectattr('patches') }}"
  loop_control:
    loop_var: _fleet_source
    label: "{{ _fleet_source['name'] }}"

- name: Get ready for helpers
  when: _fleet_able_helpers | length > 0
  block:
    - name: Give the builder distcc and a key
      armtorch.fleet.distcc:
        folder: "{{ _fleet_job['folder'] }}"
        prefix: "{{ _fleet_prefix }}"
        with_key: true
      register: _fleet_distcc
  rescue:
    - name: Build without helpers
      ansible.builtin.debug:
        msg: "{{ _fleet_job['host'] }} cannot use helpers: {{ ansible_failed_result['msg'] }}"
