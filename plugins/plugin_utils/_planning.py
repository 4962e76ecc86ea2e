"""A run's planning: all that is read before the planner decides, and stored after it."""

import functools
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..module_utils._errors import FleetError
from ..module_utils._files import Json, load, store
from . import _machines, _placement, _planner, _rollout, _settings
from ._board import Board
from ._planner import Plan
from ._prebuilt import Chooser
from ._resolve import Resolver
from ._servers import Servers
from ._shelf import Shelf
from ._wheelhouse import Wheelhouse, last_known

BUILDING_GOALS = ("plan", "site", "build")
_STOCKING_GOALS = ("site", "build", "install")


def _not_a_board(probe: Json) -> Json | None:
    if "problem" in probe or probe.get("failed"):
        return _planner.refusal(probe.get("problem") or probe["msg"])
    if "foreign" in probe:
        return {"state": "skipped", "detail": f"{probe['foreign']} is not in armtorch_architectures."}
    if "board" not in probe:
        return {"state": "unreachable", "detail": "It did not answer. Check its address, user and key."}
    return None


class Planning:
    def __init__(self, goal: str, wheelhouse: Wheelhouse, cache: Path, servers: Servers | None = None) -> None:
        self._goal, self._wheelhouse, self._cache = goal, wheelhouse, cache
        self._lock, servers = load(wheelhouse.lock_file), servers or Servers()
        self._shelf = Shelf(cache, self._lock, servers)
        self._chooser = Chooser(self._shelf, wheelhouse)
        self._resolver = Resolver(cache, self._lock, servers, self._chooser)

    def _locked(self, name: str) -> Json:
        return dict(self._lock.get("boards", {}).get(name, {}))

    def _board(self, name: str, variables: Mapping[str, Any], facts: Json) -> Board:
        settings = _settings.parse(variables)
        _planner.require_servable(facts)
        return Board(name, facts, settings, self._resolver.resolve(name, settings, facts), self._locked(name))

    def _whole_entries(self, plan: Plan) -> set[str]:
        """Wheels are read in full only before they are used, and by verify."""
        whole = set(filter(self._wheelhouse.has, plan.packages))
        used = {
            key
            for board in plan.boards.values()
            if self._goal == "verify" or board["state"] == "pending" or not whole.issuperset(board.get("keys", []))
            for key in board.get("keys", [])
        }
        return {key for key in whole if key not in used or self._wheelhouse.has_after_reading(key)}

    def _stock_prebuilt(self, plan: Plan, whole: set[str]) -> list[str]:
        """Return the keys of the ready wheels that no board has passed yet."""
        prebuilt = {key: package for key, package in plan.packages.items() if package["is_prebuilt"]}
        for key in prebuilt.keys() - whole:
            try:
                self._chooser.stock(prebuilt[key]["manifest"])
            except FleetError as error:
                plan.refuse({key}, error)
        return [key for key in prebuilt if self._wheelhouse.entry(key).get("status") == "candidate"]

    def plan(
        self,
        hosts: Mapping[str, Mapping[str, Any]],
        probes: Mapping[str, Json],
        machines: Mapping[str, Json] | None = None,
    ) -> Json:
        """If the jobs need hosts that `machines` lacks, the answer is only their names, as `unread`."""
        boards, unserved = [], {}
        for name, variables in hosts.items():
            try:
                if verdict := _not_a_board(probes[name]):
                    unserved[name] = verdict
                elif self._goal == "rollback":
                    unserved[name] = _rollout.as_found(probes[name]["board"], _settings.parse(variables))
                else:
                    boards.append(self._board(name, variables, probes[name]["board"]))
            except FleetError as error:
                unserved[name] = _planner.refusal(error)
        made = Plan(boards)
        whole = self._whole_entries(made)
        damaged = [key for key in made.packages if key not in whole and self._wheelhouse.is_damaged(key)]
        candidates = self._stock_prebuilt(made, whole) if self._goal in _STOCKING_GOALS else []
        jobs = (
            made.jobs(whole.__contains__, functools.cache(self._wheelhouse.recipes))
            if self._goal in BUILDING_GOALS
            else []
        )
        known = dict(machines or {})
        if any(_placement.may_use_the_workstation(job.boards) for job in jobs):
            known[_machines.WORKSTATION] = _machines.workstation(self._cache)
        if unread := sorted({name for job in jobs for name in _placement.servers(job.boards)} - known.keys()):
            return {"unread": unread}
        plan = made.finish(jobs, known)
        plan.update(damaged=damaged, candidates=candidates, unread=[])
        plan["boards"] = {
            name: {**board, "last_known": last_known(self._locked(name))}
            for name, board in {**plan["boards"], **unserved}.items()
        }
        if self._goal in _STOCKING_GOALS:
            refs = {ref: commit for board in plan["boards"].values() for ref, commit in board.get("refs", {}).items()}
            self._wheelhouse.pin(refs=refs, **self._shelf.pins)
        if self._goal in BUILDING_GOALS:
            store(self._wheelhouse.plan_file, plan)
        return plan
