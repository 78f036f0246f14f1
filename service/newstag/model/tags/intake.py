"""The examples that the fit takes in, and their tags. It is bounded."""

from collections import Counter
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from newstag.datatypes.analysis import MAX_TERM_LENGTH
from newstag.datatypes.batching import in_batches
from newstag.datatypes.example import Example
from newstag.model.keywords.shortlist import shortlist
from newstag.model.keywords.weight import weigh
from newstag.model.material import Kept, Material
from newstag.model.tags.candidates import LEADING, Candidates
from newstag.model.tags.features import Features, describe
from newstag.model.tags.search import SHORTEST_TAG, TagSearch
from newstag.text.arrays.characters import fold
from newstag.text.clean.cleaning import visible

LEAST_EXAMPLES = 20
MOST_EXAMPLES, MOST_BYTES = 3000, 30_000_000  # the latest
MOST_TAGS = 12  # of an example
_BOILERPLATE_SHARE = 0.8
_BATCH_EXAMPLES, _BATCH_BYTES = 500, 1_000_000


class Intake(NamedTuple):
    fingerprints: list[bytes]  # per example, as is the next
    tags: list[list[int]]
    search: TagSearch
    candidates: Candidates  # their rows are the examples
    features: Features


def take_in(material: Material) -> Intake | None:
    """None if too few examples have a tag."""
    kept = _latest([one for one in material.examples if one.has_keywords and one.has_text])
    if len(kept) < LEAST_EXAMPLES:
        return None
    examples = material.load(kept)
    written = [_tags(one) for one in examples]
    terms = {tag: material.analyzer.fold(tag) for tag in set().union(*written)}
    chosen = [{terms[tag] for tag in own} for own in written]
    useless = _boilerplate(examples, chosen)
    useless |= {term for term in terms.values() if len(term) < SHORTEST_TAG}
    if len(rows := [row for row, own in enumerate(chosen) if own - useless]) < LEAST_EXAMPLES:
        return None

    search = TagSearch(sorted(set(terms.values()) - useless))
    numbers = {term: number for number, term in enumerate(search.tags)}
    return Intake(
        [kept[row].key for row in rows],
        [sorted(numbers[term] for term in chosen[row] - useless) for row in rows],
        search,
        *_read(material, [examples[row] for row in rows], search),
    )


def _latest(kept: list[Kept]) -> list[Kept]:
    """In the order of their keys."""
    latest = sorted(kept, key=lambda one: -one.arrival)[:MOST_EXAMPLES]
    sizes = zip(latest, accumulate(one.size for one in latest), strict=True)
    return sorted(one for one, size in sizes if size <= MOST_BYTES)


def _tags(example: Example) -> list[str]:
    tags = (" ".join(visible(tag).split()) for tag in example.keywords)
    fitting = (tag for tag in tags if len(tag) <= MAX_TERM_LENGTH and any(map(str.isalnum, tag)))
    return list(dict.fromkeys(fitting))[:MOST_TAGS]


def _boilerplate(examples: list[Example], chosen: list[set[str]]) -> set[str]:
    """A site's name, put on nearly every article whatever it says."""
    least = _BOILERPLATE_SHARE * len(examples)
    return {
        term
        for term, count in Counter(term for own in chosen for term in own).items()
        if count >= least
        if 2 * sum(term in fold("\n".join(one.article[:2])) for one in examples) < count
    }


def _read(
    material: Material, examples: list[Example], search: TagSearch
) -> tuple[Candidates, Features]:
    parts: list[Candidates] = []
    features: list[Features] = []
    first_row = 0
    for batch in in_batches(examples, _size, _BATCH_EXAMPLES, _BATCH_BYTES):
        analysis = material.analyze(batch)
        totals = material.totals(analysis.counts.terms).at_least_once()
        weights = weigh(analysis, totals, material.settings).weight
        met, of_text, _ = describe(analysis, shortlist(analysis, weights, LEADING), search)
        kept = (met.ranks < LEADING) | (met.scores == 0)  # without the ties
        parts.append(met._replace(rows=met.rows + first_row).take(kept))
        features.append(of_text.compress(kept, axis=1))
        first_row += len(batch)
    return Candidates.joined(parts), np.concatenate(features, axis=1)


def _size(example: Example) -> int:
    return len(example.packed_text)
