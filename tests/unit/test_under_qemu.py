import subprocess

import pytest

from benchmarks.under_qemu import EmulatedBuild
from plugins.module_utils._files import store

FILES = 90
PROJECT = """
cmake_minimum_required(VERSION 3.18)
project(small C)
file(GLOB sources *.c)
add_library(torch_cpu ${sources})
add_custom_command(OUTPUT made.c COMMAND touch made.c)
add_library(torch_python made.c)
"""


@pytest.fixture
def build(tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(PROJECT)
    for number in range(FILES - 1):
        (tmp_path / f"{number}.c").touch()
    configure = ["sh", "-c", 'cmake -GNinja -DCMAKE_EXPORT_COMPILE_COMMANDS=1 -S "$0" -B "$0/build"', str(tmp_path)]
    step = {"stage": "configure", "tree": str(tmp_path), "run": ["env", "CMAKE_C_COMPILER_LAUNCHER=false", *configure]}
    costs = {"build/made.c": [FILES, 1], **{f"{number}.c": [number + 1, 1] for number in range(FILES - 1)}}
    store(tmp_path / "job.json", {"steps": [step], "costs": costs})
    return EmulatedBuild(tmp_path, cores=2)


def test_the_baseline_runs_without_the_gate_and_compiles_one_file_of_each_size(build, tmp_path):
    assert min(build.configure(), build.generate(), build.compile(seed=1)) > 0
    assert (tmp_path / "build/made.c").exists()
    names = (file.name.partition(".")[0] for file in tmp_path.glob("build/CMakeFiles/torch_*.dir/*.o"))
    assert sorted(int(name.replace("made", str(FILES - 1))) // 3 for name in names) == list(range(30))


def test_a_stage_that_fails_gives_no_figure(build, tmp_path):
    (tmp_path / "CMakeLists.txt").write_text("nonsense")
    with pytest.raises(subprocess.CalledProcessError):
        build.configure()
