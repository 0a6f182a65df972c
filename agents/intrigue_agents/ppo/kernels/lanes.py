"""Two inner loops, written with LLVM's vectors so that they stay in registers on any processor."""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils, config
from numba.extending import intrinsic

WORD = 32
_WHOLE = {*types.integer_domain, types.boolean}


def _array(context: Any, builder: Any, sort: Any, array: Any) -> Any:
    return context.make_array(sort)(context, builder, array)


def _vector_at(context: Any, builder: Any, sort: Any, array: Any, index: Any, lanes: int) -> Any:
    """A pointer to `lanes` elements of a contiguous array, from a flat index."""
    data = _array(context, builder, sort, array).data
    vector = ir.VectorType(context.get_data_type(sort.dtype), lanes)
    return builder.bitcast(builder.gep(data, [index]), vector.as_pointer())


def row_adder(lanes: int) -> Callable[..., None]:
    """`add(result, i, j, matrix, columns, values, start, stop)`, for contiguous float32 arrays.

    For each k from `start` to `stop` it adds `values[k] * matrix[columns[k]]` to `result[i]`, in
    the `lanes` places from j.
    """

    def plainly(result: Any, i: int, j: int, matrix: Any, *entries: Any) -> None:
        columns, values, start, stop = entries
        result[i, j : j + lanes] += values[start:stop] @ matrix[columns[start:stop], j : j + lanes]

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        result, _, _, matrix, columns, values, _, _ = zip(signature.args, args, strict=True)
        _, i, j, *_, start, stop = args
        width = builder.extract_value(_array(context, builder, *matrix).shape, 1)
        vector, zero = ir.VectorType(ir.FloatType(), lanes), ir.IntType(32)(0)

        def place(array: Any, row: Any) -> Any:
            index = builder.add(builder.mul(row, width), j)
            return _vector_at(context, builder, array[0], array[1], index, lanes)

        def entry(array: Any, k: Any) -> Any:
            return builder.load(builder.gep(_array(context, builder, *array).data, [k]))

        total = cgutils.alloca_once_value(builder, builder.load(place(result, i), align=4))
        with cgutils.for_range(builder, stop, start) as loop:
            column = builder.zext(entry(columns, loop.index), width.type)
            value = builder.insert_element(vector(None), entry(values, loop.index), zero)
            value = builder.shuffle_vector(value, value, ir.VectorType(zero.type, lanes)(None))
            row = builder.load(place(matrix, column), align=4)
            product = builder.fmul(value, row, flags=["contract"])
            builder.store(builder.fadd(builder.load(total), product, flags=["contract"]), total)
        builder.store(builder.load(total), place(result, i), align=4)
        return context.get_dummy_value()

    def typed(
        _: Any, result: Any, i: Any, j: Any, matrix: Any, columns: Any, values: Any, a: Any, b: Any
    ) -> Any:
        if all(x.layout == "C" and x.dtype == types.float32 for x in (result, matrix, values)):
            index = types.intp
            return types.none(result, index, index, matrix, columns, values, index, index), generate

    return plainly if config.DISABLE_JIT else intrinsic(typed)


def _nonzero_plainly(dense: np.ndarray, index: int) -> int:
    return sum(1 << bit for bit in np.flatnonzero(dense.reshape(-1)[index : index + WORD]).tolist())


@intrinsic
def _nonzero_at_once(_: Any, dense: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = builder.load(_vector_at(context, builder, dense, args[0], args[1], WORD), align=1)
        compare = builder.icmp_signed if dense.dtype in _WHOLE else builder.fcmp_unordered
        bits = builder.bitcast(compare("!=", vector, vector.type(None)), ir.IntType(WORD))
        return builder.zext(bits, ir.IntType(64))

    return types.int64(dense, types.intp), generate


nonzero_bits = _nonzero_plainly if config.DISABLE_JIT else _nonzero_at_once
"""Which of `WORD` elements of a contiguous array are not zero, from a flat index."""
