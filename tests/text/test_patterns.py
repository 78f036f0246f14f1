import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from newstag.text.candidates.patterns import Pattern, Patterns
from newstag.text.candidates.words import Words

# Roles from each of the four bytes.
ROLES = st.sets(st.sampled_from([1, 1 << 9, 1 << 18, 1 << 31])).map(sum)
PATTERNS = st.builds(Pattern, ROLES, ROLES, ROLES, ROLES, st.integers(2, 6), st.integers(2, 17))
WORDS = st.lists(st.tuples(st.integers(1, 9), ROLES, st.booleans()), min_size=1, max_size=9)


def fits(pattern, run):
    sizes, roles, links = zip(*run, strict=True)
    return bool(
        all(links[:-1])
        and len(run) <= pattern.words
        and sum(sizes) <= pattern.characters
        and roles[0] & pattern.first
        and all(role & pattern.inner for role in roles[1:-1])
        and roles[-1] & pattern.last
        and any(role & pattern.some for role in roles)
    )


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(PATTERNS, min_size=1, max_size=8), WORDS)
def test_the_runs_are_those_that_a_plain_scan_finds(patterns, words):
    sizes, roles, links = map(np.array, zip(*words, strict=True))
    ends = sizes.cumsum()
    placed = Words(None, ends - sizes, ends, None, None, None, None)

    runs = Patterns(patterns).find(placed, roles, links)

    expected = [
        (
            first,
            last,
            sum(fits(one, words[first : last + 1]) << n for n, one in enumerate(patterns)),
        )
        for first in range(len(words))
        for last in range(first + 1, len(words))
    ]
    found = zip(runs.firsts, runs.lasts, runs.fits, strict=True)
    assert list(found) == [run for run in expected if run[2]]
