"""Array types, and arrays laid out for the vector loads of `simd`."""

import math
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

Doubles: TypeAlias = NDArray[np.float64]
Singles: TypeAlias = NDArray[np.float32]
Integers: TypeAlias = NDArray[np.int64]

_CACHE_LINE = 64


def aligned_zeros(shape: tuple[int, ...], dtype: DTypeLike = np.float64) -> NDArray[Any]:
    """Zeros that start on a cache line: a vector load that straddles two lines costs twice as much."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    raw = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -raw.ctypes.data % _CACHE_LINE
    return raw[start : start + size].view(dtype).reshape(shape)


def in_blocks(table: NDArray[Any], lanes: int, dtype: DTypeLike = np.float64) -> NDArray[Any]:
    """A [row, column] table as [block, column, lane], with zeros after its last row."""
    rows, columns = table.shape
    blocks = aligned_zeros((-(-rows // lanes), columns, lanes), dtype)
    block, lane = np.divmod(np.arange(rows), lanes)
    blocks[block, :, lane] = table
    return blocks
