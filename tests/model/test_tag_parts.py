from random import Random

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from newstag.model.tags.folds import FOLDS, assign_folds
from newstag.model.tags.regression import PENALTY, Outcomes, chance, regress
from newstag.model.tags.search import MOST_FOUND, TagSearch
from newstag.model.tags.texts import Texts
from newstag.model.tags.trust import choose_cut, choose_trust


def found(tags, texts):
    """By text and tag: the place and the spelling of each piece."""
    columns = (column.tolist() for column in TagSearch(tags).find(Texts.of(texts)))
    return {
        (row, tags[tag]): [
            (place, texts[row][place : place + length])
            for place, length in zip(places, lengths, strict=True)
            if length
        ]
        for row, tag, places, lengths in zip(*columns, strict=True)
    }


def random_text(random, length):
    return "".join(random.choices("甲乙丙丁𠮷", k=length))


def test_the_search_finds_what_a_plain_one_does():
    random = Random(0)
    tags = sorted({random_text(random, random.randint(2, 7)) for _ in range(MOST_FOUND)})
    texts = [random_text(random, random.randint(0, 40)) for _ in range(250)]

    results = found(tags, texts)

    assert {key: pieces for key, pieces in results.items() if len(pieces) == 1} == {
        (row, tag): [(one.find(tag), tag)]
        for row, one in enumerate(texts)
        for tag in tags
        if tag in one
    }
    assert all("".join(part for _, part in own) == tag for (_, tag), own in results.items())
    assert {len(pieces) for pieces in results.values()} == {1, 2, 3}


@pytest.mark.parametrize(
    ("tag", "text", "pieces"),
    [
        ("北岭山火", "山火燒到了北嶺", ["北嶺", "山火"]),
        ("721北岭山火", "北岭721号公路有山火", ["721", "北岭", "山火"]),
        ("北岭山火", "北岭山上的山火", ["北岭", "山火"]),
        ("ai换脸", "用AI给人换脸", ["AI", "换脸"]),
        ("王小明", "王小华和李小明", None),
        ("北岭大火", "北岭有大风，小心火", None),
        ("春天夏天秋天冬天", "冬天，秋天，夏天，春天", None),
        ("ai", "Taiwan", None),
        ("721", "有17210人", None),
        ("1721事件", "17人，21事件", None),
        ("ai换脸", "Taiwan换脸，脸ai换", ["ai", "换脸"]),
    ],
)
def test_a_tag_may_come_in_three_pieces_that_cut_no_name_or_number(tag, text, pieces):
    own = found([tag], [text]).get((0, tag))

    assert (own and [piece for _, piece in own]) == pieces


def test_pieces_come_from_one_text():
    assert found(["北岭山火"], ["北岭", "山火", "北岭"]) == {}


def test_of_too_many_tags_the_earliest_are_found():
    tags = [f"第{number}期" for number in range(3 * MOST_FOUND)]
    written = Random(0).sample(tags, len(tags))

    assert {tag for _, tag in found(tags, ["，".join(written)])} == set(written[:MOST_FOUND])


def test_the_regression_agrees_with_scikit_learn():
    random = np.random.default_rng(0)
    features = random.normal(size=(600, 4)).astype(np.float32)
    chosen = random.random(600) < chance(features @ np.array([3, -1, 0.5, 0]))
    outcomes = Outcomes(np.zeros(600), np.zeros(600), features.T, chosen)

    theirs = LogisticRegression(C=1 / PENALTY, fit_intercept=False, tol=1e-8).fit(features, chosen)

    assert regress(outcomes) == pytest.approx(theirs.coef_[0], abs=1e-3)


def test_examples_of_one_story_share_a_fold_and_the_folds_are_even():
    examples = np.arange(48)

    folds = assign_folds(49, examples, examples % 16, np.ones(48))

    assert (folds[:48].reshape(3, 16) == folds[:16]).all()
    assert sorted(np.bincount(folds, minlength=FOLDS)) == [9, 9, 9, 10, 12]


def test_trust_goes_as_far_as_the_held_out_gain():
    random = np.random.default_rng(0)
    truth, examples = random.normal(-2, 2, 4000), np.arange(4000) // 20
    chosen, untaught = random.random(4000) < chance(truth), np.full(4000, -2.0)

    def trust(taught):
        return choose_trust(examples, untaught, taught, chosen, tags=chosen.sum())

    assert trust(truth) == 1
    assert trust(untaught + 2 * (truth - untaught)) == 0.5
    assert trust(random.permutation(truth)) == 0


@pytest.mark.parametrize(("tags", "cut"), [(10, 0.3), (40, 0.15), (1000, 0.1)])
def test_the_cut_is_lower_where_tags_are_hard_to_foresee(tags, cut):
    assert choose_cut(np.ones(10), np.ones(10, dtype=bool), tags) == pytest.approx(cut)
