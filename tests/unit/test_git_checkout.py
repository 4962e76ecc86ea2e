"""The git_checkout action, the source role and the fetch playbook, as a user runs them."""

import base64
import json
import os
import shutil
import zipfile

import pytest
from git_hosts import TORCH, publish
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from sample_facts import board, only_job, plan

from benchmarks import playbooks
from benchmarks.forge import LOGIN, Fault
from plugins.module_utils._files import store
from plugins.plugin_utils._platform import Platform
from plugins.plugin_utils._python_packages import Pool
from plugins.plugin_utils._routes import Routes

ESCAPED_LOGIN = "me:s3cret%2Ft0ken"
SECRETS = [b"t0ken", base64.b64encode(":".join(LOGIN).encode())]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    (tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "home"))


def checkout(**arguments):
    return {"armtorch.fleet.git_checkout": arguments}


def source_role(**variables):
    return {"ansible.builtin.import_role": {"name": "armtorch.fleet.source"}, "vars": variables}


def expect(task, condition):
    return [{**task, "register": "result"}, {"ansible.builtin.assert": {"that": condition}}]


def times(tree):
    return {path: (path.stat().st_mtime_ns, path.stat().st_ino) for path in tree.rglob("*")}


def test_a_tree_is_sent_once_keeps_its_timestamps_and_gives_way_to_another_commit(tmp_path, forge):
    commit = publish(forge, tmp_path, TORCH, ("lib", "../lib", publish(forge, tmp_path, "github.com/pytorch/lib")))
    tree = tmp_path / "tree"
    task = checkout(repo=TORCH, version="v1", dest=str(tree), cache="kept")
    only_checked = {**checkout(repo=TORCH, version="v1", dest=str(tmp_path / "checked")), "check_mode": True}
    tasks = [*expect(only_checked, "result.changed"), *expect(task, f"result.changed and result.commit == '{commit}'")]
    playbooks.run(tmp_path, playbooks.write(tmp_path, *tasks))
    assert not (tmp_path / "checked").exists()
    assert (tree / "lib/name.txt").read_text() == "github.com/pytorch/lib"
    assert not list(tree.rglob(".git"))

    (tree / "built.o").touch()
    before = times(tree)
    # With neither the stream nor a server, the tree cannot have been sent again.
    shutil.rmtree(tmp_path / "kept/sources")
    forge.requests.clear()
    playbooks.run(tmp_path, playbooks.write(tmp_path, *expect(task, "not result.changed")))
    assert (times(tree), forge.requests) == (before, [])

    foreign = checkout(repo=TORCH, version="v1", dest=str(tmp_path / "served"))
    playbook = playbooks.write(tmp_path, checkout(repo=TORCH, version="main", dest=str(tree), cache="kept"), foreign)
    assert "holds files that armtorch did not put there" in playbooks.run(tmp_path, playbook, status=2)
    assert (tree / "later.txt").exists()
    assert not (tree / "built.o").exists()


