"""What users read: the plan, a job's live line, and the closing table."""

import re
import shlex
import textwrap
from collections.abc import Sequence
from datetime import datetime
from pathlib import PurePath

from ..module_utils._files import Json
from . import _host_names, _report
from ._catalogue import PACKAGES
from ._machines import WORKSTATION

TROUBLES = {
    "under-voltage": "It reports under-voltage, which slows it and can corrupt files: use a stronger power supply.",
    "thermal throttling": "It is throttled by heat: give it a fan or a heat sink.",
}
_WIDTH, _NAMES_WIDTH = 110, 32
_CONTROL = re.compile(r"\x1b\[[0-9;?]*[a-zA-Z]|[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Text from boards and compilers must not drive the terminal."""
    return _CONTROL.sub("", text)


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    minutes = round(seconds / 60)
    return f"{minutes} min" if minutes < 120 else f"{minutes // 60} h {minutes % 60:02} min"


def _table(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip() for row in rows]


def words(state: str) -> str:
    return state.replace("_", " ")


def moment(stamp: str) -> str:
    return f"{datetime.fromisoformat(stamp):%Y-%m-%d %H:%M} UTC"


def versions(packages: dict[str, str]) -> str:
    return ", ".join(f"{name} {packages[name]}" for name in PACKAGES if name in packages)


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def activation(board: Json) -> str:
    is_conda, prefix = board["environment_kind"] == "conda", board["prefix"]
    return shlex.join(["conda", "activate", prefix] if is_conda else ["source", f"{prefix}/bin/activate"])


def _board_table(boards: dict[str, Json]) -> list[str]:
    """Boards that are alike share a row."""
    held = {package for board in boards.values() for package in _report.has(board)}
    packages = [package for package in PACKAGES if package in held]

    def cells(board: Json) -> tuple[str, ...]:
        own = (_report.has(board).get(package, "-") for package in packages)
        return words(board["state"]), _report.identity(board)["class"] or "-", *own

    groups = _report.grouped(boards, cells).items()
    rows = [[str(len(names)), *row, _host_names.brief(names, _NAMES_WIDTH)] for row, names in groups]
    return _table([["#", "STATE", "CLASS", *(package.upper() for package in packages), "BOARDS"], *rows])


def _heading(text: str) -> str:
    return "\n" + textwrap.fill(text, _WIDTH, break_long_words=False, break_on_hyphens=False)


def _note(names: list[str], boards: dict[str, Json]) -> list[str]:
    first = boards[names[0]]
    differ = any(boards[name]["detail"] != first["detail"] for name in names)
    heading = f"{_host_names.folded(names)} ({words(first['state'])}{f'; as on {names[0]}' if differ else ''}):"
    drift = (f"Drift: {item['detail']}" for item in first.get("drift", []))
    return [_heading(heading), textwrap.indent("\n".join(filter(None, [*drift, _report.besides_drift(first)])), "  ")]


def _boards(boards: dict[str, Json]) -> list[str]:
    lines = _board_table(boards)
    if any("versions" not in board and board.get("last_known") for board in boards.values()):
        lines.append("A board that could not be read or planned shows its last known class and versions.")
    return [*lines, *(line for names in _report.notes(boards) for line in _note(names, boards))]


def _patch_names(sources: list[Json]) -> list[str]:
    patches = (patch for source in sources for patch in source["patches"])
    return [patch["name"] if isinstance(patch, dict) else PurePath(patch).name for patch in patches]


def _help(helper: Json) -> str:
    if "problem" in helper:
        return f"not used, since {helper['problem']}"
    how = f"in a twin, which compiles {helper['twin']['compiles']}" if helper["twin"] else "with its own compiler"
    return f"up to {counted(helper['ceiling'], 'compile')} in {helper['budget_mib']} MiB, {how}"


def helped(name: str, noted: Json) -> str:
    problem = f"; {noted['problem']}" if noted["problem"] else ""
    return f"Helper {name}: {counted(noted['compiles'], 'compile')}{problem}"


def _times(assignment: Json) -> str:
    cases = {"minutes": "", "minutes_in_a_twin": "in a twin, ", "minutes_from_ccache": "if ccache has its objects, "}
    return "; ".join(f"{case}about {duration(assignment[key] * 60)}" for key, case in cases.items() if assignment[key])


def _job(job: Json, boards: dict[str, Json]) -> list[str]:
    first = job["assignments"][0]
    recipe = first["packages"][0]["manifest"]["recipe"]
    cuda = f", CUDA {recipe['cuda']} for {recipe['gpu']}" if recipe["cuda"] else ""
    twin = first["twin"]
    server = "" if first["host"] == WORKSTATION else f" on {first['host']}"
    where = f"in a twin of {first['lead']}{server}, which compiles {twin['compiles']}" if twin else server.strip()
    path, size = first["swap"]["path"], first["swap"]["size_mib"]
    swap = "none added" if not size else path if path.startswith("/dev/") else f"{size} MiB in {path}"
    return [
        f"\nBuild {first['name']} for {_host_names.brief(job['boards'], _NAMES_WIDTH)}",
        f"  builder   {where} ({job['why']})",
        *(f"  helper    {helper['name']}: {_help(helper)}" for helper in first["helpers"]),
        f"  with      {recipe['compiler']}, Python {first['platform']['python']['version']}{cuda}",
        f"  features  {', '.join(boards[first['lead']].get('features', [])) or 'none'}",
        f"  patches   {', '.join(_patch_names(first['sources'])) or 'none'}",
        *([f"  power     {first['power']['name']}, while it builds"] if first["power"] else []),
        *(f"  MAX_JOBS  {package}: {reason}" for package, reason in first["max_jobs_reasons"].items()),
        f"  swap      {swap}",
        f"  disk      {first['disk_mib']} MiB under {first['builds']}",
        f"  time      {_times(first)}",
    ]


def plan(planned: Json) -> str:
    jobs = [line for job in planned["jobs"].values() for line in _job(job, planned["boards"])]
    return "\n".join([*_boards(planned["boards"]), *(jobs or ["\nNothing to build."])])


def progress(name: str, status: Json, seconds_left: float | None) -> str:
    memory = status["memory"]
    whole = memory["limit_mib"] or memory["total_mib"]
    parts = [f"{status.get('package', 'job')} {status.get('stage', 'starting')}"]
    if status.get("total"):
        parts.append(f"{status['done']}/{status['total']} files")
    if status.get("compiling"):
        parts.append(f"{status['compiling']} running")
    parts += status.get("troubles", [])
    parts.append(f"memory {whole - memory['available_mib']}/{whole} MiB")
    if seconds_left:
        parts.append(f"about {duration(seconds_left)} left")
    return f"[{name}] {', '.join(parts)}"


def _built(build: Json) -> list[str]:
    effort = build["effort"]
    stages = ", ".join(f"{stage} {duration(seconds)}" for stage, seconds in build["stages"])
    return [
        f"Built {build['name']} {build['version']}:",
        f"  {stages}; {effort['peak_mib']} MiB at most, {effort['retries']} retries",
        *(f"  Its builder: {TROUBLES[trouble]}" for trouble in effort["troubles"]),
        *(f"  {helped(name, noted)}" for name, noted in effort.get("helpers", {}).items()),
    ]


def report(document: Json, page: PurePath) -> str:
    boards = document["boards"]
    lines = _boards(boards)
    if built := [line for build in document["builds"].values() if build["is_new"] for line in _built(build)]:
        lines += ["", *built]
    served = {name: board for name, board in boards.items() if board["state"] in _report.SERVED}
    for command, names in _report.grouped(served, activation).items():
        lines.append(f"\nActivate it on {_host_names.brief(names, _NAMES_WIDTH)} with:\n  {command}")
    counts = ", ".join(f"{number} {words(state)}" for state, number in document["counts"].items())
    return "\n".join([*lines, f"\n{counted(len(boards), 'board')}: {counts}.", f"The report is {page}"])


def jobs(by_host: dict[str, list[Json]]) -> str:
    rows = [["HOST", "JOB", "FOR", "STATE", "AT"]]
    for host, listed in sorted(by_host.items()):
        for job in listed:
            files = f", {job['done']}/{job['total']} files" if job.get("total") else ""
            at = f"{job['package']} {job['stage']}{files}" if "stage" in job else "-"
            rows.append([host, job["name"], ",".join(job["boards"]) or "-", job["state"], at])
    return "\n".join(_table(rows)) if rows[1:] else "There are no jobs."
