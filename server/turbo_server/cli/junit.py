"""The --junit flag, and the XML report that CI systems read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Literal

import typer
from lxml import etree

from turbo_server.cli.output import CouldNotRun
from turbo_server.plain_text import escaped

JunitFile = Annotated[
    Path | None,
    typer.Option("--junit", metavar="FILE", help="Also write the outcome as JUnit XML, for CI."),
]

# XML has no way to write these two, and `escaped` lets them through.
_NONCHARACTERS = {0xFFFE: "\\ufffe", 0xFFFF: "\\uffff"}


@dataclass(frozen=True)
class Case:
    """One check. A failure was made and missed; an error could not be made."""

    name: str
    outcome: Literal["passed", "failure", "error", "skipped"] = "passed"
    message: str = ""
    """Why it did not pass, or what a passing case measured. Its first line is the summary."""
    seconds: float = 0.0


def write_junit(
    file: Path, suite: str, cases: Sequence[Case], properties: Mapping[str, object]
) -> None:
    """Makes the file's folder if need be. Raises CouldNotRun if it cannot be written."""
    outcomes = [case.outcome for case in cases]
    totals = {
        "name": suite,
        "tests": len(cases),
        "failures": outcomes.count("failure"),
        "errors": outcomes.count("error"),
        "time": f"{sum(case.seconds for case in cases):.3f}",
    }
    root = etree.Element("testsuites", _attributes(totals))
    written_at = f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%S}"
    more = {"skipped": outcomes.count("skipped"), "timestamp": written_at}
    element = etree.SubElement(root, "testsuite", _attributes(totals | more))
    listed = etree.SubElement(element, "properties")
    for name, value in properties.items():
        etree.SubElement(listed, "property", _attributes({"name": name, "value": value}))
    element.extend([_case_element(suite, case) for case in cases])
    xml = etree.tostring(root, encoding="utf-8", xml_declaration=True, pretty_print=True)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(xml)
    except OSError as error:
        raise CouldNotRun(f"cannot write {file}: {error.strerror}") from None


def _case_element(suite: str, case: Case) -> etree._Element:
    facts = {"classname": suite, "name": case.name, "time": f"{case.seconds:.3f}"}
    element = etree.Element("testcase", _attributes(facts))
    if case.outcome != "passed":
        summary = _attributes({"message": case.message.partition("\n")[0]})
        etree.SubElement(element, case.outcome, summary).text = _safe(case.message)
    elif case.message:
        etree.SubElement(element, "system-out").text = _safe(case.message)
    return element


def _attributes(values: Mapping[str, object]) -> dict[str, str]:
    return {name: _safe(str(value)) for name, value in values.items()}


def _safe(text: str) -> str:
    return escaped(text, keep_lines=True).translate(_NONCHARACTERS)
