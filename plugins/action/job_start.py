"""Starts a detached job for the packages that the wheelhouse lacks."""

from pathlib import Path

from ..module_utils._entry import PREFIX_OPTION
from ..module_utils._errors import FleetError
from ..module_utils._files import Json
from ..plugin_utils import _catalogue, _max_jobs
from ..plugin_utils._job_action import JobAction

_FILES = _catalogue.COLLECTION / "roles/build/files"
_PROGRAMS = {"admit": "admit.py", "group": "group.py", "sitecustomize.py": "sitecustomize.py"}


class ActionModule(JobAction):
    options = {
        **JobAction.options,
        "python": {"type": "str", "required": True},
        "torch_key": {"type": "str"},
        "boards": {"type": "list", "elements": "str", "default": []},
        "prefix": PREFIX_OPTION,
        "helpers": {"type": "list", "elements": "dict", "default": []},
    }

    def _send_torch(self, key: str) -> str:
        entry = self.stock.entry(key)
        if not entry:
            raise FleetError(f"The wheelhouse has no whole entry {key} to build against. Build torch too.")
        return self.send(Path(entry["path"]))[0]

    def act_on_job(
        self, python: str, torch_key: str | None, boards: list[str], prefix: list[str], helpers: list[Json]
    ) -> Json:
        needs_start = self.needs_start()
        if self.check_mode or not needs_start:
            return {"changed": needs_start}
        missing = self.missing()
        if undecided := [package for package in missing if not (package["max_jobs"] and package["budget_mib"])]:
            resources = self.call("board_facts", resources_only=True)["resources"]
            for package in undecided:
                chosen = {"max_jobs": _max_jobs.choose(resources, package["name"])[0], **_max_jobs.limits(resources)}
                package.update({name: value for name, value in chosen.items() if not package[name]})
        stocked = (package["key"] for package in self.packages if package["name"] == "torch" and package not in missing)
        torch_key = torch_key or next(stocked, None)
        names = {name for package in missing for name in package["env"] if not name.startswith("CMAKE_")}
        unknown = sorted(names - _catalogue.variables())
        costs = {source: cost for source, *cost in _catalogue.compile_costs()}
        build = {"python": python, "prefix": prefix, "packages": missing, "boards": boards, "costs": costs}
        return self.call(
            "job",
            folder=self.folder,
            state="started",
            build={**build, "unknown_variables": unknown, "helpers": helpers},
            programs={name: (_FILES / file).read_text() for name, file in _PROGRAMS.items()},
            torch_wheel=self._send_torch(torch_key) if torch_key else None,
        )
