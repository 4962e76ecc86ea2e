"""Where a job builds."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..module_utils._errors import FleetError
from ..module_utils._files import Json
from . import _machines, _pythons
from ._board import Board
from ._machines import WORKSTATION
from ._recipes import SYSTEM_PACKAGES


@dataclass(frozen=True)
class Placement:
    # The host of its twin, or None if its lead builds.
    twin_host: str | None
    # The boards that may lead it, in order.
    leads: list[Board]
    why: str
    # A twin on the workstation was the first choice.
    is_second_best: bool = False


def _twin_obstacle(board: Board, machine: Json) -> str | None:
    python, archives = board.python, board.settings.python_archives
    if not _pythons.is_systems(python) and not _pythons.can_supply(python["version"], board.facts, archives):
        return f"a twin would need Python {python['version']} from armtorch_python_archives"
    if board.own_torch and board.own_torch["location"] != SYSTEM_PACKAGES:
        return f"a twin holds only the system's files, and the torch in {board.own_torch['location']} is not one"
    return machine_obstacle(board, machine)


def machine_obstacle(board: Board, machine: Json) -> str | None:
    obstacle: str | None = machine.get("problem") or machine["obstacles"][board.facts["architecture"]]
    return obstacle


def _strongest_first(boards: list[Board], folder_name: str) -> list[Board]:
    def rank(board: Board) -> tuple[bool, int, int, str]:
        memory = board.facts["memory"]
        # A board that already has the job comes first, so that a later run attaches to it.
        has_job = folder_name in board.facts["jobs"]
        return not has_job, -(memory["limit_mib"] or memory["total_mib"]), -board.facts["cores"], board.name

    return sorted(boards, key=rank)


def helpers(boards: list[Board]) -> list[str]:
    return list(dict.fromkeys(name for board in boards for name in board.settings.helpers))


def servers(boards: list[Board]) -> set[str]:
    """The hosts that the boards name, other than themselves."""
    named = {*helpers(boards), *({board.settings.builder for board in boards} - set(_machines.WAYS))}
    return named - {board.name for board in boards}


def may_use_the_workstation(boards: list[Board]) -> bool:
    return WORKSTATION in servers(boards) or any(board.settings.builder in ("auto", "workstation") for board in boards)


def place(boards: list[Board], folder_name: str, machines: Mapping[str, Json]) -> Placement:
    leads = _strongest_first(boards, folder_name)
    asked = {board.settings.builder for board in boards} - {"auto"}
    if len(asked) > 1:
        raise FleetError(f"Boards that share a build ask for the builders {', '.join(sorted(asked))}. Choose one.")
    builder = asked.pop() if asked else "auto"
    why, named = f"armtorch_builder is {builder}", [board for board in boards if board.name == builder]
    if builder == "board" or named:
        return Placement(None, named or leads, why)
    host = WORKSTATION if builder in _machines.WAYS else builder
    obstacle = _twin_obstacle(leads[0], machines[host])
    if obstacle and builder != "auto":
        may_be_of_class = builder != "workstation" and machines[host].get("os") == leads[0].facts["os"]
        hint = " A board of the class builds without a twin, but must be within --limit." if may_be_of_class else ""
        raise FleetError(f"{why}, but {obstacle}. Mend that, or use armtorch_builder: board.{hint}")
    if obstacle:
        return Placement(None, leads, f"a twin cannot run: {obstacle}", is_second_best=True)
    return Placement(host, leads, "the workstation can run a twin" if builder == "auto" else why)
