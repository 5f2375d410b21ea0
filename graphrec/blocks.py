"""Running a pure function on blocks of accounts: on this machine's cores, or on a Dask cluster."""

import os
import pickle
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from threadpoolctl import threadpool_limits

from graphrec.errors import InputError

_Submit = Callable[[Any], Any]


def cores() -> int:
    return os.process_cpu_count() or 1


def map_blocks[Shared, Block, Result](
    function: Callable[[Shared, Block], Result], shared: Shared, blocks: Iterable[Block], scheduler: str | None = None
) -> Iterator[Result]:
    """`function(shared, block)` for each block, in order. Only a few results wait at a time, so memory is bounded.

    With a scheduler's address, the function must be importable on the workers and `shared` must pickle.
    """
    with _cluster(function, shared, scheduler) if scheduler else _threads(function, shared) as (submit, width):
        running: deque[Any] = deque()
        try:
            for block in blocks:
                running.append(submit(block))
                if len(running) > 2 * width:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        finally:
            for future in running:
                future.cancel()


@contextmanager
def _threads(function: Callable[[Any, Any], Any], shared: object) -> Iterator[tuple[_Submit, int]]:
    # One BLAS thread a block: the blocks fill the cores, and sums do not depend on how many there are.
    with threadpool_limits(1, "blas"), ThreadPoolExecutor(cores()) as pool:
        yield lambda block: pool.submit(function, shared, block), cores()


@contextmanager
def _cluster(function: Callable[[Any, Any], Any], shared: object, address: str) -> Iterator[tuple[_Submit, int]]:
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError("A scheduler needs Dask. Install graphrec with its `cluster` extra.") from error
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address}. Start one with `dask scheduler`.") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=60)
        except TimeoutError as error:
            raise InputError(f"The scheduler at {address} has no workers. Start some with `dask worker`.") from error
        # A task, unlike scattered data, is run again when the workers that hold its result die.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            held = client.submit(pickle.loads, pickle.dumps(shared), pure=False)
        width = sum(client.nthreads().values())
        yield lambda block: client.submit(_on_worker, function, held, block, pure=False), width


def _on_worker(function: Callable[[Any, Any], Any], shared: object, block: object) -> Any:
    threadpool_limits(1, "blas")
    return function(shared, block)
