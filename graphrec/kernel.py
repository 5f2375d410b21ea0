"""Compiled kernels: cached on disk, and free of the GIL so that threads can run blocks side by side."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numba import njit

_OPTIONS: dict[str, Any] = {
    "cache": True,
    "nogil": True,
    "error_model": "numpy",
    "fastmath": {"reassoc", "contract", "nsz"},
    "no_cfunc_wrapper": True,
}
_LEAN: dict[str, Any] = {**_OPTIONS, "_nrt": False}
_EXACT: dict[str, Any] = {**_LEAN, "fastmath": False}

whole = cast(Callable[[Any], int], np.int64)
"""For integers passed to a kernel, which is compiled again for each width and for each constant."""


def kernel[F: Callable[..., Any]](function: F) -> F:
    return cast(F, njit(**_OPTIONS)(function))


def exact_kernel[F: Callable[..., Any]](function: F) -> F:
    """A lean kernel that sums in the order written, so that its copy inside another kernel gives the same bits."""
    return cast(F, njit(**_EXACT)(function))


def lean_kernel[F: Callable[..., Any]](function: F) -> F:
    """A kernel that makes and returns no array. It counts no references, which threads would otherwise contend for."""
    return cast(F, njit(**_LEAN)(function))
