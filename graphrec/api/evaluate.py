"""Measuring the methods."""

import os
from collections.abc import Callable, Iterable, Sequence
from inspect import signature
from pathlib import Path
from typing import Any

from graphrec.api.client import Client
from graphrec.errors import InputError, NotReadyError
lazy from graphrec.jobs.evaluate import Run, evaluate_as_papers, evaluate_hidden_links

TASKS = ("follows", "interests", "products")
PROTOCOLS = ("hidden", "paper")


class EvaluateCalls(Client):
    def evaluate(
        self,
        methods: str | Sequence[str] | None = None,
        *,
        truth: object = None,
        share: float | None = None,
        k: int | None = None,
        links: str | Sequence[str] | None = None,
        popularity: float | Sequence[float] | None = None,
        threshold: float | None = None,
        follow_backs: bool = True,
        sample: int | None = None,
        seed: int | None = None,
        protocol: str = "hidden",
        task: str | None = None,
        plot: str | os.PathLike[str] | None = None,
    ) -> Any:
        """Measure the who-to-follow methods (by default all) on this graph. Nothing in the database changes.

        A `share` of the links (0.1) is hidden, the latest if they have dates; or `truth`, a file or data frame of
        follows that the graph lacks, holds the links to find. Each method makes lists of `k` (10), at each given
        `popularity` and with its own `threshold`, for all accounts with a link to find or a `sample` of them.
        `links` says what counts as a link. Without `follow_backs`, an account's followers are neither suggested nor
        looked for. `plot` names a PNG, SVG or PDF file to draw. Returns `Rows` of `MethodScore`, best first.

        `protocol="paper"` runs the papers' own tests instead, and returns `PaperTests`. The tasks "interests" and
        "products" return what `evaluate_interests` and `evaluate_products` do. The default is `default_task()`.
        """
        if task not in (None, *TASKS):
            raise InputError(f"task must be one of {', '.join(TASKS)}, not {task!r}.")
        if protocol not in PROTOCOLS:
            raise InputError(f"protocol must be one of {', '.join(PROTOCOLS)}, not {protocol!r}.")
        if truth is not None and share is not None:
            raise InputError("Give either a truth file or a share of the data to hide, not both.")
        dials = [popularity] if isinstance(popularity, int | float) else popularity
        settings = _given(methods=_names(methods), links=_names(links), sample=sample, seed=seed)
        settings |= _given(plot=plot and Path(plot).expanduser())
        options = _given(truth=truth, share=share, k=k, threshold=threshold, follow_backs=follow_backs and None)
        options |= _given(popularity=None if dials is None else list(dict.fromkeys(dials)) or None)
        task = task or self.default_task()
        if task != "follows":
            options |= settings | _given(protocol=None if protocol == "hidden" else protocol)
            return _call(getattr(self, f"evaluate_{task}"), f"the task {task}", options)

        job = evaluate_as_papers if protocol == "paper" else evaluate_hidden_links
        return _call(job, f"the protocol {protocol}", options, self._db, Run(**settings))

    def default_task(self) -> str:
        """What `evaluate` measures unless told: the first of follows, interests and products that there is data for."""
        has = self._db.one("evaluate/data")
        for task in TASKS:
            if has[task]:
                return task
        if has["interactions"]:
            return "follows"
        raise NotReadyError(
            "There are no links, interests or products to evaluate on. Add some with `graphrec import`."
        )


def _names(names: str | Iterable[str] | None) -> list[str] | None:
    listed = [names] if isinstance(names, str) else names or ()
    return list(dict.fromkeys(" ".join(listed).replace(",", " ").lower().split())) or None


def _given(**options: object) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _call(function: Callable[..., Any], what: str, options: dict[str, Any], *arguments: object) -> Any:
    """An option that would have no effect is refused, so that no figure is read as if it had."""
    if foreign := [name for name in options if name not in signature(function).parameters]:
        raise InputError(f"{foreign[0]} does not apply to {what}. Leave it out.")
    return function(*arguments, **options)
