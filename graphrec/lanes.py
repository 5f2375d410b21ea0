"""Arithmetic on a whole row of 16 floats in one step, for kernels.

Numba unrolls a loop this short and then leaves it scalar, so the vector operation is spelled out.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

LANES = 16
_VECTOR = ir.VectorType(ir.FloatType(), LANES)


def _row(context: Any, builder: Any, kind: Any, array: Any, index: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [index])


def _add_scaled(typing: Any, total: Any, i: Any, rows: Any, j: Any, scale: Any) -> Any:
    if not all(array.dtype == types.float32 and array.layout == "C" for array in (total, rows)):
        return None

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        into = _row(context, builder, total, args[0], args[1])
        row = builder.load(_row(context, builder, rows, args[2], args[3]), align=4)
        first = builder.insert_element(ir.Constant(_VECTOR, None), args[4], ir.IntType(32)(0))
        spread = builder.shuffle_vector(first, first, ir.Constant(ir.VectorType(ir.IntType(32), LANES), None))
        builder.store(builder.fadd(builder.load(into, align=4), builder.fmul(row, spread)), into, align=4)

    return types.void(total, types.intp, rows, types.intp, types.float32), generate


add_scaled: Any = intrinsic(_add_scaled)
"""`add_scaled(total, i, rows, j, scale)` is `total[i] += scale * rows[j]`, for float32 arrays with LANES columns."""
