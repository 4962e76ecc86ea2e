"""Swap that the collection added, and only such swap."""

from __future__ import annotations

from pathlib import Path

from . import _facts_resources, _ledger, _units
from ._errors import FleetError
from ._files import Json, digest_of
from ._shell import Shell
from ._swap_areas import SwapFile, SwapPartition, Zram, area_at


def _unit(area: SwapFile) -> str:
    return f"swap-{digest_of(area.name)[:8]}"


def _remove(area: SwapFile) -> None:
    if active := area.active():
        if active["used_mib"] > _facts_resources.memory(Path("/"))["available_mib"]:
            raise FleetError(
                f"{area.name} holds {active['used_mib']} MiB that do not fit in RAM, so it stays. "
                "Free memory and run again."
            )
        Shell().run("swapoff", active["path"])
    _units.remove(_unit(area))
    area.discard(active["path"] if active else None)
    for kind in ("swaps", "lent_swaps"):
        _ledger.forget(kind, Path(area.name))


def _add(area: SwapFile, size_mib: int, lasts: str) -> None:
    if _ledger.lists("swaps", area.name):
        # Starting afresh also repairs a set-up that was cut short.
        _remove(area)
    for kind in ("lent_swaps", "swaps") if lasts == "build" else ("swaps",):
        _ledger.record(kind, area.name)
    try:
        area.make(size_mib)
        Shell().run("sh", "-c", area.turning_on(size_mib))
    except FileExistsError:
        _ledger.forget("swaps", Path(area.name))
        raise
    except (FleetError, OSError):
        _remove(area)
        raise


def _make_last(area: SwapFile, size_mib: int, lasts: str) -> bool:
    if lasts != "build":
        _ledger.forget("lent_swaps", Path(area.name))
    if lasts == "boot" or not _units.is_available():
        return _units.remove(_unit(area))
    mount = {} if isinstance(area, (SwapPartition, Zram)) else {"RequiresMountsFor": _units.words([area.name])}
    command = _units.words(["/bin/sh", "-c", area.turning_on(size_mib)])
    return _units.add(
        _unit(area), {"Description": "Swap for PyTorch", **mount}, {"Type": "oneshot", "ExecStart": command}
    )


def ensure(path: str, size_mib: int, state: str, lasts: str, check_mode: bool) -> Json:
    area = area_at(path)
    is_ours = _ledger.lists("swaps", area.name)
    if state == "absent":
        if is_ours and not check_mode:
            _remove(area)
        return {"changed": is_ours}
    area.require_usable()
    if lasts == "always" and not _units.is_available():
        raise FleetError(
            "Swap that lasts across boots needs systemd, which this host does not run. Leave swap_lasts out."
        )
    # A build uses the user's own swap as it is.
    if area.active() and (not is_ours or (lasts == "build" and not _ledger.lists("lent_swaps", area.name))):
        return {"changed": False}
    is_on = bool(area.active()) and area.has_size(size_mib)
    if check_mode:
        needs_unit = lasts != "boot" and _units.is_available()
        return {"changed": not is_on or needs_unit != _ledger.lists("units", _unit(area))}
    if not is_on:
        _add(area, size_mib, lasts)
    return {"changed": _make_last(area, size_mib, lasts) or not is_on}
