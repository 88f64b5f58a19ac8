"""JUnit XML, with one test suite for each specification."""

import re
from collections import defaultdict
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from cxsearch.report.exports.redacted_results import RedactedResult, RedactedResultBuilder
from cxsearch.report.summary import summarise_run
from cxsearch.runs.record import RunRecord

STATE_TAGS = {"failed": "failure", "error": "error", "skipped": "skipped"}
INVALID_XML_CHARACTERS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def export_junit(run: RunRecord) -> str:
    results = list(RedactedResultBuilder(run, summarise_run(run)).build_results())
    suites = defaultdict(list)
    for result in results:
        suites[result.spec].append(result)
    root = Element(
        "testsuites", _count_states(results), name="cxsearch", time=f"{run.header.seconds:.1f}"
    )
    for spec, spec_results in suites.items():
        skipped = str(sum(result.state == "skipped" for result in spec_results))
        suite = SubElement(
            root, "testsuite", _count_states(spec_results), name=spec, skipped=skipped
        )
        suite.extend(map(_build_test_case, spec_results))
    indent(root)
    text = INVALID_XML_CHARACTERS.sub("\ufffd", tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'


def _count_states(results: Sequence[RedactedResult]) -> dict[str, str]:
    return {
        "tests": str(len(results)),
        "failures": str(sum(result.state == "failed" for result in results)),
        "errors": str(sum(result.state == "error" for result in results)),
    }


def _build_test_case(result: RedactedResult) -> Element:
    case = Element("testcase", classname=f"cxsearch.{result.spec}", name=result.name)
    if result.state == "passed":
        SubElement(case, "system-out").text = result.message
    else:
        location = f"Rule at line {result.line} of the system prompt.\n" if result.line else ""
        SubElement(case, STATE_TAGS[result.state], message=result.message).text = (
            location + result.details
        )
    return case
