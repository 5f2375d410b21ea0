"""The saved queries and the style, in the forms that the classic and the new Neo4j Browser import."""

import csv
import io
import json
import re
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self
from urllib.parse import quote, urlencode

from graphrec.shipped import CYPHER
from graphrec.store.includes import bind, statement
from graphrec.store.queries import Queries

FOLDER = "graphrec"
_PARAMETER = re.compile(r"^// :param (\w+) => (.+)\n", re.MULTILINE)


@dataclass(frozen=True)
class SavedQuery:
    title: str
    comment: str
    parameters: dict[str, str]
    """An example for each, as a Cypher literal."""
    body: str

    @classmethod
    def parse(cls, text: str) -> Self:
        body = statement(text)
        heading = _PARAMETER.sub("", text.partition(body)[0])
        title, *comment = [line.removeprefix("//").strip() for line in heading.splitlines()] or [""]
        return cls(title, "\n".join(comment), dict(_PARAMETER.findall(text)), body)

    def __str__(self) -> str:
        comments = [self.title, *self.comment.splitlines()]
        if self.parameters:
            comments.append(f"Parameters: {', '.join(self.parameters)}. Run 'Set the parameters' first.")
        return "".join(f"// {line}\n" for line in comments) + self.body


_UNTANGLE = SavedQuery(
    "2. Draw only what is returned",
    "Browser otherwise adds every relationship among the nodes shown.",
    {},
    ":config autoComplete: false",  # with braces it would reset all other settings
)


def query_names() -> list[str]:
    """The queries for people: those at the top of cypher/, which graphrec runs too, and those in browser/."""
    return [f"{folder}{path.stem}" for folder in ("", "browser/") for path in sorted(CYPHER.glob(f"{folder}*.cypher"))]


def saved_queries(queries: Queries, values: Mapping[str, str]) -> list[SavedQuery]:
    """A script that sets all parameters, to these `values` or else their examples, and then the queries."""
    saved, chosen = [SavedQuery.parse(queries[name]) for name in query_names()], literals(values)
    for query in saved:
        chosen |= {name: example for name, example in query.parameters.items() if name not in chosen}
    # One command each: the classic Browser reads a map of parameters as JSON, where 10 is a float.
    commands = "\n".join(f":param {name} => {value};" for name, value in chosen.items())
    setter = SavedQuery("1. Set the parameters", "Edit the values, then run this.", {}, commands)
    return [setter, *sorted(saved, key=lambda query: query.title)]


def literals(values: Mapping[str, str]) -> dict[str, str]:
    """Strings as Cypher literals. Browser cuts a link's query short at # and &, and commands at a semicolon."""
    return {
        name: re.sub("[#&;]", lambda sign: f"\\u{ord(sign[0]):04x}", json.dumps(text, ensure_ascii=False))
        for name, text in values.items()
    }


def link(browser: str, database_uri: str, database: str | None, query: SavedQuery, values: Mapping[str, str]) -> str:
    """An address that opens Browser with the query in its editor, ready to run."""
    text = f"// {query.title}\n{bind(query.body, query.parameters | literals(values))}"
    fields = {"dbms": database_uri} | ({"db": database} if database else {}) | {"cmd": "edit", "arg": text}
    return f"{browser}?{urlencode(fields, quote_via=quote, safe=':/@')}"


def classic_zip(saved: list[SavedQuery]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for query in (*saved, _UNTANGLE):
            name = re.sub(r"\W+", "_", query.title.lower()).strip("_")
            archive.writestr(zipfile.ZipInfo(f"{FOLDER}/{name}.cypher"), str(query))
    return buffer.getvalue()


def new_csv(saved: list[SavedQuery]) -> bytes:
    buffer = io.StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    writer.writerow(["name", "description", "query", "id", "parentId", "isFolder", "isProtected"])
    writer.writerow([FOLDER, "", "", 0, "", "true", "false"])
    for number, query in enumerate(saved, 1):
        writer.writerow([query.title, query.comment.replace("\n", " "), query, number, 0, "false", "false"])
    return buffer.getvalue().encode()


def style(queries: Queries, handles: bool) -> str:
    """The GraSS style in the graph's own names. In a graph without `handles`, accounts show their ids."""

    def renamed(rule: re.Match[str]) -> str:
        kind, mapping = rule[1], queries.mapping
        settings = rule[2] if handles else rule[2].replace("{handle}", "{id}")
        settings = re.sub(r"\{(\w+)\}", lambda caption: f"{{{mapping.property(kind, caption[1])}}}", settings)
        return f".{mapping.name(kind)} {settings}"

    return re.sub(r"\.(\w+) (\{.*)", renamed, (CYPHER / "browser" / "graphrec.grass").read_text(encoding="utf-8"))
