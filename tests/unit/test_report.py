import json
import re
from html.parser import HTMLParser
from pathlib import Path
from xml.etree.ElementTree import TreeBuilder

import pytest
from ansible.plugins.inventory import detect_range, expand_hostname_range
from hypothesis import given
from hypothesis import strategies as st
from sample_facts import PI4, board, plan
from sample_reports import diagnosed, document, failed, planned_fleet, unreachable

from plugins.plugin_utils import _diagnose, _host_names, _outcomes, _report, _report_page, _rollout, _settings, _text

HTML = """"'></a></pre></style><script>alert(1)</script><img src=x onerror=alert(2)>&amp;{{ 6 * 7 }}"""
NO_OPENBLAS = "ImportError: libopenblas.so.0: cannot open shared object file: No such file or directory"


@pytest.fixture(autouse=True)
def private_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))


class Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.tree = TreeBuilder()
        self.handle_endtag, self.handle_data = self.tree.end, self.tree.data

    def handle_starttag(self, tag, attrs):
        self.tree.start(tag, dict(attrs))
        if tag == "meta":
            self.tree.end(tag)


def page(report):
    parser = Parser()
    parser.feed(_report_page.render(report))
    return parser.tree.close()


def text(element):
    return " ".join(" ".join(element.itertext()).split())


def part(whole, name):
    return whole.find(f".//*[@id='{name}']")


def table(report):
    return _text.report(report, Path("/wheels/report.html"))


@pytest.fixture
def mixed():
    planned, boards = planned_fleet(150, 50)
    boards["pi-07"], boards["new"] = unreachable(like=boards["pi-07"]), unreachable()
    del boards["pi-150"]
    drift = [{"kind": "file", "detail": "torch/version.py has changed."}]
    boards["pi-09"] = failed(boards["pi-09"], "torch/version.py has changed. Run site.", "drifted", drift=drift)
    for name in [name for name in boards if name.startswith("orin")]:
        boards[name] = failed(boards[name], diagnosed(NO_OPENBLAS, name))
    return document(planned, boards)


def test_the_table_of_200_boards_fits_a_screen_and_names_every_troubled_one(mixed):
    shown = table(mixed).partition("\nBuilt")[0]
    assert len(shown.splitlines()) < 24
    known = mixed["boards"]["pi-01"]
    row = rf"unreachable +{known['class']} +{re.escape(known['versions']['torch'])} .* pi-07"
    assert re.search(row, shown)
    for words in ("pi-[10:149]", "new, pi-07 (unreachable)", "orin-[01:50] (failed; as on orin-01)", "version.py"):
        assert words in shown
    assert "200 boards: 147 installed, 2 unreachable, 1 drifted, 50 failed." in table(mixed)


def test_names_that_form_no_range_are_counted_in_the_table_and_listed_under_it():
    planned, boards = planned_fleet(1, 0)
    names = [f"site{at}-camera-a{at * 7}" for at in range(200)]
    lines = table(document(planned, dict.fromkeys(names, failed(boards["pi-01"], "No room.")))).splitlines()
    assert lines[1].endswith("site0-camera-a0, site1-camera-a7 and 198 more")
    assert re.findall(r"site[\w-]+", "\n".join(lines[2:])) == names
    assert max(map(len, lines)) <= 120


NUMBERS = ("", "7", "8", "9", "10", "11", "08", "09", "010", "99", "100", "101")


@given(st.sets(st.sampled_from([form % one for form in ("pi-%s", "r2-%s.lan") for one in NUMBERS]), min_size=9))
def test_ansible_expands_folded_names_to_the_same_hosts(names):
    pieces = _host_names.folded(names).split(", ")
    expanded = [name for one in pieces for name in (expand_hostname_range(one) if detect_range(one) else [one])]
    assert sorted(expanded) == sorted(names)


