"""Strings and sparse matrices as the plain arrays of a stored model."""

import json
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from graphrec.arrays import Array, Matrix, Model


def pack_strings(strings: Sequence[str]) -> Array:
    return np.frombuffer(json.dumps(list(strings)).encode(), np.uint8)


def unpack_strings(packed: Array) -> list[str]:
    return list(json.loads(packed.tobytes()))


def pack_matrix(name: str, matrix: Matrix) -> Model:
    matrix.eliminate_zeros()
    matrix.sort_indices()
    return {
        f"{name}_data": matrix.data.astype(np.float32),
        f"{name}_indices": matrix.indices.astype(np.int32),
        f"{name}_indptr": matrix.indptr.astype(np.int32),
        f"{name}_shape": np.array(matrix.shape),
    }


def unpack_matrix(name: str, model: Model) -> Matrix:
    rows, columns = model[f"{name}_shape"].tolist()
    return csr_array((model[f"{name}_data"], model[f"{name}_indices"], model[f"{name}_indptr"]), shape=(rows, columns))
