"""Whatever is wrong with one record, a reader does not crash, and the records around it go in."""

import copy
import csv
import io
from contextlib import closing, suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from graphrec.errors import InputError
from graphrec.ingest.contract import Options
from graphrec.ingest.reading import read
from tests.formats import exports as made
from tests.formats.test_bluesky import CREATED, wrapped
from tests.formats.test_graph_tables import NODEXL
from tests.formats.test_twitter_v1 import QUOTE, RETWEET
from tests.formats.test_twitter_v2 import FLAT, ORIGINAL, USERS, row, table

ODD = st.sampled_from(
    [
        None,
        "",
        " ",
        "\ud83d",
        "@",
        "-1",
        "1.4E+18",
        "9" * 30,
        "²",
        0,
        -1,
        2**70,
        1.5,
        True,
        [],
        [None],
        [[]],
        {},
        {"id": {}},
    ]
)
quick = settings(derandomize=True, deadline=None, max_examples=25, suppress_health_check=list(HealthCheck))


def as_lines(records):
    return {"export.jsonl": made.lines(*records)}


EXPORTS = {
    "x archive": (
        made.x_archive,
        made.x_tweet(9, "intact"),
        [made.x_tweet(1, "RT @bo: hi", ["bo"]), made.x_tweet(2, "a")],
    ),
    "v1": (as_lines, made.v1_tweet(9, "ed", "intact"), [RETWEET, QUOTE, {"delete": {"status": {"id_str": "5"}}}]),
    "v2": (as_lines, made.v2_page([made.v2_tweet(9, "ed", "intact")]), [FLAT, made.v2_page([ORIGINAL], USERS)]),
    "outbox": (
        lambda items: {"actor.json": made.actor(), "outbox.json": made.collection(items)},
        made.activity(9, "intact"),
        [made.activity(1, "<p>a</p>", tag=[{"type": "Mention", "name": "@bo", "href": made.actor_url("bo")}])],
    ),
    "mastodon": (
        as_lines,
        made.status("9", "ed", "intact"),
        [made.status("2", "bo", "", reblog=made.status("1", "cy", "a"))],
    ),
    "jetstream": (as_lines, made.commit(9, "ed", "feed.post", "9", text="intact"), [*CREATED, wrapped(CREATED[0])]),
    "feed": (
        as_lines,
        made.post_view("ed", "9", "intact"),
        [{"feed": [{"post": made.post_view("bo", "1", "a"), "reason": {"by": made.profile_view("cy")}}]}],
    ),
}
TABLES = {
    "nodexl": NODEXL[1:],
    "twarc-csv": list(csv.reader(io.StringIO(table(row(1, "@bo", **{"entities.mentions": '["@bo"]'}), row(2, "b"))))),
    "gephi": [["Source", "Target", "Type", "Weight"], ["a", "b", "Undirected", "2"], ["b", "c", "Directed", "1"]],
    "mastodon": [["Account address", "Show boosts"], ["bo@far.example", "true"], ["cy@far.example", "true"]],
    "edge list": [["1", "2", "0.5", "1709717400"], ["2", "3", "1", "1709717400"], ["3", "1", "1", "1709717400"]],
}


def places(value):
    """Every container and key within a value."""
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@pytest.mark.parametrize("name", EXPORTS)
@quick
@given(data=st.data())
def test_a_damaged_record_costs_only_itself(write, name, data):
    files, intact, records = EXPORTS[name]
    damaged = [copy.deepcopy(record) for record in records * 10]
    for record in damaged:
        container, key = data.draw(st.sampled_from(list(places(record))))
        container[key] = data.draw(ODD)
        if data.draw(st.booleans()):
            del container[key]
    with closing(read([write(files([*damaged, intact]))])) as reading:
        assert "intact" in reading.table("posts")["text"]


@pytest.mark.parametrize("name", TABLES)
@quick
@given(data=st.data())
def test_a_damaged_cell_gives_rows_or_a_clear_error(write, name, data):
    rows, text = copy.deepcopy(TABLES[name]), io.StringIO()
    for cells in rows[1:]:
        cells[data.draw(st.integers(0, len(cells) - 1))] = data.draw(ODD)
    csv.writer(text).writerows(rows)
    path = write({"export.csv": text.getvalue().encode(errors="replace")})
    with suppress(InputError), closing(read([path], Options(owner="ada"))) as reading:
        assert reading.spool.rows
