"""The map: its layout, and the page in headless Chromium."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from graphrec.arrays import Pairs
from graphrec.communities.layout import arrange
from tests.communities.planted import graph_of
from tests.explore.chromium import needs_chromium, new_page

MARKUP = "</script><img src=x onerror=document.title=1><!--<script>$data &amp; \u2028'\""


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.lists(st.integers(1, 5_000), min_size=1, max_size=60), st.integers(0, 100))
def test_no_two_discs_overlap(sizes, links):
    radius = np.sqrt(sorted(sizes, reverse=True))
    ends = np.random.default_rng(0).integers(len(sizes), size=(2, links))
    centre, _ = arrange(radius, graph_of(Pairs(*ends), len(sizes)))
    gaps = abs(centre - centre[:, None]) - radius - radius[:, None]
    assert (gaps[~np.eye(len(sizes), dtype=bool)] > 0).all()


@pytest.fixture
def map_file(graph, cypher, tmp_path):
    cypher(
        """UNWIND range(0, 19) AS i
        CREATE (u:User {id: 'u' + i, n: i, handle: 'member' + i, name: 'Member ' + i})
        CREATE (u)-[:POSTED]->(:Tweet {text: CASE WHEN i < 12 THEN '#chess ' + $markup ELSE '#baking' END})""",
        markup=MARKUP,
    )
    cypher("MATCH (u:User), (v:User) WHERE u <> v AND u.n / 12 = v.n / 12 CREATE (u)-[:FOLLOWS]->(v)")
    cypher("MATCH (u:User {id: 'u3'}) SET u.name = $markup, u.handle = '<b>three</b>'", markup=MARKUP)
    cypher("MATCH (u:User {id: 'u13'}) SET u.name = 'Zoë'")
    cypher("MATCH (u:User {id: 'u14'}) SET u.name = 'Recluse', u.discoverable = false")
    graph.refresh(method="fof")
    cypher("MATCH (c:Community {id: 'c1'}) SET c.label = c.label + $markup", markup=MARKUP)
    graph.communities(html=tmp_path / "map.html")
    return tmp_path / "map.html"


@needs_chromium
def test_the_page_searches_shows_members_and_ties_keeps_markup_as_text_and_fetches_nothing(map_file):
    assert not any(word in map_file.read_text(encoding="utf-8") for word in ("Recluse", "member14", '"u14"'))
    with new_page() as page:
        requests, errors = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: errors.append(message.text))
        page.goto(map_file.as_uri())
        expect(page.locator("#summary")).to_have_text("20 accounts in 2 communities")
        expect(page.locator("#communities .row")).to_have_count(2)

        page.wait_for_function("() => view.width")
        page.locator("#map").click(position=page.evaluate("({x: screenX(communities[0]), y: screenY(communities[0])})"))
        assert page.locator("h2").text_content().endswith(MARKUP)
        page.locator("#members .step").click()
        expect(page.locator("#members .row")).to_have_count(12)
        assert f"{MARKUP}@<b>three</b>" in page.locator("#members .row").all_text_contents()
        expect(page.locator("#ties .row").first).to_contain_text("@member")
        assert page.evaluate("pen.getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean)")

        page.fill("#search", "ZOE")
        expect(page.locator("#panel .row")).to_have_text(["Zoë@member13"])
        page.press("#search", "Enter")
        expect(page.locator("h2")).to_have_text("#baking")
        expect(page.locator("#panel > p")).to_have_text("c2 · 8 accounts, 1 unnamed")
        page.fill("#search", "no such thing")
        expect(page.locator("#panel")).to_have_text("Nothing matches")

        assert (page.title(), page.locator("img, b").count()) == ("Communities", 0)
        assert (requests, errors) == ([map_file.as_uri()], [])
