"""How long a package's build should take."""

import math
from collections.abc import Iterable

from ..module_utils._files import Json
from . import _builders, _catalogue, _max_jobs
from ._target import Target

# Parts of a recipe whose change leaves nearly every object as it was, or all but those of the bindings.
_SMALL_CHANGES = {"patches", "source", "torch"}
_PYTHON_CHANGES = {"python", "numpy"}


def working_cores(cores: int, jobs: Json, package: str) -> float:
    """What a builder's cores are worth, with the memory that `jobs` gives them."""
    at_once = min(cores, max(jobs["max_jobs"], _max_jobs.usual_jobs(jobs)))
    is_crowded = _catalogue.costs(package)["peaks_mib"][0] > jobs["budget_mib"]
    return float(at_once / (_catalogue.table("costs")["crowded_factor"] if is_crowded else 1))


def _slowness(machine: Json) -> float:
    """Of its cores, against those that the costs are for. A board's are not timed."""
    usual = _catalogue.table("costs")["pace_seconds"]
    return float(machine.get("pace_seconds", usual) / usual)


def speed(target: Target, machine: Json, at_once: float, twin: Json | None) -> float:
    """In the x86 cores that the costs are for, with a cross compiler."""
    is_slow_board = not twin and target.board.facts["architecture"] != "amd64"
    way = "board" if is_slow_board else "emulated" if twin and "emulation" in twin["compiles"] else "native"
    return float(at_once / _catalogue.table("costs")["slowdown"][way] / _slowness(machine))


def minutes(target: Target, machine: Json, package: str, own_speed: float, helpers_speed: float) -> int:
    table, costs = _catalogue.table("costs"), _catalogue.costs(package)
    work = costs["cpu_minutes"] * (table["grouped_share"] if _builders.groups(target, package) else 1)
    cuda = work * (table["cuda_factor"] - 1) if target.cuda else 0
    # The builder keeps nvcc, and a share of the rest.
    kept = cuda + work * table["kept_share"]
    compiling = max((work + cuda) / (own_speed + helpers_speed), kept / own_speed)
    return math.ceil(float(compiling + costs["serial_minutes"] * _slowness(machine)))


def minutes_to_make(twin: Json | None, machine: Json) -> int:
    is_needed = twin and f"{twin['builds']}/{twin['image']}" not in machine.get("twins", [])
    return math.ceil(float(_catalogue.table("costs")["twin_minutes"] * _slowness(machine))) if is_needed else 0


def _share_to_compile(recipe: Json, earlier: Iterable[Json]) -> float:
    """What is left for the compiler if ccache has the objects of the most alike of the earlier recipes."""
    changes = [{part for part in recipe if recipe[part] != other.get(part)} - _SMALL_CHANGES for other in earlier]
    if not all(changes):
        return 0
    is_for_python = any(parts <= _PYTHON_CHANGES for parts in changes)
    return float(_catalogue.costs(recipe["package"]).get("python_share", 1)) if is_for_python else 1


def minutes_from_ccache(twin: Json | None, machine: Json, packages: list[Json], earlier: list[Json]) -> int | None:
    """None if the earlier recipes are too unlike these packages' to have left useful objects."""
    shares = [_share_to_compile(package["manifest"]["recipe"], earlier) for package in packages]
    if not twin or min(shares) == 1:
        return None
    total = float(minutes_to_make(twin, machine))
    for package, share in zip(packages, shares, strict=True):
        cached = _catalogue.costs(package["name"])["cached_minutes"] * _slowness(machine)
        total += min(package["minutes"], cached + share * package["minutes"])
    return math.ceil(total)
