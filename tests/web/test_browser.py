import csv
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.reviewing import extract, extract_again
from tests.scripted import ABSTRACT, OS, OS_QUOTE, PFS_QUOTE, pfs

BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
TITLE = "Alfamab <script>document.body.remove()</script> in ovarian cancer"

pytestmark = pytest.mark.skipif(not BROWSER, reason="There is no browser. On Debian: apt-get install chromium")


@pytest.fixture
def site(database):
    command = [Path(sys.executable).with_name("pipeline"), "web", "--port", "0", "--reviewer", "analyst"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.terminate()


@pytest.fixture
def page():
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        offline = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        yield playwright.chromium.launch(executable_path=BROWSER, args=offline).new_page()


def test_a_correction_made_in_a_browser_outlasts_a_new_extraction(database, add_publication, site, page):
    add_publication(title=TITLE, abstract=ABSTRACT)
    extract(database, results=[pfs(median=9.6), OS | {"endpoint": "ORR"}])
    faults, asked = [], []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: asked.append(request.url))

    def press(key):
        with page.expect_navigation():
            page.keyboard.press(key)

    def highlighted():
        return "".join(page.locator("#abstract .chosen").all_text_contents())

    page.goto(f"{site}?include=flagged")
    page.get_by_label("Drug").fill("alfamab")
    press("Enter")
    page.keyboard.press("j")
    press("Enter")
    expect(page.locator("h1")).to_have_text(TITLE)
    expect(page.locator(".fact.current .problem")).to_contain_text("9.6")
    assert highlighted() == PFS_QUOTE
    page.locator(".fact", has_text="BRCA mutation").locator(".line").click()
    assert highlighted() == OS_QUOTE
    for _ in range(3):
        page.keyboard.press("k")

    press("c")
    page.get_by_label("Value").fill("9.5")
    press("Enter")
    expect(page.locator(".fact.current")).to_contain_text("Reviewed by analyst")

    page.goto(f"{site}review")
    press("r")
    expect(page.locator("main")).to_contain_text("No flagged fact is waiting")

    extract_again(database, results=[pfs(median=9.7), OS | {"endpoint": "ORR"}])
    page.goto(f"{site}?drug=alfamab")
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    table = csv.DictReader(download.value.path().read_text(encoding="utf-8").splitlines())
    assert [(row["value"] or row["percent"], row["verdict"], row["reviewed_by"]) for row in table] == [
        ("9.5", "corrected", "analyst"),
        ("0.62", "verified", ""),
        ("10", "verified", ""),
    ]
    assert not faults and all(url.startswith(site) for url in asked)