def test_a_token_is_in_no_output_file_or_command_line_and_gits_settings_are_unchanged(tmp_path, forge, monkeypatch):
    publish(forge, tmp_path, "own/top", ("lib", f"{forge.url}/own/lib", publish(forge, tmp_path, "own/lib")))
    forge.fault = lambda _request: Fault.LOGIN
    with (tmp_path / "gitconfig").open("a") as config:
        config.write("[credential]\nhelper = store\n")
    settings = (tmp_path / "gitconfig").read_bytes()
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/git").write_text(f'#!/bin/sh\necho "$@" >> {tmp_path}/commands\nexec {shutil.which("git")} "$@"\n')
    (tmp_path / "bin/git").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}/bin:{os.environ['PATH']}")

    # As from a vault: the token is in no file to begin with, and reaches the settings through templates.
    private = forge.url.replace("://", "://{{ lookup('env', 'LOGIN') }}@")
    playbook = playbooks.write(
        tmp_path,
        source_role(source_dest=f"{tmp_path}/by-role", source_from={"git": f"{private}/own/top", "ref": "v1"}),
        checkout(repo="https://github.com/some/lib", version="main", dest=f"{tmp_path}/by-map"),
        checkout(repo=f"{private}/own/absent", version="a" * 40, dest=f"{tmp_path}/absent"),
        vars={"armtorch_url_map": {"https://github.com/some": f"{private}/own"}},
    )
    variables = {"LOGIN": ESCAPED_LOGIN, "ANSIBLE_LOG_PATH": "log", "ANSIBLE_KEEP_REMOTE_FILES": "1"}
    output = playbooks.run(tmp_path, playbook, "-vvvv", status=2, variables=variables)

    assert (tmp_path / "by-role/lib/name.txt").read_text() == (tmp_path / "by-map/name.txt").read_text() == "own/lib"
    assert f"Cannot fetch {forge.url}/own/absent" in output
    assert f"{forge.url}/own/top" in (tmp_path / "commands").read_text()
    written = {file: file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()}
    for name, content in {"output": output.encode(), **written}.items():
        assert not [secret for secret in SECRETS if secret in content], name
    assert (tmp_path / "gitconfig").read_bytes() == settings
    assert not list((tmp_path / "home").glob(".git*"))


def index_of(folder, requirements):
    """A package index on disk, with an empty wheel for each requirement."""
    for name in {canonicalize_name(requirement.name) for requirement in requirements}:
        limits = [limit for r in requirements if canonicalize_name(r.name) == name for limit in r.specifier]
        versions = ["99", *(limit.version.removesuffix(".*") for limit in limits), "0.1"]
        version = next(version for version in versions if all(version in limit for limit in limits))
        (folder / name).mkdir(parents=True)
        stem = f"{name.replace('-', '_')}-{version}"
        with zipfile.ZipFile(folder / name / f"{stem}-py3-none-any.whl", "w") as wheel:
            wheel.writestr(f"{stem}.dist-info/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
            wheel.writestr(f"{stem}.dist-info/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any\n")
        (folder / name / "index.html").write_text(f'<a href="{stem}-py3-none-any.whl">wheel</a>')


def test_a_cache_that_is_filled_from_a_plan_and_carried_elsewhere_needs_no_network(tmp_path, forge, monkeypatch):
    inner = [(f"third_party/{n}", f"../{n}", publish(forge, tmp_path, f"own/{n}")) for n in ("fmt", "cutlass")]
    publish(forge, tmp_path, "own/torch", *inner, version="2.6.0")
    planned = plan(board(packages="torch", source={"torch": {"git": f"{forge.url}/own/torch", "ref": "v1"}}))
    store(tmp_path / "plan.json", planned)
    wanted = [download for download in planned["downloads"] if "wheels" in download]
    index_of(tmp_path / "index", [Requirement(line) for download in wanted for line in download["wheels"]])
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    settings = {"plan": "plan.json", "armtorch_pip_index": (tmp_path / "index").as_uri()}
    assert "The cache is filled" in playbooks.run(tmp_path, "armtorch.fleet.fetch", "-e", json.dumps(settings))

    site = tmp_path / "site"
    site.mkdir()
    (tmp_path / "cache").rename(site / "cache")
    for gone in ("index", "served"):
        shutil.rmtree(tmp_path / gone)
    forge.requests.clear()
    (source,) = only_job(planned)["sources"]
    role = source_role(source_dest=f"{site}/tree", source_from=source["from"], source_skip=source["skip"])
    playbooks.run(site, playbooks.write(site, role))
    assert (site / "tree/third_party/fmt/name.txt").read_text() == "own/fmt"
    assert not (site / "tree/third_party/cutlass/name.txt").exists()
    assert forge.requests == []
    for download in wanted:
        assert Pool(site / "cache/armtorch", Platform(**download["platform"]), Routes()).wheels(download["wheels"])


def test_fetch_wants_a_plan(tmp_path):
    assert "Give the plan.json of a wheelhouse" in playbooks.run(tmp_path, "armtorch.fleet.fetch", status=2)
