"""Grouped compiles, with the real CMake, Ninja, gate and compiler."""

import contextlib
import os
import subprocess
import sys
from pathlib import Path

import pytest

from plugins.module_utils import _compiles, _cpp_source
from plugins.module_utils._admission import Admission
from plugins.module_utils._gate import Gate
from plugins.module_utils._peaks import Peaks
from roles.build.files import admit, group

SAYS = '#pragma once\nextern "C" int puts(const char*);\nstruct Says { Says(const char* text) { puts(text); } };\n'


def saying(name, more="", text=None):
    return f'#include "says.h"\n{more}\nstatic Says says_{name}({text or chr(34) + name + chr(34)});\n'


class Project:
    def __init__(self, tree):
        self.tree, self.gate = tree, tree / "gate"
        self.gate.mkdir()
        for program in (admit, group):
            file = self.gate / Path(program.__file__).stem
            file.write_text(f"#!{sys.executable}\n{Path(program.__file__).read_text()}")
            file.chmod(0o755)

    def configure(self, files, groupable="program", most_mib=9000):
        for name, text in {"says.h": SAYS, "main.c": "int main() {}", **files}.items():
            (self.tree / name).write_text(text)
        sources = " ".join(name for name in files if name.endswith(".cpp"))
        lists = f"cmake_minimum_required(VERSION 3.18)\nproject(P)\nadd_executable(program main.c {sources})\n"
        (self.tree / "CMakeLists.txt").write_text(lists)
        settings = ["-DCMAKE_EXPORT_COMPILE_COMMANDS=1", f"-DCMAKE_CXX_COMPILER_LAUNCHER={self.gate}/admit"]
        settings.append("-DCMAKE_CXX_FLAGS=-fopenmp")
        subprocess.run(["cmake", "-GNinja", "-Bbuild", *settings], cwd=self.tree, capture_output=True, check=True)
        _compiles.arrange(self.tree, {}, groupable, most_mib)
        return sorted(file.read_text().count("#include") for file in self.tree.glob("build/group-*-*.cpp"))

    def build(self):
        with contextlib.closing(Gate(self.gate, None, Admission(2, Peaks({})), 4000)):
            variables = {"PATH": os.defpath, "ARMTORCH_TREE": str(self.tree)}
            ninja = ["ninja", "-C", self.tree / "build"]
            return subprocess.run(ninja, env=variables, capture_output=True, text=True, check=False)

    def says(self):
        done = self.build()
        assert done.returncode == 0, done.stdout
        return subprocess.check_output(self.tree / "build/program", text=True).split()


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def test_a_program_in_groups_starts_in_the_same_order_and_no_file_sees_anothers_names_or_macros(project):
    files = {
        "e.cpp": saying("e", '#define WORD "leaked"'),
        "d.cpp": saying("d", '#ifndef WORD\n#define WORD "d"\n#endif', "WORD"),
        "c.cpp": saying("c", 'static const char* pick(int) { return "c"; }', "pick(1)"),
        "b.cpp": saying("b", 'static const char* pick(double) { return "b"; }', "pick(1)"),
        "a.cpp": saying("a"),
    }
    assert project.configure(files) == [2, 3]
    assert _compiles.Compiles(project.tree).seconds_left() > 0
    assert project.says() == list("edcba")
    assert _compiles.Compiles(project.tree).seconds_left() == 0
    (project.tree / "a.cpp").write_text(saying("changed"))
    assert project.says() == [*"edcb", "changed"]


def test_a_group_that_fails_is_compiled_in_parts_and_a_real_error_is_shown(project):
    files = {f"{name}.cpp": saying(name, '#include "unguarded.h"' * (name in "ac")) for name in "abcd"}
    files["b.cpp"] += 'extern "C" int omp_get_num_procs(); int cores = omp_get_num_procs();'
    assert project.configure({**files, "unguarded.h": "struct Twice {};"}) == [4]
    assert project.build().stdout.count("was compiled in parts") == 1
    assert "no work to do" in project.build().stdout
    assert project.says() == list("abcd")
    assert b"U omp_get_num_procs" in subprocess.check_output(["nm", project.tree / "build/program"])
    # The parts are remembered, so a group that would now fit is not tried as one again.
    (project.tree / "unguarded.h").write_text("")
    assert project.build().stdout.count("was compiled in parts") == 1
    (project.tree / "unguarded.h").write_text("struct Twice {};")
    (project.tree / "d.cpp").write_text("int d = ;")
    failed = project.build()
    assert (failed.returncode, "d.cpp:1:9: error" in failed.stdout, "Twice" in failed.stdout) == (1, True, False)


@pytest.mark.parametrize(("limits", "sizes"), [({"groupable": ""}, []), ({"most_mib": 760}, [2, 2])])
def test_groups_keep_to_the_catalogue_and_the_memory(project, limits, sizes):
    assert project.configure({f"{name}.cpp": saying(name) for name in "abcd"}, **limits) == sizes


@pytest.mark.parametrize(
    ("first", "second", "clashes"),
    [
        ("namespace a { namespace { int limit = 1; } }", "int f() { return limit; }", True),
        ("template <class T = int> T twice(T x) { return x; }", "int f() { return twice(1); }", True),
        ("const char* const names[] = {};", "auto f() { return names; }", True),
        ("enum { RED, GREEN };", "int f() { return GREEN; }", True),
        ("struct Node final : Base<int> {};", "Node* f();", True),
        ("using Size = int;", "using Size = long;", True),
        ("REGISTER(a, b)\nstatic int count;", "int f() { return count; }", True),
        ("using Size = int;", "using Size = int; Size f();", False),
        ("int shared() { static int limit; return limit; }", "int f(int limit) { return shared(); }", False),
        ("static int size;", 'int f() { return a.size + b->size; } // size\nauto s = R"x(")size)x";', False),
    ],
)
def test_files_clash_when_one_mentions_what_the_other_keeps_to_itself(first, second, clashes):
    first, second = _cpp_source.read(first), _cpp_source.read(second)
    assert first.clashes_with(second) == second.clashes_with(first) == clashes


@pytest.mark.parametrize(
    ("text", "must_be_alone"),
    [
        ("#define FAST\n#include <a.h>", True),
        ("#include <a.h>\n#undef NDEBUG", True),
        ('#pragma GCC optimize("O0")', True),
        ('#include "kernel.cpp"', True),
        ("#if A\nvoid f() {\n#else\nvoid g() {\n#endif\n}\n}\n}", True),
        ("#define TORCH_ASSERT_NO_OPERATORS\n#include <a.h>\n#define B 1'000\n#undef B\n#pragma omp simd", False),
    ],
)
def test_a_file_that_changes_how_others_would_compile_stays_alone(text, must_be_alone):
    assert _cpp_source.read(text).must_be_alone == must_be_alone
