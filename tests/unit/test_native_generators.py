import os
import subprocess
import sys
from pathlib import Path

import pytest

from roles.build.files import sitecustomize

NATIVE = "/usr/bin/python3"
SAY_WHO = "import sys; print(sys.executable, *sys.argv[1:])"


def run(tree, module, text, native=NATIVE):
    file = tree / f"{module.replace('.', '/')}.py"
    file.parent.mkdir()
    file.write_text(text)
    hook = {"PYTHONPATH": str(Path(sitecustomize.__file__).parent), sitecustomize.NATIVE_PYTHON: native}
    command = [sys.executable, "-m", module, "two words"]
    variables = {**os.environ, **hook, "PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run(command, cwd=tree, env=variables, capture_output=True, text=True, check=False)
    return done.returncode, done.stdout.strip(), done.stderr


@pytest.mark.parametrize(
    ("module", "native", "python"),
    [
        ("torchgen.gen", NATIVE, NATIVE),
        ("tools.other", NATIVE, sys.executable),
        ("torchgen.gen", "/no", sys.executable),
    ],
)
def test_only_a_generator_goes_to_the_native_python_if_there_is_one(tmp_path, module, native, python):
    assert run(tmp_path, module, SAY_WHO, native) == (0, f"{python} two words", "")


def test_a_generator_that_the_native_python_cannot_run_stays_with_the_builds_own(tmp_path):
    picky = f"import sys; assert sys.executable != {NATIVE!r}; {SAY_WHO}"
    assert run(tmp_path, "torchgen.gen", picky) == (0, f"{sys.executable} two words", "")


def test_a_broken_generator_fails_with_its_error_once(tmp_path):
    assert run(tmp_path, "torchgen.gen", "raise SystemExit('no such operator')") == (1, "", "no such operator\n")
