"""Arithmetic on a whole row of 16 floats in one step, for kernels.

Numba unrolls a loop this short and then leaves it scalar, so the vector operations are spelled out. Each takes
C-ordered float32 arrays with LANES columns, and row numbers, which it does not check.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.extending import intrinsic

LANES = 16
_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_ROW = (types.Array(types.float32, 2, "C", readonly=True), types.intp)


def _operation(result: Any, rows: int, scaled: bool, emit: Callable[..., Any]) -> Any:
    """An intrinsic's signature and code. `emit` gets the rows' values; a vector that it returns replaces the first."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        places = []
        for array, index in zip(args[0 : 2 * rows : 2], args[1 : 2 * rows : 2], strict=True):
            data = context.make_array(_ROW[0])(context, builder, array).data
            places.append(builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [index]))
        values = [builder.load(place, align=4) for place in places]
        if scaled:
            first = builder.insert_element(ir.Constant(_VECTOR, None), args[-1], ir.IntType(32)(0))
            values.append(builder.shuffle_vector(first, first, ir.Constant(ir.VectorType(ir.IntType(32), LANES), None)))
        value = emit(builder, *values)
        if result != types.void:
            return value
        builder.store(value, places[0], align=4)
        return None

    return result(*_ROW * rows, *[types.float32] * scaled), generate


def _add_scaled(typing: Any, total: Any, i: Any, rows: Any, j: Any, scale: Any) -> Any:
    return _operation(types.void, 2, True, lambda ops, t, a, s: ops.fadd(t, ops.fmul(a, s)))


def _add_product(typing: Any, total: Any, i: Any, first: Any, j: Any, second: Any, k: Any, scale: Any) -> Any:
    return _operation(types.void, 3, True, lambda ops, t, a, b, s: ops.fadd(t, ops.fmul(ops.fmul(a, b), s)))


def _keep_larger(typing: Any, best: Any, i: Any, rows: Any, j: Any) -> Any:
    return _operation(types.void, 2, False, lambda ops, t, a: ops.select(ops.fcmp_ordered(">", a, t), a, t))


def _dot(typing: Any, first: Any, i: Any, second: Any, j: Any) -> Any:
    def emit(ops: Any, a: Any, b: Any) -> Any:
        kind = ir.FunctionType(ir.FloatType(), [ir.FloatType(), _VECTOR])
        add = get_or_insert_function(ops.module, kind, f"llvm.vector.reduce.fadd.v{LANES}f32")
        return ops.call(add, [ir.FloatType()(0), ops.fmul(a, b)], fastmath=("reassoc", "nsz"))

    return _operation(types.float32, 2, False, emit)


add_scaled: Any = intrinsic(_add_scaled)
"""`add_scaled(total, i, rows, j, scale)` is `total[i] += scale * rows[j]`."""
add_product: Any = intrinsic(_add_product)
"""`add_product(total, i, first, j, second, k, scale)` is `total[i] += scale * first[j] * second[k]`."""
keep_larger: Any = intrinsic(_keep_larger)
"""`keep_larger(best, i, rows, j)` is `best[i] = maximum(best[i], rows[j])`."""
dot: Any = intrinsic(_dot)
"""`dot(first, i, second, j)` is `first[i] @ second[j]`."""
