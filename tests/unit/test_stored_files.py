import multiprocessing
import os
import subprocess

import pytest

from plugins.module_utils import _files
from plugins.module_utils._errors import FleetError
from plugins.plugin_utils import _turn
from plugins.plugin_utils._wheelhouse import Wheelhouse, write_manifest


@pytest.mark.parametrize(("text", "words"), [('{"format": 2}', "Upgrade"), ('{"form', "damaged"), ("[]", "damaged")])
def test_a_file_that_cannot_be_read_is_refused_and_kept(tmp_path, text, words):
    (tmp_path / "lock.json").write_text(text)
    with pytest.raises(FleetError, match=words):
        Wheelhouse(tmp_path).pin(refs={"a": "b"})
    assert (tmp_path / "lock.json").read_text() == text


def test_listing_recipes_passes_over_entries_that_cannot_be_read(tmp_path):
    for key, text in {"whole": "", "damaged": '{"form', "later": '{"format": 2}'}.items():
        (tmp_path / key).mkdir()
        (tmp_path / key / "manifest.json").write_text(text)
    write_manifest(tmp_path / "whole", {"recipe": {"package": "torch"}})
    assert Wheelhouse(tmp_path).recipes() == [{"package": "torch"}]


def pin(folder, number):
    Wheelhouse(folder).pin(refs={f"ref{number}": "commit"})


def test_runs_at_once_lose_none_of_each_others_changes(tmp_path):
    with multiprocessing.get_context("fork").Pool(4) as pool:
        pool.starmap(pin, [(tmp_path, number) for number in range(40)])
    assert len(_files.load(tmp_path / "lock.json")["refs"]) == 40


def test_the_turn_passes_on_when_its_holder_dies(tmp_path):
    with subprocess.Popen(["sleep", "60"]) as other:
        assert _turn.take(tmp_path, other.pid, wait=False)
        assert not _turn.take(tmp_path, os.getpid(), wait=False)
        other.kill()
    assert _turn.take(tmp_path, os.getpid(), wait=True)
    _turn.give_back(tmp_path)
