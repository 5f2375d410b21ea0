"""The classic Neo4j Browser that the local server ships, in headless Chromium.

GRAPHREC_TEST_SCREENSHOT names a file for a picture of the result, as in docs/images/browser.png.
"""

import os
import zipfile
from pathlib import Path

from playwright.sync_api import expect

from tests.explore.chromium import needs_chromium, new_page

DROP = """([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  for (const type of ["dragenter", "dragover", "drop"]) {
    document.querySelector("[data-testid=main]").dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true }));
  }
}"""


def drop(page, file):
    page.evaluate(DROP, [Path(file).name, list(Path(file).read_bytes())])


def run_saved(page, title):
    page.get_by_test_id(f"scriptTitle-{title}").click()
    expect(page.get_by_test_id("activeEditor")).to_contain_text(title)
    frames = page.get_by_test_id("frame")
    before = frames.count()
    page.get_by_test_id("editor-Run").click()
    expect(frames).to_have_count(before + 1)
    return frames.first


@needs_chromium
def test_it_logs_in_loads_the_queries_and_the_style_and_shows_who_to_follow(seeded, seeded_server, tmp_path):
    kit = seeded.browser("@newton", tmp_path)
    expected = [row.user.handle for row in seeded.recommend("@newton")]
    expect.set_options(timeout=30_000)
    with new_page() as page:
        page.goto(kit.url)
        page.get_by_test_id("password").fill(seeded_server.auth[1])
        page.get_by_test_id("connect").click()
        expect(page.get_by_test_id("stream")).to_contain_text("You are connected as user")
        page.get_by_test_id("editor-Run").click()
        expect(page.locator("g.node").first).to_be_visible()

        drop(page, kit.style)
        drop(page, kit.queries_zip)
        page.get_by_test_id("navigationFavorites").click()
        page.get_by_test_id("expandFolder-graphrec").click()
        with zipfile.ZipFile(kit.queries_zip) as archive:
            titles = [archive.read(name).decode().splitlines()[0].removeprefix("// ") for name in archive.namelist()]
        for title in titles:
            expect(page.get_by_test_id(f"scriptTitle-{title}")).to_have_count(1)

        commands = run_saved(page, "1. Set the parameters").get_by_test_id("multi-statement-list-icon")
        expect(commands.last).to_have_attribute("title", "Status: success")
        expect(run_saved(page, "2. Draw only what is returned")).to_contain_text('"autoComplete": false')
        table = run_saved(page, "Who to follow")
        expect(table.locator("tbody tr")).to_contain_text(expected)

        drawing = run_saved(page, "Who to follow, drawn")
        expect(drawing.locator("g.relationship path.b-outline[fill='#f08a3c']")).to_have_count(len(expected))
        expect(drawing.locator("g.node", has_text="newton").locator("circle[fill='#3f7fd9']")).to_have_count(1)
        if picture := os.environ.get("GRAPHREC_TEST_SCREENSHOT"):
            drawing.get_by_label("Collapse the node properties display").click()
            page.wait_for_timeout(5_000)
            page.screenshot(path=picture)
