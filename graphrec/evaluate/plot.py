"""Drawing an evaluation. Needs the `plot` extra."""

from collections.abc import Sequence
from pathlib import Path

lazy from matplotlib.axes import Axes
lazy from matplotlib.figure import Figure

from graphrec.errors import InputError
from graphrec.results.evaluate import Estimate, MethodScore, PaperTests
from graphrec.results.rows import Rows

_FORMATS = (".png", ".svg", ".pdf")


def check_plot(path: Path) -> None:
    """Fail now, not after minutes of evaluation."""
    if path.suffix.lower() not in _FORMATS:
        raise InputError(f"The name of the plot must end in {', '.join(_FORMATS)}, and {path} does not.")
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(f"The plot cannot be saved as {path}. Name a file in a folder that exists.")
    try:
        import matplotlib  # noqa: F401
    except ImportError as error:
        raise InputError("A plot needs matplotlib. Install graphrec with its `plot` extra.") from error


def save_plot(result: Rows[MethodScore] | PaperTests, path: Path) -> None:
    figure = Figure(figsize=(13, 4.5), layout="constrained")
    if isinstance(result, PaperTests):
        _paper_tests(result, figure.subplots(1, 1 + 2 * bool(result.positive_shares), squeeze=False)[0])
    else:
        _hidden_links(result, figure.subplots(1, 3))
    figure.savefig(path, dpi=150)


def _hidden_links(rows: Rows[MethodScore], panels: Sequence[Axes]) -> None:
    dialled, measure = len({row.popularity for row in rows}) > 1, f"nDCG@{rows[0].k}"
    names = [f"{row.method} at {row.popularity:g}" if dialled else row.method for row in rows]
    _bars(panels[0], f"All {rows[0].accounts:,} accounts", measure, names, [row.ndcg for row in rows])
    few = [row.few_follows for row in rows if row.few_follows]
    title = f"The {few[0].accounts:,} with few follows" if few else "No account has few follows"
    _bars(panels[1], title, measure, names[: len(few)], [part.ndcg for part in few])
    for method in dict.fromkeys(row.method for row in rows):
        curve = sorted((row.popularity, row.coverage, row.ndcg.mean) for row in rows if row.method == method)
        panels[2].plot(*list(zip(*curve, strict=True))[1:], "o-", label=method, clip_on=False)
    panels[2].set(title="Accuracy against reach", xlabel="coverage", ylabel=measure, xlim=(0, 1), ylim=(0, None))
    panels[2].legend(fontsize="small")


def _paper_tests(tests: PaperTests, panels: Sequence[Axes]) -> None:
    rows, shares = tests.sample_networks, tests.positive_shares
    _bars(panels[0], "Sample networks", "accuracy", [row.method for row in rows], [row.accuracy for row in rows])
    if not shares:
        return
    names = [f"{row.method}, {row.group}" for row in shares]
    _bars(panels[1], "Whose tweets pass", "share positive", names, [row.positive for row in shares])
    for method in dict.fromkeys(row.method for row in tests.pool_precision):
        points = [row for row in tests.pool_precision if row.method == method]
        panels[2].plot([row.k for row in points], [row.precision.mean for row in points], "o-", label=method)
    if tests.pool_precision:
        panels[2].axhline(tests.pool_precision[0].chance, color="grey", linestyle=":", label="chance")
        panels[2].legend(fontsize="small")
    panels[2].set(title="Finding one's own followees", xlabel="list size", ylabel="precision", ylim=(0, None))


def _bars(panel: Axes, title: str, measure: str, names: list[str], values: list[Estimate]) -> None:
    margins = [[value.mean - value.low for value in values], [value.high - value.mean for value in values]]
    panel.barh(names, [value.mean for value in values], xerr=margins if values else None, capsize=3)
    panel.invert_yaxis()
    panel.set(title=title, xlabel=f"{measure}, with 95% interval", xlim=(0, None))
