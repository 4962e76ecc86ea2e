import pytest
from sample_facts import PI4, board, disk, only_job, plan, planned, resources

from plugins.module_utils import _facts_health
from plugins.module_utils._facts_host import Host

SMALL = {**PI4, **resources(1900)}


def host_with(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    host = Host()
    host.root = root
    return host


@pytest.mark.parametrize(
    ("facts", "setting", "path", "size"),
    [
        (SMALL, "auto", "/var/lib/armtorch/swapfile", 1024),
        (SMALL, "4G", "/var/lib/armtorch/swapfile", 4096),
        (SMALL, "/dev/sda1", "/dev/sda1", 1024),
        (SMALL, "ZRAM", "zram", 1536),
        ({**SMALL, **disk(6500 + 2000)}, "auto", "zram", 1536),
        ({**SMALL, **disk(type="nfs4")}, "auto", "zram", 1536),
    ],
)
def test_swap_follows_the_need_and_the_disk(facts, setting, path, size):
    swap = only_job(plan(board(facts=facts, builder="board", swap=setting)))["swap"]
    assert (swap["path"], swap["size_mib"]) == (path, size)


@pytest.mark.parametrize(
    ("facts", "swap", "words"),
    [
        (resources(900), False, "needs 964 MiB more memory than pi has to spare. Free memory, allow more swap"),
        (resources(8000, limit_mib=1024), "auto", "Raise the container's limit"),
        (disk(read_only=True), "auto", "/var/lib/armtorch is read-only"),
        (disk(type="overlay", lasts=False), "auto", "is on overlay, which lives in RAM"),
        (disk(runs_programs=False), "auto", "noexec"),
        (disk(type="vfat"), "auto", "armtorch_build_dir"),
    ],
)
def test_what_would_fail_late_is_refused_in_the_plan(facts, swap, words):
    refused = planned(facts={**PI4, **facts}, builder="board", swap=swap)
    assert (refused["state"], words in refused["detail"]) == ("refused", True), refused["detail"]


@pytest.mark.parametrize(("more", "lasts"), [({}, False), ({"run/.containerenv": ""}, True)])
def test_an_overlay_root_is_told_from_a_containers(tmp_path, more, lasts):
    mounts = "/dev/root / ext4 ro 0 0\noverlay / overlay rw 0 0\n/dev/sda1 /my\\040ssd ext4 ro,noexec 0 0\n"
    host = host_with(tmp_path, {"proc/self/mounts": mounts, **more})
    root, ssd = (_facts_health.filesystem(host, tmp_path.parents[-1] / name) for name in ("var/lib/x", "my ssd/x"))
    assert root == {"type": "overlay", "read_only": False, "runs_programs": True, "lasts": lasts}
    assert ssd == {"type": "ext4", "read_only": True, "runs_programs": False, "lasts": True}


@pytest.mark.parametrize(
    ("files", "troubles"),
    [
        ({"sys/devices/platform/soc/soc:firmware/get_throttled": "50005\n"}, ["under-voltage"]),
        ({"sys/devices/platform/soc/soc:firmware/get_throttled": "60002\n"}, ["thermal throttling"]),
        ({"sys/class/hwmon/hwmon1/in0_lcrit_alarm": "1\n"}, ["under-voltage"]),
        ({f"sys/class/thermal/cooling_device0/{k}": v for k, v in (("type", "pwm-fan"), ("cur_state", "3"))}, []),
        (
            {f"sys/class/thermal/cooling_device0/{k}": v for k, v in (("type", "cpufreq-cpu0"), ("cur_state", "2"))},
            ["thermal throttling"],
        ),
    ],
)
def test_under_voltage_and_heat_are_seen(tmp_path, files, troubles):
    assert _facts_health.troubles(host_with(tmp_path, files)) == troubles


def test_the_plan_reports_them():
    assert "stronger power supply" in planned(facts={**PI4, "troubles": ["under-voltage"]})["detail"]
