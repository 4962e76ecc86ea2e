import pytest
from sample_facts import PI4, WORKSTATION, board, only_job, plan, resources

from plugins.module_utils import _facts_machine, _helping
from plugins.module_utils._admission import Admission, Task
from plugins.module_utils._errors import FleetError
from plugins.module_utils._helpers import PREPROCESS_MIB, Helper, Helpers
from plugins.module_utils._peaks import Peaks
from plugins.plugin_utils import _machines, _text
from roles.build.files import admit

PEAKS = {"huge": 4000, "heavy": 1400, "a": 500, "b": 500, "c": 500, "short": 100}
SECONDS = {"huge": 90, "heavy": 60, "a": 10, "b": 9, "c": 8, "short": 0.5}
NO_PODMAN = {**WORKSTATION, "obstacles": {"arm64": "podman is not installed (sudo apt install podman)"}}


def helped(*names, slots=4, budget=1100):
    helper = Helper("@far", Admission(slots, Peaks(PEAKS)), budget, lambda: "Broken pipe")
    helpers = Helpers(Admission(1, Peaks(PEAKS), SECONDS), [helper])
    tasks = {name: Task(name, "c++", may_travel=True) for name in names}
    for task in tasks.values():
        helpers.home.add(task)
    return helpers, helper, tasks


def started(helpers, now=0, budget=8000):
    return {task.name: helper and helper.host for task, helper in helpers.start(budget, now)}


def test_a_helper_gets_only_what_fits_in_its_memory_and_is_worth_sending():
    helpers, _helper, _tasks = helped("huge", "a", "b", "c", "short")
    helpers.home.add(Task("huge", "c++", may_travel=True))
    assert started(helpers) == {"huge": None, "a": "@far", "b": "@far"}


def test_preprocessing_has_a_part_of_the_builders_budget():
    helpers, _helper, tasks = helped("huge")
    started(helpers, budget=1000)
    assert tasks["huge"].granted_mib == 1000 - PREPROCESS_MIB


def test_a_dead_helpers_files_wait_for_the_builder_and_it_rests_ever_longer():
    helpers, helper, tasks = helped("huge", "a", "b", "c")
    started(helpers)
    for name in "ab":
        helpers.bring_back(tasks[name], 5, is_helpers_fault=True)
    assert (started(helpers, 6), helper.problem) == ({}, "it failed in mid-build: Broken pipe")
    assert started(helpers, 35) == {"c": "@far"}
    helpers.bring_back(tasks["c"], 40, is_helpers_fault=True)
    assert helper.rests_until == 100
    helpers.leave(tasks["huge"])
    assert started(helpers, 200) == {"a": None}


def test_an_idle_builder_takes_back_what_takes_twice_its_own_time():
    helpers, _helper, tasks = helped("huge", "a")
    started(helpers)
    assert helpers.overdue(1000) == []
    helpers.note_pace(tasks["huge"], 180)
    helpers.leave(tasks["huge"])
    assert [helpers.overdue(49), helpers.overdue(51)] == [[], [tasks["a"]]]


def test_a_helper_that_has_kept_pace_is_given_longer():
    helpers, _helper, tasks = helped("huge", "a", "b")
    started(helpers)
    for name, now in (("b", 9), ("huge", 90)):
        helpers.note_pace(tasks[name], now)
        helpers.leave(tasks[name])
    assert [helpers.overdue(109), helpers.overdue(111)] == [[], [tasks["a"]]]


@pytest.mark.parametrize("flag", ["-march=native", "-mcpu=native", "-mtune=native", "-flto", "--coverage", "-xcuda"])
def test_a_compile_that_means_this_machine_stays_here(flag):
    assert (bool(admit.STAYS_HERE.match(flag)), admit.STAYS_HERE.match("-march=armv8-a")) == (True, None)


def test_the_users_own_keys_stay_as_they_were(tmp_path):
    keys = tmp_path / "authorized_keys"
    keys.write_bytes(b"# caf\xe9\r\nssh-ed25519 AAAA me")
    keys.chmod(0o600)
    for _again in range(2):
        _helping._edit_keys(keys, "ours\n", "ours\n")
    assert keys.read_bytes() == b"ours\n# caf\xe9\r\nssh-ed25519 AAAA me"
    _helping._edit_keys(keys, "ours\n")
    assert (keys.read_bytes(), keys.stat().st_mode & 0o777) == (b"# caf\xe9\r\nssh-ed25519 AAAA me", 0o600)


def test_each_helpers_slots_follow_from_its_memory_and_the_builder_is_no_helper():
    small = {**PI4, **resources(1800)}
    boards = [board(name, facts, helpers="pis", builder="pi") for name, facts in (("pi", PI4), ("small", small))]
    big = {**NO_PODMAN, "architecture": "arm64", "os": PI4["os"]}
    job, alone = only_job(plan(*boards, big=big)), only_job(plan(board(builder="pi")))
    found = [(helper["name"], helper["ceiling"], helper["twin"]) for helper in job["helpers"]]
    assert found == [("small", 2, None), ("big", 17, None)]
    assert job["minutes"] < alone["minutes"] / 3


@pytest.mark.parametrize(
    ("server", "words"),
    [
        (WORKSTATION, "MiB, in a twin, which compiles with a native cross GCC 14"),
        (NO_PODMAN, "server: not used, since podman is not installed (sudo apt install podman)"),
        ({"problem": "server does not answer"}, "server: not used, since server does not answer"),
        ({**WORKSTATION, **resources(600)}, "server: not used, since it has only"),
    ],
)
def test_the_plan_says_how_a_server_helps_or_why_not(server, words):
    assert words in _text.plan(plan(board(helpers=["server"]), server=server))


@pytest.mark.parametrize("setting", ["helpers", "builder"])
def test_a_host_that_is_not_in_the_inventory_is_refused(setting):
    with pytest.raises(FleetError, match=f"armtorch_{setting} names 'sever'.*Did you mean server"):
        board(**{setting: "sever"})


def test_a_mac_plans_a_twin_on_a_server_and_else_gives_both_times_and_the_remedy(monkeypatch, tmp_path):
    monkeypatch.setattr(_facts_machine.platform, "system", lambda: "Darwin")
    monkeypatch.delattr(_facts_machine.os, "sched_getaffinity")
    # Its speed would else be that of whatever machine runs the test.
    mac = {**_machines.workstation(tmp_path), "cores": 8, "pace_seconds": WORKSTATION["pace_seconds"]}
    assert only_job(plan(board(builder="server"), workstation=mac, server=WORKSTATION))["host"] == "server"
    planned = plan(board(), workstation=mac)
    assert "set armtorch_builder to a Linux server" in _text.plan(planned)
    assert only_job(planned)["minutes_in_a_twin"] < only_job(planned)["minutes"] / 2
