from xml.etree import ElementTree

import pytest

from turbo_server.cli.junit import Case, write_junit
from turbo_server.cli.output import CouldNotRun


def test_each_outcome_is_counted_and_any_text_stays_text(tmp_path):
    file = tmp_path / "reports" / "junit.xml"
    cases = [
        Case("quick", message="3 ms", seconds=1.5),
        Case("<b>&\x00\ud800\uffff", "failure", "too slow\n]]> \x1b[2J"),
        Case("no table", "error", "not found"),
        Case("old", "skipped", "other physics"),
    ]
    write_junit(file, "load", cases, {"cars": 8})
    (suite,) = ElementTree.parse(file).getroot()
    counts = [suite.get(key) for key in ("tests", "failures", "errors", "skipped", "time")]
    assert counts == ["4", "1", "1", "1", "1.500"]
    assert suite.find("properties/property").attrib == {"name": "cars", "value": "8"}
    passed, failed, *others = suite.findall("testcase")
    assert passed.findtext("system-out") == "3 ms"
    assert failed.get("name") == r"<b>&\x00\ud800\uffff"
    assert failed.find("failure").get("message") == "too slow"
    assert failed.findtext("failure") == "too slow\n]]> \\x1b[2J"
    assert [case[0].tag for case in others] == ["error", "skipped"]


def test_a_report_that_cannot_be_written_is_a_run_that_could_not_be_made(tmp_path):
    with pytest.raises(CouldNotRun, match="cannot write"):
        write_junit(tmp_path, "load", [], {})
