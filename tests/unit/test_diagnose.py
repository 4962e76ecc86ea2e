import json
import os
import re
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from plugins.plugin_utils import _catalogue, _diagnose, _log_excerpt, _settings
from plugins.plugin_utils._diagnose import diagnose_file, diagnose_text, render

DATA = Path(__file__).parents[1] / "data"
REPORTS = [(report["cause"], report["log"]) for report in json.loads((DATA / "failure-logs.json").read_bytes())]
WORDINGS = [
    (cause, log) for cause, logs in yaml.safe_load((DATA / "wordings.yml").read_bytes()).items() for log in logs
]
KILLED = "c++: fatal error: Killed signal terminated program cc1plus"
NOISE = """\
-- Performing Test HAS_WERROR_FORMAT - Failed
-- Could NOT find MKL (missing: MKL_LIBRARIES)
fatal: not a git repository (or any of the parent directories): .git
[12/900] Building CXX object c10/CMakeFiles/c10.dir/util/error.cpp.o
/s/error.h:9:3: warning: unused variable 'error' [-Wunused-variable]
"""
ENDING = """
ninja: build stopped: subcommand failed.
Traceback (most recent call last):
subprocess.CalledProcessError: Command '['cmake', '--build', '.']' returned non-zero exit status 1.
Exception ignored in: <function WeakValueDictionary.__init__.<locals>.remove at 0x7f>
TypeError: 'NoneType' object is not callable
"""


def progress(count):
    return "".join(f"[{number}/9000] Building CXX object {number}.cpp.o\n" for number in range(count))


def is_safe(diagnosis):
    lines = diagnosis["evidence"]
    return len(lines) <= 8 and all(len(line) <= 300 and not re.search(r"[\x00-\x1f\x7f-\x9f]", line) for line in lines)


@pytest.mark.parametrize(("cause", "log"), REPORTS + WORDINGS, ids=[cause for cause, _log in REPORTS + WORDINGS])
def test_a_log_gets_its_cause_and_its_own_lines(cause, log):
    diagnosis = diagnose_text(log)
    assert diagnosis["cause"] == cause
    assert bool(diagnosis["evidence"]) == bool(log)
    assert all(line in log for line in diagnosis["evidence"])


@pytest.mark.parametrize(("cause", "log"), REPORTS, ids=[cause for cause, _log in REPORTS])
def test_noise_colour_and_line_ends_change_nothing(cause, log):
    lines = (NOISE + log + ENDING).splitlines()
    coloured = "".join("#7 12.5 " + line.replace(" ", "\x1b[01;31m\x1b[K ") + "\x1b[m\r\n" for line in lines)
    assert diagnose_text(coloured)["cause"] == cause


def test_the_last_failure_beats_those_that_were_got_over():
    for (_cause, earlier), (cause, log) in zip(REPORTS, REPORTS[7:] + REPORTS[:7], strict=True):
        assert diagnose_text(f"{earlier}\n{progress(30)}{log}")["cause"] == cause
        assert diagnose_text(f"{earlier}\n{progress(30)}KeyError: 'x'")["cause"] == "unknown"


def test_the_evidence_names_the_file_that_failed():
    log = f"{NOISE}FAILED: a.cpp.o\n/usr/bin/c++ -Werror -c a.cpp\n{KILLED}\n{progress(3)}{ENDING}"
    assert render(diagnose_text(log)).splitlines()[:3] == ["Cause: oom-kill", "  | FAILED: a.cpp.o", f"  | {KILLED}"]


def test_an_unknown_failure_shows_its_first_errors_and_last_lines():
    errors = [f"a.cpp:{number}:1: error: expected ';'" for number in range(50)]
    evidence = diagnose_text(NOISE + "\n".join(errors) + ENDING)["evidence"]
    assert evidence[:4] == errors[:4]
    assert evidence[-1].startswith("subprocess.CalledProcessError")


def test_output_inside_ansibles_json_is_read_as_lines():
    diagnosis = diagnose_text("fatal: [pi]: FAILED! => " + json.dumps({"stderr": f"{NOISE}{KILLED}{ENDING}"}))
    assert (diagnosis["cause"], diagnosis["evidence"]) == ("oom-kill", [KILLED])


def test_every_cause_has_a_sample_and_a_row_in_the_manual():
    causes = sorted(rule.cause for rule in _diagnose.rules())
    assert causes == sorted({cause for cause, _log in WORDINGS} - {"unknown"})
    manual = (_catalogue.COLLECTION / "docs/diagnoses.md").read_text().partition("## Causes")[2].partition("\n## ")[0]
    assert causes == sorted(re.findall(r"`([a-z0-9-]+)`", manual))


def test_rules_name_only_real_causes_and_settings():
    by_cause = {rule.cause: rule for rule in _diagnose.rules()}

    def explained(cause, path=()):
        assert cause not in path, "causes that explain each other would all be dropped"
        for other in by_cause[cause].explains:
            explained(other, (*path, cause))

    for rule in by_cause.values():
        explained(rule.cause)
        assert set(re.findall(r"armtorch_\w+", rule.advice)) <= set(_settings.DEFAULTS)


