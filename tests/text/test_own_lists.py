"""The word lists that come with the package."""

from collections import Counter
from importlib.resources import files

import pytest

from newstag.text.arrays.characters import fold
from tests.text.support import keywords

LISTS = {
    path.name: [
        word
        for line in path.read_text("utf-8").splitlines()
        if not line.startswith("#")
        for word in line.split()
    ]
    for path in files("newstag.text.candidates").joinpath("wordlists").iterdir()
    if path.name.endswith(".txt")
}


def test_a_word_has_one_class():
    classed = Counter(
        word for name, words in LISTS.items() if name != "bodies.txt" for word in words
    )
    assert [word for word, n in classed.items() if n > 1] == []


@pytest.mark.parametrize("name", sorted(LISTS))
def test_words_are_written_as_folded_text_has_them(name):
    assert [word for word in LISTS[name] if fold(word) != word] == []


@pytest.mark.parametrize(
    ("title", "wanted", "unwanted"),
    [
        ("延迟退休迎来曙光", "延迟退休", "曙光"),
        ("霸王茶姬门店数量创历史新高", "霸王茶姬", "历史新高"),
        ("裁判官：限聚令仍然有效", "限聚令", "裁判官"),
    ],
)
def test_a_headline_gives_its_listed_subject_and_not_its_filler(title, wanted, unwanted):
    found = keywords("", title)
    assert wanted in found
    assert unwanted not in found
