"""One query inside another, so that a rule such as eligibility is written once."""

import re
from collections.abc import Callable, Mapping
from textwrap import indent

_INCLUDE = re.compile(r"^( *)// include ([\w/]+)(?: with (.+))?$", re.MULTILINE)


def expand(query: str, load: Callable[[str], str]) -> str:
    """The query with each line `// include NAME` or `// include NAME with $a = x, $b = y` replaced by that query."""

    def included(line: re.Match[str]) -> str:
        values = dict(re.findall(r"\$(\w+) = ([^,]+)", line[3] or ""))
        return indent(bind(statement(load(line[2])), values), line[1])

    return _INCLUDE.sub(included, query)


def statement(query: str) -> str:
    """The query without the comments that open it."""
    return re.sub(r"\A(?://.*\n)+", "", query).strip()


def bind(query: str, values: Mapping[str, str]) -> str:
    """The query with Cypher expressions in place of the named parameters."""
    return re.sub(r"\$(\w+)", lambda parameter: values.get(parameter[1], parameter[0]), query)
