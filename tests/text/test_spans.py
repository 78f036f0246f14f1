import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from newstag.text.arrays.characters import encode
from newstag.text.arrays.spans import Hasher, hash_words
from newstag.text.arrays.table import Table, group

HASH = st.integers(0, 9) | st.binary(min_size=8, max_size=8).map(int.from_bytes)  # some repeat
HASHES = st.lists(HASH, max_size=40)
seeded = settings(derandomize=True, deadline=None)


@seeded
@given(st.lists(st.tuples(st.integers(0, 3), HASH), max_size=40))
def test_group_numbers_hashes_by_row_and_then_as_they_come(pairs):
    rows = np.array([row for row, _ in pairs], dtype=np.int64)
    hashes = np.array([value for _, value in pairs], dtype=np.uint64)
    distinct = sorted(dict.fromkeys(pairs), key=lambda pair: pair[0])
    numbers, firsts = group(hashes, rows)
    assert numbers.tolist() == [distinct.index(pair) for pair in pairs]
    assert firsts.tolist() == [pairs.index(pair) for pair in distinct]


@seeded
@given(st.lists(st.dictionaries(HASH, st.integers(0, 2), max_size=12), max_size=12))
def test_a_table_grows_and_forgets_as_a_dict_does(steps):
    table, expected = Table(np.empty(0, np.uint64), np.empty(0, np.int64), missing=0), {}
    for step in steps:
        table.put(np.array(list(step), np.uint64), np.array(list(step.values()), np.int64))
        expected |= step
        assert table.get(np.array(list(expected), np.uint64)).tolist() == list(expected.values())


@seeded
@given(HASHES, HASHES)
def test_a_table_gives_the_value_of_the_first_equal_key(keys, others):
    table = Table(np.array(keys, dtype=np.uint64), np.arange(len(keys)), missing=-1)
    found = table.get(np.array(keys + others, dtype=np.uint64))
    assert found.tolist() == [keys.index(key) if key in keys else -1 for key in keys + others]


def test_a_hash_depends_on_the_characters_and_not_on_their_place():
    hasher = Hasher(encode("港口" + "。" * 300_000 + "港口港"))
    starts = np.array([0, 300_002, 300_003])
    assert hasher(starts, starts + 2).tolist() == hash_words(["港口", "港口", "口港"]).tolist()
    assert len(set(hash_words(["港口", "口港", "港"]).tolist())) == 3


def test_a_long_span_has_the_hash_of_its_text():
    text = "港口。" * 400
    found = Hasher(encode(text))(np.array([1, 1]), np.array([257, 1100]))
    assert found.tolist() == hash_words([text[1:257], text[1:1100]]).tolist()