def test_no_pattern_can_backtrack_far():
    patterns = [pattern for rule in _diagnose.rules() for w in rule.wordings for pattern in (w.line, w.near) if pattern]
    for pattern in patterns:
        assert not re.search(r"(?<!\\)\)[*+{]", pattern.pattern), "a repeated group"
        assert all(branch.count(".*") <= 1 for branch in pattern.pattern.split("|")), pattern.pattern


@pytest.mark.parametrize(
    "secret",
    [
        "https://me:hunter2@git.example/x",
        "https://me:hun\x1b[1mter2\x00@git.example/x",
        "https://files.example/x?access_token=hunter2",
        "Authorization: Bearer hunter2",
        "x" * 260 + " https://me:hunter2" + "y" * 400 + "@git.example/x",
    ],
)
def test_credentials_are_removed(secret):
    for ending in ("", " Could not resolve host"):
        evidence = diagnose_text(f"fatal: {secret}{ending}")["evidence"]
        assert evidence
        assert "ter2" not in str(evidence)


def test_half_a_url_at_the_edge_of_what_is_read_is_dropped():
    log = "https://me:" + "hunter2" * 30_000 + "@git.example fatal: early EOF"
    assert diagnose_text(log)["evidence"] == ["fatal: early EOF"]


def test_escapes_are_removed_whole():
    log = "\x1b]0;title\x07\x1bP+q\x1b\\\x1b[2J\x9b1m\x1b(B\x1bc\u202eerror:\x08 odd\ud800"
    assert diagnose_text(log)["evidence"] == ["error: odd"]


@given(
    st.lists(
        st.binary().map(lambda raw: raw.decode("latin-1"))
        | st.sampled_from(["\n", "\r", "\x1b[", "\x1b]", "error: ", "CMake Error", KILLED, "x" * 400])
    )
)
def test_any_text_gives_safe_evidence(parts):
    assert is_safe(diagnose_text("".join(parts)))


def test_a_reported_failure_is_found_long_before_the_end(monkeypatch):
    monkeypatch.setattr(_log_excerpt, "_END", 200)
    # These have no alarming word, and come at the end of a log.
    silent = {"under-voltage", "cpu-torch-installed", "gcc-neon-miscompile", "numpy-2-abi"}
    for cause, log in REPORTS:
        if cause not in silent:
            assert diagnose_text(f"{progress(30)}{log}\n{progress(60)}")["cause"] == cause


@pytest.mark.parametrize(
    "filler",
    [NOISE.encode(), b"x", b"\xff\xfe ", b"\x1b[", b"a.cpp:1:1: error: expected ';'\n"],
    ids=["noise", "one-line", "not-utf-8", "escapes", "errors"],
)
def test_a_large_file_is_read_in_bounded_memory(tmp_path, monkeypatch, filler):
    # tracemalloc makes each line that is read slow.
    monkeypatch.setattr(_log_excerpt, "_END", 8 << 10)
    half = filler * ((4 << 20) // len(filler))
    (tmp_path / "log").write_bytes(half + f" {KILLED} ".encode() + b"\n" * filler.endswith(b"\n") + half)
    diagnose_text(KILLED)
    tracemalloc.start()
    try:
        diagnosis = diagnose_file(tmp_path / "log")
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (diagnosis["cause"], is_safe(diagnosis)) == ("oom-kill", True)
    assert peak < 2 << 20


PLAYBOOK = """
- hosts: localhost
  gather_facts: false
  tasks:
    - command: cat {{ playbook_dir }}/log
      register: build
    - set_fact:
        found: "{{ build.stdout | armtorch.fleet.diagnose }}"
        from_lines: "{{ build.stdout_lines | armtorch.fleet.diagnose }}"
    - assert: {that: found == from_lines}
    - debug:
        msg: "{{ found.cause }} <{{ found.evidence | join }}>"
    - debug:
        msg: "{{ build | armtorch.fleet.diagnose }}"
      ignore_errors: true
"""


def test_in_a_playbook_templates_stay_text_and_escapes_go(tmp_path):
    collection = tmp_path / "ansible_collections/armtorch/fleet"
    collection.parent.mkdir(parents=True)
    collection.symlink_to(_catalogue.COLLECTION)
    template = "{{ 6 * 7 }} {% if true %}yes{% endif %}"
    (tmp_path / "log").write_text(f"\x1b]0;title\x07\x1b[31m{template} {KILLED}\x1b[0m\n")
    (tmp_path / "play.yml").write_text(PLAYBOOK)
    settings = {"ANSIBLE_COLLECTIONS_PATH": str(tmp_path), "ANSIBLE_HOME": str(tmp_path), "ANSIBLE_NOCOLOR": "1"}
    # The YAML form would fold the line.
    settings["ANSIBLE_CALLBACK_RESULT_FORMAT"] = "json"
    done = subprocess.run(
        [sys.executable, "-m", "ansible", "playbook", tmp_path / "play.yml"],
        env={**os.environ, **settings},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert f"oom-kill <{template} {KILLED}>" in done.stdout
    assert "Give it a result's stdout or stderr" in done.stdout + done.stderr
