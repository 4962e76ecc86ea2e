"""The real gate and its real client, with the real compiler or a program that behaves like one."""

import contextlib
import os
import shutil
import subprocess
import sys

import pytest

from plugins.module_utils import _facts_resources, _job_steps
from plugins.module_utils._admission import Admission
from plugins.module_utils._gate import Gate
from plugins.module_utils._peaks import Peaks
from plugins.module_utils._shell import Shell
from roles.build.files import admit


@pytest.fixture
def gate(tmp_path, monkeypatch):
    folder = tmp_path / ("long" * 30)
    folder.mkdir()
    shutil.copy(admit.__file__, folder)
    monkeypatch.chdir(tmp_path)
    variables = {"PATH": os.defpath, "ARMTORCH_TREE": str(tmp_path)}
    peaks = Peaks({"a.cpp": 100, "b.cpp": 100})
    with contextlib.closing(Gate(folder, None, Admission(2, peaks), 2000)) as made:
        made.peaks = peaks
        made.start = lambda *command: subprocess.Popen(
            [sys.executable, folder / "admit.py", *command], env=variables, stderr=subprocess.PIPE, text=True
        )
        yield made


def pretend(script, source):
    return ["sh", "-c", script, "-o", "out", source]


def ends(process):
    errors = process.communicate(timeout=60)[1]
    return process.returncode, errors


def test_a_compile_and_its_errors_pass_through(gate, tmp_path):
    (tmp_path / "a.cpp").write_text("int a;")
    (tmp_path / "b.cpp").write_text("int b = ;")
    good, bad = (ends(gate.start("g++", "-c", f"{name}.cpp", "-o", f"{name}.o")) for name in "ab")
    assert (good, (tmp_path / "a.o").exists()) == ((0, ""), True)
    assert (bad[0], "b.cpp:1:9: error" in bad[1], gate.admission.retries) == (1, True, 0)


def test_a_compiler_yields_cpu_and_memory_to_the_boards_own_programs(gate):
    errors = ends(gate.start(*pretend("cat /proc/self/oom_score_adj >&2; nice >&2", "a.cpp")))[1]
    assert errors.split() == ["1000", str(min(19, os.nice(0) + 10))]


@pytest.mark.parametrize(
    "death", ["kill -9 $$", "echo 'c++: fatal error: Killed signal terminated program cc1plus' >&2; exit 1"]
)
def test_a_killed_compiler_is_retried_thriftily_and_leaves_no_message(gate, tmp_path, death):
    script = f'echo "$@" >> tries; [ -e died ] || {{ touch died; {death}; }}'
    assert ends(gate.start(*pretend(script, "a.cpp"))) == (0, "")
    assert ["ggc-min-expand" in line for line in (tmp_path / "tries").read_text().splitlines()] == [False, True]


def test_a_compiler_that_never_fits_fails_in_the_end_with_its_message(gate):
    status, errors = ends(gate.start(*pretend("echo 'virtual memory exhausted' >&2; exit 1", "a.cpp")))
    assert (status, errors) == (1, "virtual memory exhausted\n")


def test_when_memory_runs_short_the_youngest_is_stopped_and_run_again(gate, tmp_path, monkeypatch):
    def memory(_root):
        is_short = (tmp_path / "young").exists() and not (tmp_path / "again").exists() and not gate.admission.retries
        return {"available_mib": 10 if is_short else 5000}

    monkeypatch.setattr(_facts_resources, "memory", memory)
    old = gate.start(*pretend("echo >> old; until [ -e again ]; do sleep 0.05; done", "a.cpp"))
    subprocess.run("until [ -e old ]; do sleep 0.05; done", shell=True, check=True, timeout=60)
    young = gate.start(*pretend("[ -e young ] && touch again || { touch young; sleep 600; }", "b.cpp"))
    assert [ends(young), ends(old), (tmp_path / "old").read_text()] == [(0, ""), (0, ""), "\n"]


def test_a_compiles_real_peak_is_learnt(gate):
    program = "import time; held = b'x' * 200 * 2**20; time.sleep(1.5)"
    assert ends(gate.start(sys.executable, "-c", program, "-o", "out", "new.cpp"))[0] == 0
    assert 200 <= gate.peaks.learnt["new.cpp"] < 230


def test_torchaudios_search_for_ccache_finds_the_gate(tmp_path):
    package = {"name": "torchaudio", "key": "k", "version": "2.6.0", "tree": str(tmp_path), "env": {}}
    build = {"python": sys.executable, "packages": [package], "ccache": None, "helpers": []}
    _job_steps.lay_programs(Shell(), tmp_path, build, {"admit": "pass"})
    (tmp_path / "search.cmake").write_text("find_program(CCACHE_PROGRAM ccache)\nmessage(${CCACHE_PROGRAM})\n")
    variables = {"PATH": os.defpath, **_job_steps._gate_variables(tmp_path, build, package)}
    found = subprocess.check_output(["cmake", "-P", tmp_path / "search.cmake"], env=variables, stderr=subprocess.STDOUT)
    assert os.path.samefile(found.strip(), tmp_path / "gate/admit")
