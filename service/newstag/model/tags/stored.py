"""The fit of the tags, as plain arrays."""

from typing import NamedTuple, Self

import numpy as np

from newstag.datatypes.limits import FINGERPRINT_BYTES
from newstag.datatypes.matrix import Floats
from newstag.model.material import Arrays
from newstag.model.tags.habits import Habits
from newstag.text.arrays.characters import decode, encode


class StoredTags(NamedTuple):
    tags: list[str]  # folded
    folds: dict[bytes, int]  # of each example, by its fingerprint, in the examples' order
    habits: Habits
    coefficients: Floats  # a row without each fold, and a last one with all
    cut: float  # the least score of a keyword, unless the user gives one

    def as_arrays(self) -> Arrays:
        return {
            "tags": encode("\n".join(self.tags)),
            "fingerprints": np.frombuffer(b"".join(self.folds), dtype=np.uint8),
            "folds": np.array(list(self.folds.values()), dtype=np.uint8),
            "coefficients": self.coefficients,
            "cut": np.array(self.cut),
            **self.habits._asdict(),
        }

    @classmethod
    def of(cls, arrays: Arrays) -> Self:
        fingerprints = map(bytes, arrays["fingerprints"].reshape(-1, FINGERPRINT_BYTES))
        return cls(
            decode(arrays["tags"]).split("\n"),
            dict(zip(fingerprints, arrays["folds"].tolist(), strict=True)),
            Habits._make(arrays[name] for name in Habits._fields),
            arrays["coefficients"],
            float(arrays["cut"]),
        )
