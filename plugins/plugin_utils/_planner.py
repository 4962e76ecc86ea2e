"""The plan: facts, settings, catalogue and lock in; classes, jobs and refusals out. It touches nothing."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping

from ..module_utils._errors import FleetError
from ..module_utils._files import Json, digest_of
from . import _downloads, _drift, _jobs, _placement, _preflight, _recipes, _releases, _text
from ._board import Board
from ._jobs import Job
from ._placement import Placement
from ._platform import Platform
from ._pythons import SUPPLIED_ROOT
from ._target import Target

_SPARE_LEADS = 3


def refusal(error: object) -> Json:
    return {"state": "refused", "detail": str(error)}


def require_servable(facts: Json) -> None:
    if not facts["packages_digest"]:
        raise FleetError(f"{facts['os']['name']} has no apt. Use a system of the Debian family.")
    if facts["kernel_machine"].startswith(("armv5", "armv6")):
        raise FleetError(f"PyTorch needs ARMv7 or later, and this CPU is {facts['kernel_machine']}. Use another board.")


def _system(board: Board) -> str:
    facts = board.facts
    cuda = [f"CUDA {kit['version']}" for kit in facts["cuda"]["toolkits"][:1]]
    return ", ".join([f"{facts['os']['name']} {facts['architecture']}", f"Python {board.python['version']}", *cuda])


def _board_plan(target: Target, packages: list[Json]) -> Json:
    board, release = target.board, target.release
    installed = board.facts["installed"]
    has = {name: installed[name]["version"] for name in board.settings.packages if name in installed}
    versions = {package["name"]: package["version"] for package in packages}
    is_current = _drift.is_current(board.facts, packages, board.settings.rollout.pip)
    is_borrowed = "borrowed" in release and "torch" not in board.resolved.prebuilt
    notes = [f"{release['version']} builds by the rules of {release['borrowed']}."] if is_borrowed else []
    notes += board.resolved.passed_over
    notes += [_text.TROUBLES[trouble] for trouble in board.facts["troubles"]]
    if not is_current:
        prefix, filesystem = board.facts["environment"]["path"], board.facts["disk"]["prefix_filesystem"]
        _preflight.require_filesystem(filesystem, prefix, "armtorch_prefix")
    notes += [f"Python {supply['version']} is supplied, under {SUPPLIED_ROOT}." for supply in board.supplies]
    return {
        "state": "current" if is_current else "pending",
        "detail": " ".join(notes),
        "class": _recipes.key_of([package["key"] for package in packages]),
        "system": _system(board),
        "model": board.facts.get("model", ""),
        "job": packages[0]["key"],
        "release": release["version"],
        "versions": versions,
        "has": has,
        "drift": _drift.found(board.facts),
        "batch": board.settings.rollout.batch,
        "keys": [package["key"] for package in packages],
        "sources": {package["name"]: package["manifest"]["recipe"]["source"] for package in packages},
        "refs": {package["ref"]: package["manifest"]["recipe"]["source"] for package in packages if package["ref"]},
        "prebuilt": {name: wheel["origin"] for name, wheel in board.resolved.prebuilt.items()},
        "prebuilt_keys": [package["key"] for package in packages if package["is_prebuilt"]],
        "passed_over": list(board.resolved.passed_over),
        "platform": vars(Platform.of(board.facts, board.python)),
        "features": sorted(name for name, is_on in target.features.items() if is_on),
        "python": board.python["executable"],
        "supplies": board.supplies,
        "prefix": board.facts["environment"]["path"],
        "environment_kind": board.facts["environment"]["kind"],
    }


def _job_plan(job: Job, placement: Placement, machines: Mapping[str, Json], sharers: Mapping[str, int]) -> Json:
    """The job as each of its possible leads would run it. The next takes over if one drops out."""
    assignments, problems = [], []
    for lead in placement.leads:
        try:
            assignments.append({"lead": lead.name, **_jobs.assignment(job, lead, placement, machines, sharers)})
        except FleetError as error:
            problems.append(error)
        if len(assignments) == _SPARE_LEADS + 1:
            break
    if not assignments:
        raise problems[0]
    return {"boards": [board.name for board in job.boards], "why": placement.why, "assignments": assignments}


class Plan:
    """Made in steps, since what the wheelhouse holds and what the workstation can do is asked only where it matters."""

    def __init__(self, boards: Iterable[Board]) -> None:
        self.boards: dict[str, Json] = {}
        self.packages: dict[str, Json] = {}
        self._targets: dict[str, Target] = {}
        self._downloads: list[Json] = []
        for board in boards:
            try:
                self._add(board)
            except FleetError as error:
                self.boards[board.name] = refusal(error)

    def _add(self, board: Board) -> None:
        require_servable(board.facts)
        target = _releases.choose(board)
        packages = _recipes.recipes(target)
        self.boards[board.name] = _board_plan(target, packages)
        self._targets[board.name] = target
        self.packages.update({package["key"]: package for package in packages})
        self._downloads += _downloads.for_board(board, packages)

    def refuse(self, keys: set[str], error: FleetError) -> None:
        """Refuse every board that needs one of these."""
        needing = [name for name, board in self.boards.items() if not keys.isdisjoint(board.get("keys", []))]
        self.boards.update({name: refusal(error) for name in needing})

    def jobs(self, is_stocked: Callable[[str], bool], earlier: Callable[[], list[Json]]) -> list[Job]:
        """Classes that differ only after torch share one job, so that torch is built once."""
        members: dict[str, dict[str, Target]] = defaultdict(dict)
        for name, board in self.boards.items():
            if "job" in board:
                members[board["job"]][name] = self._targets[name]
        jobs = []
        for job, targets in members.items():
            keys = dict.fromkeys(key for name in targets for key in self.boards[name]["keys"])
            needed = [self.packages[key] for key in keys]
            if missing := [one for one in needed if not one["is_prebuilt"] and not is_stocked(one["key"])]:
                # A board that takes only ready wheels has no compiler and no CUDA in its plan.
                builders = {name: target for name, target in targets.items() if not target.board.builds_nothing}
                jobs.append(Job(job, builders, needed, missing, earlier()))
        return jobs

    def finish(self, jobs: list[Job], machines: Mapping[str, Json]) -> Json:
        placed = []
        for job in jobs:
            try:
                placed.append((job, _placement.place(job.boards, job.folder_name, machines)))
            except FleetError as error:
                self.refuse(job.missing_keys, error)
        used = ({one.twin_host or one.leads[0].name, *_placement.helpers(job.boards)} for job, one in placed)
        sharers = Counter(host for hosts in used for host in hosts)
        planned = {}
        for job, placement in placed:
            try:
                planned[job.name] = _job_plan(job, placement, machines, sharers)
            except FleetError as error:
                self.refuse(job.missing_keys, error)
        of_jobs = (download for job in planned.values() for download in _downloads.for_job(job["assignments"][0]))
        downloads = {digest_of(download): download for download in (*self._downloads, *of_jobs)}
        return {"boards": self.boards, "jobs": planned, "downloads": list(downloads.values())}
