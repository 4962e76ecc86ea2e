import shutil
import subprocess
import textwrap

import pytest

from benchmarks.repositories import snapshot
from plugins.module_utils import _patches
from plugins.module_utils._errors import FleetError
from plugins.plugin_utils import _patch_files


def diff(file, old, new):
    return f"--- a/{file}\n+++ b/{file}\n@@ -1 +1 @@\n-{old}\n+{new}\n"


@pytest.fixture
def tree(tmp_path):
    (tmp_path / "tree").mkdir()
    for name in "ab":
        (tmp_path / "tree" / name).write_text("old\n")
    return tmp_path / "tree"


def apply(tree, *texts):
    for number, text in enumerate(texts):
        (tree.parent / f"{number}.patch").write_bytes(text.encode())
    patches = [patch for number in range(len(texts)) for patch in _patch_files.read(tree.parent / f"{number}.patch")]
    return _patches.ensure(tree, patches, [], check_mode=False)["changed"]


def contents(tree):
    return [(tree / name).read_bytes().decode() for name in "ab"]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text.rstrip("\n"),
        lambda text: f"From 1234 Mon Sep 17 00:00:00 2001\nSubject: [PATCH] é\n\n---\n{text}-- \n2.39.5\n",
    ],
)
def test_a_patch_applies_once_however_it_was_saved(tree, saved):
    assert [apply(tree, saved(diff("a", "old", "né"))) for _round in range(2)] == [True, False]
    assert contents(tree) == ["né\n", "old\n"]


def test_a_failing_patch_is_named_and_the_whole_list_is_taken_back(tree):
    with pytest.raises(FleetError, match=r"(?s)1\.patch does not apply.*\nb: Hunk #1 FAILED"):
        apply(tree, diff("a", "old", "new"), diff("b", "other", "new"))
    assert contents(tree) == ["old\n", "old\n"]


def test_a_patch_that_leaves_the_list_leaves_the_tree(tree):
    apply(tree, diff("a", "old", "new"))
    apply(tree, diff("b", "old", "new"))
    assert contents(tree) == ["old\n", "new\n"]


def test_a_file_that_is_no_diff_is_refused(tree):
    with pytest.raises(FleetError, match="not a unified diff"):
        apply(tree, "<html>Not found</html>")


def test_the_failing_hunk_is_named_among_many_files_that_fit_and_nothing_is_left_behind(tree):
    names = [f"file{number}" for number in range(30)]
    for name in names:
        (tree / name).write_text("old\n")
    before = snapshot(tree)
    with pytest.raises(FleetError, match=r":\na: Hunk #1 FAILED at 1\.$"):
        apply(tree, diff("a", "other", "new") + "".join(diff(name, "old", "new") for name in names))
    assert snapshot(tree) == before


def test_a_patch_for_a_missing_file_names_it(tree):
    with pytest.raises(FleetError, match=r"(?s)0\.patch does not apply.*b/gone"):
        apply(tree, diff("gone", "old", "new"))


def git(folder, *arguments):
    identity = ["-c", "user.name=T", "-c", "user.email=t@example.org"]
    return subprocess.check_output(["git", "-C", folder, *identity, *arguments]).decode()


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_series_from_git_format_patch_applies_and_comes_off_again(tmp_path, tree, line_end):
    (tree / "windows.bat").write_bytes(b"one\r\ntwo\r\n")
    before, work = snapshot(tree), shutil.copytree(tree, tmp_path / "work")
    git(work, "init", "-q")

    def commit(message):
        git(work, "add", "--all")
        git(work, "commit", "-qm", message)

    commit("Begin")
    (work / "a").write_text("first\n")
    (work / "windows.bat").write_bytes(b"one\r\nthree\r\n")
    (work / "new script").write_text("no line end")
    (work / "new script").chmod(0o755)
    commit("Quote a diff\n\n" + textwrap.indent(diff("b", "old", "quoted"), "    "))
    (work / "a").write_text("second\n")
    (work / "sub").mkdir()
    (work / "b").rename(work / "sub/b")
    commit("Build on the first")

    assert apply(tree, git(work, "format-patch", "--stdout", "--cover-letter", "-2").replace("\n", line_end))
    assert snapshot(tree) == snapshot(work)
    assert apply(tree)
    assert snapshot(tree) == before


def test_a_patch_cannot_write_outside_the_tree(tree):
    (tree.parent / "outside").write_text("old\n")
    with pytest.raises(FleetError, match="does not apply"):
        apply(tree, diff("../outside", "old", "new"))
    assert (tree.parent / "outside").read_text() == "old\n"


def test_edits_by_pattern_apply_once_and_must_find_their_place(tree):
    patches = [{"name": "none", "edits": []}, {"name": "both", "edits": [{"file": "?", "find": "^o", "put": "g"}]}]
    assert [_patches.ensure(tree, patches, [], check_mode=False)["changed"] for _round in range(2)] == [True, False]
    lost = {"name": "lost", "edits": [{"file": "a", "find": "absent", "put": ""}]}
    with pytest.raises(FleetError, match=r"armtorch_skip_patches: \[lost\]"):
        _patches.ensure(tree, [lost], [], check_mode=False)
    assert contents(tree) == ["gld\n", "gld\n"]
