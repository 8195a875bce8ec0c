"""The README's findings are those of the front page, as built."""

import re

import pytest
from bs4 import BeautifulSoup

from tools import ROOT
from tools.browser import SITE

pytestmark = pytest.mark.browser

NUMBER = r"(\d+(?:\.\d+)?)"
SECTION = (ROOT / "README.md").read_text(encoding="utf-8").split("## Findings")[1].split("##")[0]
FINDINGS = [" ".join(item.split()) for item in re.findall(r"^- (.*(?:\n  .*)*)", SECTION, re.M)]


def test_each_finding_stands_on_the_front_page_with_its_numbers():
    page = BeautifulSoup((SITE / "book/index.html").read_bytes(), "html.parser")
    text = " ".join(page.article.get_text().replace("’", "'").split())
    assert len(FINDINGS) >= 4
    for finding in FINDINGS:
        parts = re.split(NUMBER, finding)
        found = re.search(NUMBER.join(map(re.escape, parts[::2])), text)
        assert found, finding
        # Training is chaotic, so another processor's rounding moves a count by a few.
        for printed, built in zip(parts[1::2], found.groups(), strict=True):
            slack = 0.2 * float(built) if "." in built else 4
            assert float(printed) == pytest.approx(float(built), abs=slack), finding