def test_the_page_has_each_board_once_under_its_class_and_state(mixed):
    shown = [
        (chip.text, members.get("class"), text(card.find("header")))
        for card in part(page(mixed), "classes")
        for members in card.iter("dd")
        for chip in members
    ]
    assert sorted(row[:2] for row in shown) == sorted((name, one["state"]) for name, one in mixed["boards"].items())
    headings = {name: heading for name, _state, heading in shown}
    assert headings["pi-07"] == headings["pi-01"] != headings["orin-01"]
    assert mixed["boards"]["orin-01"]["class"] in headings["orin-50"]
    assert headings["new"].startswith("No known class")


def test_a_troubled_board_links_to_its_diagnosis_drift_or_last_known_state(mixed):
    whole = page(mixed)
    told = {link.text: text(part(whole, link.get("href")[1:])) for link in whole.iter("a")}
    assert text(whole.find(".//h1")) == "53 of 200 boards need attention"
    assert len(told) == 53
    assert "missing-libopenblas" in told["orin-33"] and NO_OPENBLAS in told["orin-33"]
    assert len(part(whole, "problems")) == 1
    assert told["orin-33"].endswith("Installed now: nothing")
    assert told["pi-09"] == "pi-09 drifted file torch/version.py has changed. Run site."
    assert re.search(r"pi-07 torch \S+, torchvision \S+ 2026-03-01 08:30 UTC", told["pi-07"])
    assert "new No install is on record." in told["new"]


def test_a_plot_puts_each_sample_where_its_axes_say(mixed):
    plots = page(mixed).findall(".//svg")
    assert len(plots) == 4
    times = {label.text: float(label.get("x")) for label in plots[0].findall("text")}
    for panel, top in zip(plots[0].findall("g"), (2400, 4), strict=True):
        (zero, low), (most, high) = ((int(t.text.replace(",", "")), float(t.get("y"))) for t in edge_ticks(panel))
        steps = re.findall(r"H([\d.]+)V([\d.]+)", panel.find("path[@class='series']").get("d"))
        seconds = [(float(x) - times["0"]) / (times["10 min"] - times["0"]) * 600 for x, _y in steps]
        values = [zero + (float(y) - low) / (high - low) * most for _x, y in steps]
        assert seconds == pytest.approx([0, 60, 300, 600], abs=1)
        assert values == pytest.approx([0, top / 2, top, 0], abs=top / 100)


def edge_ticks(panel):
    ticks = panel.findall("text[@dy]")
    return ticks[0], ticks[-1]


@pytest.mark.parametrize(
    ("manifest", "plots"),
    [
        ({"timeline": [], "prebuilt": {}, "stages": [], "effort": None, "origin": "nvidia"}, 0),
        ({"timeline": [[0, 0, 0]], "stages": [["compile", 0]]}, 2),
        ({"timeline": [[0, 1, 1], [900_000, 250_000, 128]]}, 2),
    ],
)
def test_ready_wheels_and_very_short_or_long_builds_are_shown(manifest, plots):
    builds = part(page(document(*planned_fleet(1, 0), **manifest)), "builds")
    assert (len(builds), len(builds.findall(".//svg"))) == (2, plots)
    assert len(builds.findall(".//text")) < 50


def test_a_run_that_built_nothing_keeps_the_plots_and_prints_no_build():
    planned, boards = planned_fleet(1, 0)
    manifests = document(planned, boards)["builds"]
    report = _report.document("site", {"jobs": {}}, boards, manifests.get)
    assert len(page(report).findall(".//svg")) == 2
    assert "Built" not in table(report)
    assert _report.stats(report)["built"] == []


