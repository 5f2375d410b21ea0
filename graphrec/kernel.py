"""Compiled kernels: cached on disk, and free of the GIL so that threads can run blocks side by side."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

F = TypeVar("F", bound=Callable[..., Any])
_OPTIONS: dict[str, Any] = {
    "error_model": "numpy",
    "fastmath": {"reassoc", "contract", "nsz"},
    "no_cfunc_wrapper": True,
}


def kernel(function: F) -> F:
    return cast(F, njit(cache=True, nogil=True, **_OPTIONS)(function))
