"""Hands PyTorch's code generators to a twin's native Python. They write the same files there, 20 times sooner.

Every Python of a twin's build loads it on starting, so it keeps to syntax that 2.7 reads.
"""

import os

GENERATORS = ("torchgen.gen", "tools.pyi.gen_pyi", "tools/setup_helpers/generate_code.py")
NATIVE_PYTHON = "ARMTORCH_NATIVE_PYTHON"


def succeeds_natively(arguments):
    # type: (list[str]) -> bool
    """That Python is the system's version, which may be too old or too new for the release."""
    import subprocess
    import sysconfig

    variables = dict(os.environ, PYTHONPATH=os.pathsep.join([os.environ["PYTHONPATH"], sysconfig.get_path("purelib")]))
    python = variables.pop(NATIVE_PYTHON)
    with open(os.devnull, "w") as nowhere:
        return subprocess.call([python] + arguments, env=variables, stderr=nowhere) == 0


def main():
    # type: () -> None
    with open("/proc/self/cmdline") as stream:
        arguments = stream.read().split("\0")[1:-1]
    if any(word.endswith(GENERATORS) for word in arguments[:2]) and succeeds_natively(arguments):
        os._exit(0)


if os.path.exists(os.environ.get(NATIVE_PYTHON, "")):
    main()