@pytest.mark.parametrize(
    ("goal", "outcome", "state"),
    [
        ("build", {}, "built"),
        ("site", {"state": "installed"}, "installed"),
        ("site", {"state": "rolled_back", "stage": "install", "detail": "The check failed."}, "rolled_back"),
        ("verify", {}, "drifted"),
        ("rollback", {"state": "rolled_back", "has": {"torch": "1.0+vendor"}}, "rolled_back"),
        ("rollback", {"state": "current", "detail": "There is nothing to roll back."}, "current"),
    ],
)
def test_each_playbooks_outcomes_are_shown(goal, outcome, state):
    planned = plan(board("one"), board("lost"), board("old", version="1.1.0"))
    planned["boards"]["server"] = {"state": "skipped", "detail": "It is amd64."}
    if goal == "rollback":
        planned["boards"]["one"] = _rollout.as_found(PI4, _settings.parse({}))
    boards = _outcomes.outcomes(planned, goal, {"one": _rollout.Progress(outcome)}, lambda _key: True)
    report = _report.document(goal, planned, boards, lambda _key: {})
    expected = {"one": state, "lost": "unreachable", "old": "refused", "server": "skipped"}
    whole = page(report)
    assert {chip.text: row.get("class") for row in whole.iter("dd") for chip in row} == expected
    for name, ended in expected.items():
        assert re.search(rf"(?m)^1 +{ended.replace('_', ' ')} .* {name}$", table(report))
        assert boards[name]["detail"] in text(whole)


def report_that_says(words):
    """Every text that comes from an inventory, a board, a log or a manifest is `words`."""
    planned, boards = planned_fleet(1, 0)
    told = {"system": words, "model": words, "prefix": words, "features": [words], "versions": {"torch": words}}
    served = {**boards["pi-01"], **told, "detail": words}
    drift = [{"kind": words, "detail": words}]
    boards = {
        f"a{words}": served,
        f"b{words}": failed(served, diagnosed(f"error: {words}", "b", summary=words)),
        f"c{words}": failed(served, words, "drifted", drift=drift),
        f"d{words}": {**unreachable(like=served), "detail": words},
        f"e{words}": failed(served, words, "rolled_back"),
    }
    report = document(planned, boards, version=words, stages=[[words, 600]], origin=words)
    next(iter(report["builds"].values()))["is_prebuilt"] = True
    return report


def test_html_in_a_host_name_or_a_log_stays_text():
    hostile, plain = page(report_that_says(HTML)), page(report_that_says("x" * len(HTML)))
    assert [(one.tag, one.keys()) for one in hostile.iter()] == [(one.tag, one.keys()) for one in plain.iter()]
    assert [link.text for link in hostile.iter("a")] == [letter + HTML for letter in "adceb"]
    assert hostile.find(".//pre").text == f"error: {HTML}"
    assert hostile.find(".//a").get("title") == f"torch {HTML}"


def test_the_page_needs_no_other_file_and_takes_any_bytes(tmp_path):
    _report_page.write(tmp_path / "report.html", report_that_says("树莓派\udcff\x1b[2J\x00"))
    written = (tmp_path / "report.html").read_bytes().decode()
    assert "a树莓派?<" in written
    assert not re.search(r"""\x1b|\x00|<script|<link|src=|url\(|@import|href="[^#]""", written)


def test_a_failures_text_gives_back_its_diagnosis():
    log = f"Traceback (most recent call last):\n{NO_OPENBLAS}\n"
    found = _report.diagnosis(diagnosed(log, "pi", summary="Two\nlines.") + " Then more.")
    assert Path(found.pop("log")).read_text() == log
    assert found == {"summary": "Two\nlines. Then more.", **_diagnose.diagnose_text(log)}
    assert _report.diagnosis("Cause: there is no log.") is None


def test_the_stats_name_boards_by_state_and_quote_no_log(mixed):
    stats = _report.stats(mixed)
    assert stats["counts"] == {"installed": 147, "unreachable": 2, "drifted": 1, "failed": 50}
    assert stats["boards"]["unreachable"] == ["new", "pi-07"]
    assert stats["failures"] == [*stats["boards"]["failed"], "pi-09"]
    assert "openblas" not in json.dumps(stats)
