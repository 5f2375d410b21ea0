"""Sixteen floats as one value in kernels, with +, - and * among them and with numbers.

Numba unrolls a loop this short and then leaves it scalar, so the vector operations are spelled out. They read and
write the first LANES entries of contiguous float32 arrays, whose length they do not check.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.extending import intrinsic, models, overload, register_model

from graphrec.arrays import Array
from graphrec.kernel import lean_kernel

LANES = 16
_VECTOR, _INT = ir.VectorType(ir.FloatType(), LANES), ir.IntType(32)
_FLOATS, _INDICES = (types.Array(kind, 1, "C", readonly=True) for kind in (types.float32, types.uint32))


class _Lanes(types.Type):
    pass


_LANES = _Lanes("lanes")
register_model(_Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def zero_rows(rows: int, width: int = LANES) -> Array:
    """Rows of zeros that start on lines of the cache. Only the pages that get used cost any time."""
    memory = np.zeros(rows * width + LANES, np.float32)
    start = -memory.ctypes.data // 4 % LANES
    return memory[start : start + rows * width].reshape(rows, width)


@lean_kernel
def slot_of(slot: Array, owner: Array, item: np.uint32, used: int) -> tuple[np.uint32, int]:
    """The item's row in a packed table, the next free one if its `slot` is 0, and the number of rows in use."""
    used += slot[item] == 0
    row = np.uint32(slot[item] if slot[item] else used)
    slot[item], owner[row] = row, item
    return row, used


def _operation(result: Any, emit: Callable[..., Any], *kinds: Any) -> Any:
    """An intrinsic's signature and code. `emit` gets an array as its address, and a number in all lanes."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        def passed(kind: Any, value: Any) -> Any:
            if isinstance(kind, types.Array):
                return context.make_array(kind)(context, builder, value).data
            if kind == _LANES:
                return value
            first = builder.insert_element(_VECTOR(None), value, _INT(0))
            return builder.shuffle_vector(first, first, ir.VectorType(_INT, LANES)(None))

        return emit(builder, *map(passed, signature.args, args, strict=False))

    return result(*(types.float32 if isinstance(kind, types.Number) else kind for kind in kinds)), generate


def _call(ops: Any, name: str, result: Any, *args: Any) -> Any:
    kind = ir.FunctionType(result, [arg.type for arg in args])
    function = get_or_insert_function(ops.module, kind, f"llvm.{name}.v{LANES}f32")
    return ops.call(function, args, fastmath=("reassoc", "nsz", "nnan"))


def _load(typing: Any, row: Any) -> Any:
    return _operation(_LANES, lambda ops, at: ops.load(ops.bitcast(at, _VECTOR.as_pointer()), align=4), _FLOATS)


def _store(typing: Any, row: Any, value: Any) -> Any:
    def emit(ops: Any, at: Any, lanes: Any) -> None:
        ops.store(lanes, ops.bitcast(at, _VECTOR.as_pointer()), align=4)

    return _operation(types.void, emit, _FLOATS, value)


def _gather(typing: Any, values: Any, indices: Any) -> Any:
    def emit(ops: Any, table: Any, index: Any) -> Any:
        lanes = _VECTOR(None)
        for lane in map(_INT, range(LANES)):
            place = ops.zext(ops.load(ops.gep(index, [lane])), ir.IntType(64))
            lanes = ops.insert_element(lanes, ops.load(ops.gep(table, [place])), lane)
        return lanes

    return _operation(_LANES, emit, _FLOATS, _INDICES)


def _filled(typing: Any, number: Any) -> Any:
    return _operation(_LANES, lambda ops, lanes: lanes, number)


def _root(typing: Any, lanes: Any) -> Any:
    return _operation(_LANES, lambda ops, a: _call(ops, "sqrt", _VECTOR, a), lanes)


def _total(typing: Any, lanes: Any) -> Any:
    zero = ir.FloatType()(0)
    return _operation(types.float32, lambda ops, a: _call(ops, "vector.reduce.fadd", zero.type, zero, a), lanes)


def _largest(typing: Any, lanes: Any) -> Any:
    return _operation(types.float32, lambda ops, a: _call(ops, "vector.reduce.fmax", ir.FloatType(), a), lanes)


def _pairwise(emit: Callable[..., Any]) -> Any:
    return intrinsic(lambda typing, a, b: _operation(_LANES, emit, a, b))


def _define(symbol: Any, instruction: str) -> None:
    compute = _pairwise(lambda ops, a, b: getattr(ops, instruction)(a, b, flags=("contract",)))
    overload(symbol, inline="always")(lambda a, b: (lambda a, b: compute(a, b)) if _LANES in (a, b) else None)


for _symbol, _instruction in (("add", "fadd"), ("iadd", "fadd"), ("sub", "fsub"), ("mul", "fmul"), ("truediv", "fdiv")):
    _define(getattr(operator, _symbol), _instruction)

load: Any = intrinsic(_load)
store: Any = intrinsic(_store)
"""`store(row, value)` is `row[:LANES] = value`."""
gather: Any = intrinsic(_gather)
"""`gather(values, indices)` is `values[indices[:LANES]]`."""
filled: Any = intrinsic(_filled)
root: Any = intrinsic(_root)
total: Any = intrinsic(_total)
largest: Any = intrinsic(_largest)
larger = _pairwise(lambda ops, a, b: ops.select(ops.fcmp_ordered(">", a, b), a, b))
smaller = _pairwise(lambda ops, a, b: ops.select(ops.fcmp_ordered("<", a, b), a, b))
