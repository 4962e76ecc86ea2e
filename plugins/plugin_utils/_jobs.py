"""A job's plan: what its lead board hands to the roles."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..module_utils._files import Json
from . import (
    _builders,
    _catalogue,
    _estimate,
    _helper_plan,
    _machines,
    _placement,
    _power_modes,
    _preflight,
    _pythons,
    _swap_plan,
)
from ._board import Board
from ._placement import Placement
from ._recipes import SYSTEM_PACKAGES
from ._target import Target

_NO_SWAP: Json = {"path": "", "size_mib": 0, "adds_mib": 0, "disk_mib": 0}


@dataclass(frozen=True)
class Job:
    """Boards that share a torch, and the packages that the wheelhouse lacks for them."""

    name: str
    targets: dict[str, Target]
    needed: list[Json]
    missing: list[Json]
    # The recipes of all that the wheelhouse holds.
    earlier: list[Json]

    @property
    def boards(self) -> list[Board]:
        return [target.board for target in self.targets.values()]

    @property
    def missing_keys(self) -> set[str]:
        return {package["key"] for package in self.missing}

    @property
    def folder_name(self) -> str:
        return f"job-{self.name}"


def _require_fit(job: Job, machine: Json, host: str, in_twin: bool, disk_mib: int, swap: Json) -> None:
    where, setting = _machines.label(host), "XDG_CACHE_HOME" if in_twin else "armtorch_build_dir"
    # A job that is under way has already taken part of the disk, and of the memory.
    if job.folder_name not in machine["jobs"]:
        if not in_twin:
            _preflight.require_filesystem(machine["disk"]["build_filesystem"], machine["disk"]["build_dir"], setting)
        _preflight.require_disk(machine, where, setting, disk_mib + swap["disk_mib"])
        for package in job.missing:
            _preflight.require_memory(machine, where, _builders.cost_name(package), swap)


def _environment(job: Job, target: Target, in_twin: bool) -> Json:
    """What the dependencies role is to provide."""
    lead = target.board
    is_systems = _pythons.is_systems(lead.python)
    python = _pythons.supplied(lead.python["version"]) if in_twin and not is_systems else lead.python
    # A torch from the wheelhouse still needs its libraries and headers for building the others.
    apt = {name for package in job.needed for name in package["apt"]}
    foreign_torch = [lead.own_torch["location"]] if lead.own_torch else []
    is_from_apt = lead.takes_python_packages_from_apt or not target.situation["wheels"]
    return {
        "apt": sorted([*apt, "ccache", *([f"python{python['version']}-dev"] if is_systems else [])]),
        "tools": sorted({tool for package in job.needed for tool in package["tools"]}),
        "platform": {"architecture": lead.facts["architecture"], "glibc": lead.facts["glibc"], "python": python},
        "sees_system_packages": is_from_apt or SYSTEM_PACKAGES in foreign_torch,
        "extra_path": [location for location in foreign_torch if location != SYSTEM_PACKAGES],
    }


def _helpers(
    job: Job, target: Target, host: str, machines: Mapping[str, Json], sharers: Mapping[str, int]
) -> list[Json]:
    names = (name for name in _placement.helpers(job.boards) if name != host)
    facts = {name: job.targets[name].board.facts if name in job.targets else machines[name] for name in names}
    return _helper_plan.helpers(target, job.folder_name, facts, job.targets, sharers)


def _minutes_in_a_twin(job: Job, target: Target, workstation: Json) -> int:
    """What the workstation would take if it could run one. It is taken to have the memory."""
    twin = _builders.twin(target, "", [], {"architecture": "amd64", **workstation})
    speed = _estimate.speed(target, workstation, workstation["cores"], twin)
    building = sum(_estimate.minutes(target, workstation, package["name"], speed, 0) for package in job.missing)
    return _estimate.minutes_to_make(twin, workstation) + building


def assignment(
    job: Job, lead: Board, placement: Placement, machines: Mapping[str, Json], sharers: Mapping[str, int]
) -> Json:
    """`sharers` counts the jobs that use each host."""
    target, in_twin, host = job.targets[lead.name], bool(placement.twin_host), placement.twin_host or lead.name
    power = None if in_twin else _power_modes.fastest(lead.facts)
    machine = (
        machines[host]
        if in_twin
        else {**lead.facts, "cores": lead.facts["cores"] + (power["more_cores"] if power else 0)}
    )
    builds = f"{machine['disk']['build_dir']}/builds"
    folder = f"{builds}/{job.folder_name}"
    environment = _environment(job, target, in_twin)
    twin = _builders.twin(target, folder, environment["apt"], machine) if in_twin else None
    helpers = _helpers(job, target, host, machines, sharers)
    helpers_speed = sum(helper.get("speed", 0) for helper in helpers)
    disk_mib = sum(_catalogue.costs(package["name"])["disk_mib"] for package in job.missing)
    sources, packages, reasons = [], [], {}
    for package in job.missing:
        name = package["name"]
        tree = {"name": name, "tree": f"{folder}/work/{name}-{package['key']}"}
        jobs, reasons[name] = _builders.jobs(lead, machine, package, sharers.get(host, 1))
        groups = _builders.groups(target, name)
        speed = _estimate.speed(target, machine, _estimate.working_cores(machine["cores"], jobs, name), twin)
        minutes = _estimate.minutes(target, machine, name, speed, helpers_speed)
        sources.append({**tree, "from": package["source"], "skip": package["skip"], "patches": package["patches"]})
        build = {field: package[field] for field in ("key", "version", "env", "entry", "prepare", "manifest")}
        packages.append({**tree, **build, **jobs, "gccs": target.suitable_gccs, "minutes": minutes, "groups": groups})
    costs = [_builders.cost_name(package) for package in packages]
    swap = _NO_SWAP if in_twin else _swap_plan.choose(lead.facts, lead.settings.swap, costs, disk_mib)
    _require_fit(job, machine, host, in_twin, disk_mib, swap)
    torch = next((package for package in job.needed if package["name"] == "torch"), None)
    return {
        **environment,
        "name": job.name,
        "boards": list(job.targets),
        "host": host,
        "twin": twin,
        "helpers": helpers,
        "builds": builds,
        "folder": folder,
        "swap": swap,
        "power": power,
        "disk_mib": disk_mib,
        "minutes": _estimate.minutes_to_make(twin, machine) + sum(package["minutes"] for package in packages),
        "minutes_from_ccache": _estimate.minutes_from_ccache(twin, machine, packages, job.earlier),
        "minutes_in_a_twin": (
            _minutes_in_a_twin(job, target, machines[_machines.WORKSTATION]) if placement.is_second_best else None
        ),
        "system": _catalogue.system_name(lead.facts),
        "torch_key": torch["key"] if torch and torch not in job.missing else "",
        "sources": sources,
        "packages": packages,
        "max_jobs_reasons": reasons,
    }
