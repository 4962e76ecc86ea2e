"""A small file by which two compilers are told apart."""

from __future__ import annotations

import re
from pathlib import Path

SOURCE = "probe.cpp"
_TEXT = """
#include <cmath>
#include <map>
#include <string>
float probe(std::map<std::string, float>& values) { return std::exp(values["x"]) * values["y"] + 1; }
"""


def lay(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    (folder / SOURCE).write_text(_TEXT)


def maker_of(made: bytes) -> str:
    """The compiler that an object names."""
    found = re.search(rb"(GCC: |clang version )[ -~]*", made)
    return found[0].decode() if found else "one with no name"
