"""Compiles a group of C++ files as one. If that fails, it compiles the group in parts, and joins their objects.

Its arguments are the compile command. In the group's source, a blank line ends each file's lines.
"""

from __future__ import annotations

import os
import re
import subprocess
import sys
from pathlib import Path

# Stop at once, since the parts are next. GCC takes an included file for a header, and warns of its private types.
TOGETHER = ["-Wfatal-errors", "-Wno-subobject-linkage"]


def take_value(words: list[str], option: str) -> str:
    place = words.index(option)
    return [words.pop(place), words.pop(place)][1]


def place_to_cut(members: list[str], errors: str) -> int:
    """Before the last file that the compiler speaks of, or else in the middle."""
    named = [place for place, member in enumerate(members) if re.findall(r'#include "(.*)"', member)[0] in errors]
    return max(named, default=0) or len(members) // 2


class Group:
    def __init__(self, command: list[str]) -> None:
        self.compiler = command
        self.source, self.output, self.depfile = (Path(take_value(command, option)) for option in ("-c", "-o", "-MF"))
        self.members = self.source.read_text().split("\n\n")
        self.parts: list[Path] = []
        # Where each of them ends.
        self.bounds: list[int] = []

    def attempt(self, source: Path, output: Path, depfile: Path, is_one_file: bool) -> str | None:
        """Return the errors of several files that failed together. One file that fails ends the program."""
        command = [*self.compiler, *TOGETHER[is_one_file:], "-MF", str(depfile), "-o", str(output), "-c", str(source)]
        done = subprocess.run(command, stderr=subprocess.PIPE, errors="replace", check=False)
        is_distccs_failure = done.returncode >= 100
        if done.returncode and not (is_one_file or is_distccs_failure):
            return done.stderr
        sys.stderr.write(done.stderr)
        if done.returncode:
            sys.exit(done.returncode if is_distccs_failure else 1)
        return None

    def compile_parts(self, bounds: list[int]) -> None:
        for low, high in zip(bounds, bounds[1:]):
            part = self.source.with_name(f"{self.source.stem}-{low}-{high}.cpp")
            part.write_text("\n\n".join(self.members[low:high]))
            failure = self.attempt(part, part.with_suffix(".o"), part.with_suffix(".d"), high - low == 1)
            if failure is None:
                self.parts.append(part)
                self.bounds.append(high)
            else:
                self.compile_halves(low, high, failure)

    def compile_halves(self, first: int, end: int, errors: str) -> None:
        self.compile_parts([first, first + place_to_cut(self.members[first:end], errors), end])

    def join_parts(self) -> int:
        target, needs = "", [str(self.source)]
        for part in self.parts:
            target, _colon, listed = part.with_suffix(".d").read_text().partition(": ")
            needs.append(listed.replace(str(part), "").strip())
        self.depfile.write_text(f"{target}: {' '.join(needs)}\n")
        print(f"{self.source} was compiled in parts: {' '.join(map(str, self.parts))}")
        objects = [str(part.with_suffix(".o")) for part in self.parts]
        # With the compile's flags, -fopenmp would link a private copy of libgomp into the object.
        program = next(word for word in self.compiler if word != "ccache")
        return subprocess.run([program, "-r", "-nostdlib", *objects, "-o", self.output], check=False).returncode


def main(command: list[str]) -> int:
    group = Group(command)
    # ccache keeps no failures, so every later build would first try the whole group again.
    memo = Path(os.environ.get("CCACHE_DIR", "."), "parts", group.source.stem)
    if memo.exists():
        group.compile_parts(sorted({0, *map(int, memo.read_text().split()), len(group.members)}))
        return group.join_parts()
    errors = group.attempt(group.source, group.output, group.depfile, is_one_file=False)
    if errors is None:
        return 0
    group.compile_halves(0, len(group.members), errors)
    memo.parent.mkdir(exist_ok=True)
    memo.write_text(" ".join(map(str, group.bounds[:-1])))
    return group.join_parts()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
