"""Tables as people save them."""

import bz2
import csv
import gzip
import io
import lzma
import tarfile
import zipfile
from contextlib import closing
from datetime import UTC, datetime

import openpyxl
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphrec.errors import InputError
from graphrec.ingest import limits, records, spool
from graphrec.ingest.files import zstd
from graphrec.ingest.reading import read, read_table

CLEAN = "follower,followee\n0001001,NA\nnull,1092979828201058305\nJosé,ada\n"
PAIRS = [("0001001", "NA"), ("null", "1092979828201058305"), ("José", "ada")]
FOLLOWS = "follows", "follower", "followee"


def zipped(**files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(name, content):
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w:gz") as archive:
        entry = tarfile.TarInfo(name)
        entry.size = len(content)
        archive.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


FRAME = pl.DataFrame(PAIRS, ["follower", "followee"], orient="row")
SAVED = {
    "semicolons.csv": CLEAN.replace(",", ";"),
    "tabs.txt": CLEAN.replace(",", "\t"),
    "cr.csv": CLEAN.replace("\n", "\r"),
    "spaces.csv": CLEAN.replace(",", " , ").replace("\n", " \r\n\r\n"),
    "title.csv": "Who follows whom\n,\n" + CLEAN,
    "synonyms.csv": CLEAN.replace("follower,followee", "Source ID,Target"),
    "bom.csv": CLEAN.encode("utf-8-sig"),
    "wide.csv": CLEAN.encode("utf-16"),
    "windows.csv": CLEAN.encode("cp1252"),
    "a.csv.gz": gzip.compress(CLEAN.encode()),
    "a.csv.bz2": bz2.compress(CLEAN.encode()),
    "a.csv.xz": lzma.compress(CLEAN.encode()),
    "a.csv.zst": zstd.compress(CLEAN.encode()),
    "a.zip": zipped(**{"x/follows.csv": CLEAN, "x/truth/follows.csv": "source,target\na,b", "x/README.txt": "a b"}),
    "a.tar.gz": tarred("./follows.csv", CLEAN.encode()),
    "a.json": FRAME.write_json(),
    "a.jsonl": FRAME.write_ndjson(),
    "a.xlsx": workbook(["Follows"], [], FRAME.columns, *PAIRS),
}


@pytest.mark.parametrize("name", SAVED)
def test_however_a_table_is_saved_it_gives_the_same_rows(parsed, name):
    assert parsed(name, SAVED[name], *FOLLOWS) == (PAIRS, [])


@pytest.mark.parametrize("data", ["Привет".encode("cp1251"), "café ".encode() + b"\xff"])
def test_text_that_would_be_garbled_asks_for_its_encoding(tmp_path, data):
    (tmp_path / "users.csv").write_bytes(b"id,name\n1," + data + b"\n2,Ann\n")
    with pytest.raises(InputError, match="--encoding"):
        read_table(tmp_path / "users.csv", "users")


def test_frames_and_parquet_give_the_same_rows(tmp_path):
    FRAME.write_parquet(tmp_path / "anything")
    for data in (FRAME, FRAME.lazy(), pd.DataFrame(PAIRS, columns=FRAME.columns), tmp_path / "anything"):
        assert read_table(data, "follows").select(FRAME.columns).rows() == PAIRS
    floats = pd.DataFrame({"id": [1, 2], "text": ["a", "b"], "reply_to": [None, 1]})
    assert read_table(floats, "posts")["reply_to"].to_list() == [None, "1"]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.text('ab,;"\\\n\t é#', max_size=8), min_size=1, max_size=5), st.sampled_from(",;\t|"))
def test_any_quoted_text_comes_back(tmp_path_factory, texts, separator):
    path = tmp_path_factory.mktemp("table") / "posts.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = [(f"t{number}", "u", f"x{text}\\") for number, text in enumerate(texts)]
        csv.writer(file, delimiter=separator).writerows([("id", "author", "text"), *rows])
    assert read_table(path, "posts").select("id", "author", "text").rows() == rows


def test_bad_rows_are_rejected_with_their_lines_and_the_rest_is_kept(parsed):
    text = 'id,author,text\nt1,a,"two\nlines"\n1.44E+18,a,x\nt3,a,"open\nt4,a,x,y\n,a,x\nt6,a,ok\n'
    rows, rejected = parsed("posts.csv", text, "posts", "id")
    assert rows == [("t1",), ("t6",)]
    reasons = {it.line: it.reason for it in rejected}
    assert sorted(reasons) == [4, 5, 6, 7]
    assert "rounded" in reasons[4]
    assert "rounded" in parsed("a.xlsx", workbook(FRAME.columns, [1, 2], [1, 1.44e18]), *FOLLOWS)[1][0].reason


