"""The compiles of a configured CMake build: what each should cost, and which files are compiled as one.

Parsing PyTorch's headers is most of a small file's cost, and a group parses them once. A group's files follow
each other in the link, so their static objects are still made in the same order. Its first file's object holds
the whole group, and the others' are empty: CMake's and Ninja's files need no change.
"""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from . import _cpp_source
from ._files import Json, digest_of, load, store
from ._peaks import CPU_VARIANT

# roles/build/files/admit.py, which can import nothing, names these two as well.
RECORD = "armtorch-compiles.json"
_NOTHING = "group-none.cpp"
# They cost a twentieth of the time, and change no object.
_ADVICE = ["-Wall", "-Wextra"]
_GUESS = {".cpp": (7.0, 700), ".cc": (3.0, 400), ".cu": (40.0, 1500)}
_SMALL_GUESS = (0.3, 50)
# A file above this gains little from company.
_HEAVY_SECONDS = 25
_MOST_SECONDS = 160
# In a group, each file but the costliest takes this share of its time, and this much memory for each second.
_TIME_SHARE = 0.25
_MIB_PER_SECOND = 7


@dataclass(frozen=True)
class _File:
    name: str
    output: str
    flags: str
    seconds: float
    peak_mib: int
    source: _cpp_source.Source | None


def expected(name: str, costs: Mapping[str, list[float]]) -> tuple[float, int]:
    """A file's seconds and peak MiB."""
    recorded = costs.get(name) or costs.get(CPU_VARIANT.sub(".DEFAULT.cpp", name))
    seconds, peak = recorded or _GUESS.get(Path(name).suffix, _SMALL_GUESS)
    return seconds, int(peak)


def _files(tree: Path, costs: Mapping[str, list[float]], groupable: str) -> Iterator[_File]:
    for entry in json.loads((tree / "build/compile_commands.json").read_text()):
        flags, _option, rest = entry["command"].rpartition(" -o ")
        path, output = Path(entry["file"]), rest.partition(" ")[0]
        name = os.path.relpath(path, tree)
        seconds, peak = expected(name, costs)
        # A generated file is not there yet.
        may_join = groupable and re.search(groupable, output) and path.suffix == ".cpp" and path.exists()
        source = _cpp_source.read(path.read_text(errors="replace")) if may_join and seconds < _HEAVY_SECONDS else None
        yield _File(name, output, flags, seconds, peak, None if not source or source.must_be_alone else source)


def _cost(group: list[_File]) -> tuple[float, int]:
    *others, costliest = sorted(file.seconds for file in group)
    peak = max(file.peak_mib for file in group) + sum(others) * _MIB_PER_SECOND
    return round(costliest + sum(others) * _TIME_SHARE, 1), round(peak)


def _can_join(file: _File, group: list[_File], most_mib: int) -> bool:
    return (
        file.flags == group[0].flags
        and os.path.commonpath([file.output, group[0].output]).count(".dir") > 0
        and sum(other.seconds for other in [*group, file]) <= _MOST_SECONDS
        and _cost([*group, file])[1] <= most_mib
        and all(file.source and other.source and not file.source.clashes_with(other.source) for other in group)
    )


def _lines(file: _File) -> str:
    """The file, leaving none of its macros behind."""
    macros = file.source.macros if file.source else []
    before, after = ([f'#pragma {verb}_macro("{name}")' for name in macros] for verb in ("push", "pop"))
    return "\n".join([*before, f'#include "../{file.name}"', *after])


def _record(build: Path, group: list[_File]) -> Json:
    seconds, peak = _cost(group)
    first, *others = group
    if not others:
        return {first.output: {"name": first.name, "seconds": seconds}}
    source = f"group-{Path(first.name).stem}-{digest_of([file.name for file in group])[:8]}.cpp"
    (build / source).write_text("\n\n".join(map(_lines, group)) + "\n")
    return {
        first.output: {"name": f"build/{source}", "seconds": seconds, "peak_mib": peak, "source": source},
        **{file.output: {"held_by": first.output, "source": _NOTHING} for file in others},
    }


def _make_kernels_portable(tree: Path) -> None:
    """CMake's wrapper of a CPU kernel names the tree, so ccache would miss it under any other key."""
    for wrapper in tree.glob("build/aten/src/ATen/**/*.cpp.*.cpp"):
        text = wrapper.read_bytes()
        relative = os.path.relpath(tree, wrapper.parent)
        wrapper.write_bytes(text.replace(os.fsencode(f'#include "{tree}/'), os.fsencode(f'#include "{relative}/')))


def arrange(tree: Path, costs: Mapping[str, list[float]], groupable: str, most_mib: int) -> None:
    """Once for a tree, since its objects depend on it. `groupable` matches the objects that may be grouped."""
    build = tree / "build"
    if (build / RECORD).exists() or not (build / "compile_commands.json").exists():
        return
    _make_kernels_portable(tree)
    groups: list[list[_File]] = []
    for file in _files(tree, costs, groupable):
        if groups and _can_join(file, groups[-1], most_mib):
            groups[-1].append(file)
        else:
            groups.append([file])
    (build / _NOTHING).touch()
    objects = {output: unit for group in groups for output, unit in _record(build, group).items()}
    store(build / RECORD, {"objects": objects, "dropped": _ADVICE if groupable else []})


class Compiles:
    def __init__(self, tree: Path) -> None:
        objects = load(tree / "build" / RECORD).get("objects", {})
        self._units = {tree / "build" / output: unit for output, unit in objects.items() if "name" in unit}
        self.seconds: dict[str, float] = {unit["name"]: unit["seconds"] for unit in self._units.values()}
        self.peaks: dict[str, int] = {u["name"]: u["peak_mib"] for u in self._units.values() if "peak_mib" in u}

    def seconds_left(self) -> float:
        """The expected cost of the objects that are not there yet."""
        self._units = {output: unit for output, unit in self._units.items() if not output.exists()}
        return float(sum(unit["seconds"] for unit in self._units.values()))
