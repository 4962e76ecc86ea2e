"""How each of a job's helpers gets the builder's compiler, and how much it can take."""

from collections.abc import Collection, Mapping

from ..module_utils._errors import FleetError
from ..module_utils._files import Json
from ..module_utils._helping import SYSTEM_FOLDER
from . import _builders, _estimate, _max_jobs, _placement
from ._catalogue import system_name
from ._target import Target

_TWIN_MIB = 2000


def _twin(target: Target, folder_name: str, apt: list[str], machine: Json) -> Json | None:
    """None for a server that has the board's system, and cannot run a twin."""
    facts, obstacle = target.board.facts, _placement.machine_obstacle(target.board, machine)
    if not obstacle and machine["disk"]["build_free_mib"] < _TWIN_MIB:
        obstacle = f"{machine['disk']['build_dir']} has under {_TWIN_MIB} MiB free"
    if not obstacle:
        folder = f"{machine['disk']['build_dir']}/helping/{folder_name}"
        return _builders.twin(target, folder, apt, machine, only_helps=True)
    if machine.get("architecture") != facts["architecture"] or system_name(machine) != system_name(facts):
        raise FleetError(obstacle)
    return None


def helper(target: Target, folder_name: str, machine: Json, is_of_class: bool, sharers: int) -> Json:
    apt = [target.compilers.get("CXX", "g++"), "g++"]
    twin = None if is_of_class else _twin(target, folder_name, apt, machine)
    # One more than its cores, so that none waits while the builder preprocesses.
    limits = _max_jobs.limits({**machine, "cores": machine["cores"] + 1}, sharers)
    if limits["budget_mib"] < _max_jobs.LIGHT_MIB:
        raise FleetError(f"it has only {limits['budget_mib']} MiB to spare")
    return {
        **limits,
        "twin": twin,
        "apt": apt,
        "compiler": {"CXX": "g++", **target.compilers, **target.board.settings.build_env}["CXX"].split()[0],
        "folder": f"{twin['builds'] if twin else SYSTEM_FOLDER}/{folder_name}",
        "speed": _estimate.speed(target, machine, min(machine["cores"], _max_jobs.usual_jobs(limits)), twin),
    }


def helpers(
    target: Target, folder_name: str, machines: Mapping[str, Json], own: Collection[str], sharers: Mapping[str, int]
) -> list[Json]:
    """`own` names the class's boards. One that cannot help has a `problem`, and stops nothing."""
    planned = []
    for name, machine in machines.items():
        try:
            planned.append({"name": name, **helper(target, folder_name, machine, name in own, sharers[name])})
        except FleetError as error:
            planned.append({"name": name, "problem": str(error)})
    return planned