def test_json_streams_past_broken_records(parsed, monkeypatch):
    monkeypatch.setattr(records, "_CHUNK", 7)
    good = '{"follower": %d, "followee": "x"}\n'
    text = good % 1 + '{"follower": \n' + good % 3 + '{"a":' + "[" * 100_000 + "\n" + good % 5
    rows, rejected = parsed("follows.jsonl", text, "follows", "follower")
    assert (rows, [it.line for it in rejected]) == ([("1",), ("3",), ("5",)], [2, 4])
    assert "cut short" in parsed("follows.json", "[" + good % 1, *FOLLOWS)[1][0].reason


@pytest.mark.parametrize(
    "spelled",
    [
        *("2024-01-31T18:30:00Z", "2024-01-31 19:30:00+01:00", "2024/01/31 18:30", "31.01.2024 18:30"),
        *("1/31/2024 6:30 PM", "31/01/24 18:30:00", "Wed Jan 31 18:30:00 +0000 2024", "Wed, 31 Jan 2024 18:30:00 GMT"),
        *("January 31, 2024 6:30pm", "1706725800", "1706725800000", "45322.7708333333", "2024-01-31T18:30"),
    ],
)
def test_date_spellings(parsed, spelled):
    expected = int(datetime(2024, 1, 31, 18, 30, tzinfo=UTC).timestamp() * 1000)
    text = f'source,target,date\na,b,"{spelled}"'
    assert parsed("follows.csv", text, "follows", "created_at") == ([(expected,)], [])


def test_what_is_ambiguous_is_not_guessed(parsed):
    text = "source,target,date\na,b,01/02/1970"
    with pytest.raises(InputError, match="--dates"):
        parsed("follows.csv", text, *FOLLOWS)
    assert parsed("follows.csv", text, "follows", "created_at", dates="mdy")[0] == [(86_400_000,)]
    prices = parsed("products.csv", "id;price\na;1.299,50 €\nb;1.234\nc;0,5", "products", "price")
    assert prices == ([(1299.5,), (1234.0,), (0.5,)], [])
    assert parsed("products.csv", "id;price\na;1,234\nb;5", "products", "price")[1][0].line == 2


def test_columns_can_be_named(parsed):
    columns = {"follower": "Fan", "follows.followee": "Star"}
    assert parsed("x.csv", "Star,Fan\na,b", *FOLLOWS, columns=columns)[0] == [("b", "a")]
    assert parsed("followers.csv", "user_id,follower_id\na,b", *FOLLOWS)[0] == [("b", "a")]
    with pytest.raises(InputError, match="'Wieght'"):
        parsed("x.csv", CLEAN, *FOLLOWS, columns={"weight": "Wieght"})


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("weather.csv", "day,rain\nmon,3", "weather.csv is in no format"),
        ("follows.csv", "follower,followee\n", "Nothing was imported"),
        ("follows.csv", "", "is empty"),
        ("follows.csv", "follower,whom\na,b", "no column for followee"),
        ("messages.csv", "id,author,recipient,text\n1,a,b,hi", "private messages"),
        ("follows.csv.gz", gzip.compress(CLEAN.encode())[:-9], "damaged"),
        ("follows.csv", "follower,followee\na," + "x" * 1001, "limit of 1,000"),
        ("a.gz", gzip.compress(gzip.compress(tarred("a.zip", zipped(**{"follows.csv": CLEAN})))), "packed more than"),
    ],
    ids=range(8),
)
def test_what_cannot_be_read_is_refused_with_the_cause(parsed, name, content, message):
    with pytest.raises(InputError, match=message):
        parsed(name, content, *FOLLOWS)


def test_unpacking_stops_at_the_limit(parsed, monkeypatch):
    monkeypatch.setattr(limits, "unpacked_bytes", lambda _: 1 << 20)
    with pytest.raises(InputError, match="unpacks to more than"):
        parsed("follows.zip", zipped(**{"follows.csv": "source,target\n" + f"a,{'b' * 900}\n" * 2000}), *FOLLOWS)


def test_a_spilled_table_keeps_each_key_in_one_part_and_in_order(monkeypatch):
    monkeypatch.setattr(spool, "MEMORY", 10_000)
    frames = [{"users": [{"id": id, "name": name} for id in range(200)]} for name in "abc"]
    with closing(read(frames)) as reading:
        parts = list(reading.spool.parts("users"))
    assert len(parts) > 1
    names = [names for part in parts for names in part.group_by("id").agg("name")["name"].to_list()]
    assert names == [["a", "b", "c"]] * 200
