"""Compiled kernels: cached on disk, and free of the GIL so that threads can run blocks side by side."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    return cast(
        F,
        njit(
            cache=True, nogil=True, no_cfunc_wrapper=True, error_model="numpy", fastmath={"reassoc", "contract", "nsz"}
        )(function),
    )
