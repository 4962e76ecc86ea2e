import subprocess

from plugins.module_utils import _compiles

WRAPPER = "aten/src/ATen/native/cpu/Sum.cpp.DEFAULT.cpp"


def preprocessed(tree):
    kernel, wrapper = tree / "aten/src/ATen/native/cpu/Sum.cpp", tree / "build" / WRAPPER
    for file, text in ((kernel, "auto place = __FILE__;"), (wrapper, f'#include "{kernel}"')):
        file.parent.mkdir(parents=True)
        file.write_text(text)
    (tree / "build/compile_commands.json").write_text("[]")
    _compiles.arrange(tree, {}, "", 1200)
    return subprocess.run(["g++", "-E", WRAPPER], cwd=tree / "build", capture_output=True, check=True).stdout


def test_a_cpu_kernel_is_the_same_text_in_any_tree(tmp_path):
    first, second = (preprocessed(tmp_path / key) for key in ("torch-1", "torch-2"))
    assert b"auto place" in first
    assert first == second
