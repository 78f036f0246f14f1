"""The fit: all that is derived from the examples. A pure, repeatable function of its material."""

from collections import defaultdict
from collections.abc import Callable
from io import BytesIO

import numpy as np

from newstag.model.categories import fit_categories
from newstag.model.channels import fit_channels
from newstag.model.material import Arrays, Material
from newstag.model.tags import fit_tags

Fit = dict[str, Arrays]  # by part

LAYOUT = 3  # goes up whenever a part's arrays change their meaning; other fits are then made anew
_PARTS: dict[str, Callable[[Material], Arrays]] = {
    "categories": fit_categories,
    "channels": fit_channels,
    "tags": fit_tags,
}


def make_fit(material: Material) -> Fit:
    return {name: fit_part(material) for name, fit_part in _PARTS.items()}


def held_out_accuracy(fit: Fit) -> float | None:
    accuracy = fit["categories"].get("accuracy")
    return None if accuracy is None else float(accuracy)


def encode_fit(fit: Fit) -> bytes:
    named = {f"{part}.{name}": array for part, own in fit.items() for name, array in own.items()}
    np.savez(file := BytesIO(), allow_pickle=False, **named)
    return file.getvalue()


def decode_fit(encoded: bytes) -> Fit:
    """A part that it lacks has no arrays."""
    fit: Fit = defaultdict(dict)
    with np.load(BytesIO(encoded), allow_pickle=False) as named:
        for full_name, array in named.items():
            part, _, name = full_name.partition(".")
            fit[part][name] = array
    return fit
