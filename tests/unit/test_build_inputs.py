import pytest

from plugins.module_utils import _patches, _variable_names
from plugins.module_utils._errors import FleetError

EDIT = {"name": "threads", "edits": [{"file": "**/limits.h", "find": r"(THREADS =) \d+;", "put": r"\1 512;"}]}


@pytest.fixture
def tree(tmp_path):
    (tmp_path / "src").mkdir()
    (tmp_path / "src/limits.h").write_text("int THREADS = 1024;")
    (tmp_path / "CMakeLists.txt").write_text('option(USE_GLOG "" OFF)\n')
    return tmp_path


def test_a_catalogued_patch_applies_once_and_comes_off_again(tree):
    assert [_patches.ensure(tree, [EDIT], [], check_mode=False)["changed"] for _round in range(2)] == [True, False]
    assert (tree / "src/limits.h").read_text() == "int THREADS = 512;"
    _patches.ensure(tree, [], [], check_mode=False)
    assert (tree / "src/limits.h").read_text() == "int THREADS = 1024;"


def test_a_catalogued_patch_that_finds_no_place_fails_loudly(tree):
    (tree / "src/limits.h").write_text("int THREADS = most();")
    with pytest.raises(FleetError, match=r"does not apply.*armtorch_skip_patches: \[threads\]"):
        _patches.ensure(tree, [EDIT], [], check_mode=False)


def test_a_variable_that_the_source_never_reads_is_refused_with_the_right_spelling(tree):
    with pytest.raises(FleetError, match=r"USE_GLOGG would do nothing.*Did you mean USE_GLOG\?"):
        _variable_names.require_read(["USE_GLOG", "USE_GLOGG"], [tree])
