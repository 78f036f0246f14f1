"""A linear model on one kind of signs, as it is stored and applied.

score of a class = Σ v·w / ‖v‖      v: a sign's value times its scale; w: its weight for the class
"""

from functools import cached_property
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from newstag.datatypes.matrix import Floats
from newstag.model.categories.correction.signs import Keys, Signs, Singles
from newstag.model.material import Arrays
from newstag.text.arrays.table import Hashes, Table

# A dense table multiplies several times faster than a sparse one. This bounds it to 32 MB.
_TABLE_CELLS = 8_000_000


class Linear:
    """`scales` and `weights` have one row more than `keys`: it stands for every other sign."""

    def __init__(self, keys: Keys, scales: Singles, weights: csr_array) -> None:
        self._keys, self._scales, self._weights = keys, scales, weights

    @classmethod
    def from_arrays(cls, arrays: Arrays, name: str, classes: int) -> Self:
        keys = arrays[f"{name}_keys"]
        scales = arrays[f"{name}_scales"].astype(np.float32)
        values = arrays[f"{name}_weights"].astype(np.float32)
        starts = np.append(0, np.cumsum(arrays[f"{name}_sizes"], dtype=np.int64))
        weights = csr_array((values, arrays[f"{name}_classes"], starts), (len(scales), classes))
        return cls(keys, scales, weights)

    def to_arrays(self, name: str) -> Arrays:
        """Signs without a weight are left out. They are rare, like those that were never seen."""
        sizes = np.diff(self._weights.indptr)
        kept = np.append(sizes[:-1] > 0, True)
        small = np.min_scalar_type(self._weights.shape[1])
        return {
            f"{name}_keys": self._keys[kept[:-1]],
            f"{name}_scales": self._scales[kept].astype(np.float16),
            f"{name}_sizes": sizes[kept].astype(small),
            f"{name}_classes": self._weights.indices.astype(small),
            f"{name}_weights": self._weights.data.astype(np.float16),
        }

    def scores(self, signs: Signs) -> Floats:
        """Articles by classes."""
        product = self._vectors(signs) @ self._table
        scores: Floats = product if isinstance(product, np.ndarray) else product.toarray()
        return scores.astype(np.float64)

    def margins(self, signs: Signs, winner: int, loser: int) -> Floats:
        """Per entry: what it adds to the lead of one class over another."""
        vectors = self._vectors(signs)
        pair = self._weights[vectors.indices][:, [winner, loser]].toarray().astype(np.float64)
        margins: Floats = vectors.data * (pair[:, 0] - pair[:, 1])
        return margins

    def _vectors(self, signs: Signs) -> csr_array:
        columns = self._columns.get(_widened(signs.keys))
        values = csr_array((signs.values, columns, signs.starts), self._shape(signs))
        return scaled(values, self._scales)

    def _shape(self, signs: Signs) -> tuple[int, int]:
        return len(signs.starts) - 1, len(self._scales)

    @cached_property
    def _columns(self) -> Table[np.int64]:
        return Table(_widened(self._keys), np.arange(len(self._keys)), missing=len(self._keys))

    @cached_property
    def _table(self) -> Singles | csr_array:
        signs, classes = self._weights.shape
        return self._weights.toarray() if signs * classes <= _TABLE_CELLS else self._weights


def scaled(values: csr_array, scales: Singles) -> csr_array:
    """Each value times the scale of its column, in rows of length 1."""
    data = values.data * scales.take(values.indices)
    sizes = np.diff(values.indptr)
    filled = sizes > 0
    lengths = np.sqrt(np.add.reduceat(data * data, values.indptr[:-1][filled]))
    data /= np.maximum(lengths, np.finfo(np.float32).tiny).repeat(sizes[filled])
    return csr_array((data, values.indices, values.indptr), values.shape)


def _widened(keys: Keys) -> Hashes:
    return keys.astype(np.uint64) << np.uint64(32)
