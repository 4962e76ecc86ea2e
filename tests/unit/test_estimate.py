import pytest
from sample_facts import PI4, WORKSTATION, board, only_job, plan, resources

from plugins.plugin_utils import _machines, _text

TWO_CORES = {**WORKSTATION, **resources(16000, cores=2)}


def test_the_estimate_allows_for_a_builder_that_the_largest_compile_does_not_fit():
    two_cores = ({**PI4, **resources(mib, cores=2)} for mib in (2300, 3000))
    crowded, roomy = (only_job(plan(board(facts=facts, builder="board")))["minutes"] for facts in two_cores)
    assert crowded > 1.5 * roomy


def test_the_estimate_follows_the_pace_of_the_builders_cores():
    quick, slow = (only_job(plan(board(), workstation={**TWO_CORES, "pace_seconds": s})) for s in (4e-4, 12e-4))
    assert slow["minutes"] == pytest.approx(3 * quick["minutes"], rel=0.06)


def test_a_quicker_helper_saves_more():
    servers = ({**TWO_CORES, "pace_seconds": seconds} for seconds in (1e-4, 6e-4))
    quick, slow = (only_job(plan(board(helpers="server"), workstation=TWO_CORES, server=one)) for one in servers)
    assert quick["minutes"] < 0.7 * slow["minutes"]


def test_the_workstations_own_pace_reaches_the_estimate(tmp_path):
    pace = _machines.workstation(tmp_path)["pace_seconds"]
    own, slower = (only_job(plan(board(), workstation={**TWO_CORES, "pace_seconds": n * pace})) for n in (1, 2))
    assert 0 < own["minutes"] < slower["minutes"]


def test_a_twin_that_is_there_costs_no_time():
    cold = only_job(plan(board()))
    made = {**WORKSTATION, "twins": [f"{cold['twin']['builds']}/{cold['twin']['image']}"]}
    assert only_job(plan(board(), workstation=made))["minutes"] < cold["minutes"]


def after(*changes):
    """The plan where the wheelhouse has the same wheels, but for each of these changes."""
    recipes = [package["manifest"]["recipe"] for package in only_job(plan(board()))["packages"]]
    earlier = [{**recipe, **change} for recipe in recipes for change in changes]
    return plan(board(), workstation=TWO_CORES, earlier=earlier)


def test_the_time_with_ccache_follows_the_most_alike_earlier_wheel():
    patched, for_python = (only_job(after({"python": "cp39"}, *more)) for more in ([{"patches": ["x"]}], []))
    assert patched["minutes_from_ccache"] < for_python["minutes_from_ccache"] < for_python["minutes"] / 2
    assert "if ccache has its objects, about" in _text.plan(after({"patches": ["x"]}))


@pytest.mark.parametrize("changes", [[], [{"compiler": "gcc 7"}], [{"version": "1.13.1", "python": "cp39"}]])
def test_without_a_like_wheel_the_plan_promises_nothing_of_ccache(changes):
    assert "ccache" not in _text.plan(after(*changes))
