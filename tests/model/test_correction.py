"""The fit's correction, on invented news whose scores and percentages are no terms."""

import random
import subprocess
import sys
from statistics import fmean

import numpy as np
import pytest

from newstag.datatypes.article import Article, Cleaned
from newstag.model.categories import CategoryModel, fit_categories
from newstag.model.categories.correction import intake, learners, linear, training
from newstag.model.categories.correction.signs import character_signs, term_signs
from newstag.model.fit import decode_fit, encode_fit
from newstag.pipeline import Pipeline
from newstag.pipeline.fitting.material import StoredMaterial
from newstag.pipeline.learning.mends import Mends
from newstag.settings import Settings
from tests.model.labelled import matrix_of

pytestmark = pytest.mark.filterwarnings("error")

MARKS = {"体育": "3:1", "财经": "5%", "天气": "20℃", "科技": "#7"}
THREE = ["体育", "财经", "天气"]


def news(labels, each, seed, *, marked=0.9):
    """Terms say a little about the class. The mark in the title, where there is one, says all."""
    chance = random.Random(seed)

    def article(label):
        topics = [label if chance.random() < 0.3 else chance.choice([*MARKS]) for _ in range(12)]
        words = [f"{'abcd'[[*MARKS].index(one)]}x{chance.choice('klmnopqrst')}" for one in topics]
        return Article(MARKS[label] * (chance.random() < marked), " ".join(words), label)

    return [article(label) for label in labels for _ in range(each)]


class Newsroom:
    def __init__(self, articles):
        self.pipeline = Pipeline(Settings())
        self.pipeline.train(articles)

    def material(self):
        own = self.pipeline
        return StoredMaterial(own.settings, own.store, Mends.read(own.store), own.analyzer)

    def fit(self):
        return fit_categories(self.material())

    def judge(self, articles, fit, allowed=()):
        model = CategoryModel(self.pipeline.settings)
        model.use_fit(decode_fit(encode_fit({"categories": fit}))["categories"])
        analysis = self.pipeline.analyzer.analyze(articles)
        return model.judge(analysis, None, self.pipeline.store.class_sums, allowed)

    def guesses(self, articles, fit, allowed=()):
        guesses = self.judge(articles, fit, allowed).guesses
        return np.array(guesses.labels)[guesses.probabilities.argmax(axis=1)]

    def accuracy(self, articles, fit, allowed=()):
        return fmean(self.guesses(articles, fit, allowed) == [one.label for one in articles])


LEARNED, UNSEEN = news(THREE, 100, seed=1), news(THREE, 200, seed=2)


@pytest.fixture
def room():
    return Newsroom(LEARNED)


@pytest.fixture(scope="module")
def fit():
    return Newsroom(LEARNED).fit()


def test_the_fit_corrects_naive_bayes_and_knows_how_good_it_is(room, fit):
    accuracy = room.accuracy(UNSEEN, fit)
    confidence = room.judge(UNSEEN, fit).guesses.probabilities.max(axis=1).mean()

    assert room.accuracy(UNSEEN, {}) < 0.85 < 0.93 < accuracy
    assert fit["accuracy"] == pytest.approx(accuracy, abs=0.03)
    assert confidence == pytest.approx(accuracy, abs=0.03)


def test_the_order_of_labels_changes_no_number(fit):
    np.testing.assert_equal(Newsroom(LEARNED[::-1]).fit(), fit)


def test_random_labels_are_not_reported_as_learned():
    chance = random.Random(0)
    room = Newsroom([one._replace(label=chance.choice(THREE)) for one in LEARNED])

    fit = room.fit()

    assert fit["accuracy"] < 0.45
    assert room.judge(UNSEEN, fit).guesses.probabilities.max(axis=1).mean() < 0.45


def test_a_correction_that_mends_no_held_out_mistake_is_left_out():
    clear = [one._replace(content=f"{one.label} {one.label} {one.content}") for one in LEARNED]

    assert set(Newsroom(clear).fit()) == {"curve", "accuracy"}


def test_a_class_added_since_the_fit_wins_exactly_where_naive_bayes_says(room, fit):
    room.pipeline.train(news(["科技"], 30, seed=3))
    articles = UNSEEN + news(["科技"], 100, seed=4)

    corrected, plain = (room.guesses(articles, one) == "科技" for one in (fit, {}))

    assert corrected.sum() > 50
    assert (corrected == plain).all()
    assert room.accuracy(articles, fit) > room.accuracy(articles, {}) + 0.05


def test_a_class_that_has_doubled_since_the_fit_is_left_to_naive_bayes(room, fit):
    room.pipeline.train(news(["体育"], 120, seed=3))

    corrected, plain = (room.guesses(UNSEEN, one) == "体育" for one in (fit, {}))

    assert (corrected == plain).all()


def test_a_fit_of_other_labels_changes_no_guess(fit):
    room = Newsroom([one._replace(label=one.label + "版") for one in LEARNED])

    assert (room.guesses(UNSEEN, fit) == room.guesses(UNSEEN, {})).all()


def test_the_fit_goes_on_for_the_labels_that_are_allowed(room, fit):
    allowed = ["天气", "财经"]

    assert room.accuracy([one for one in UNSEEN if one.label in allowed], fit, allowed) > 0.95


def test_a_burst_of_one_class_costs_little():
    calm, unseen = news(THREE, 100, seed=1, marked=0.4), news(THREE, 500, seed=2, marked=0.4)
    rooms = Newsroom(calm), Newsroom(calm + news(["体育"], 900, seed=3, marked=0.4))

    before, after = (room.accuracy(unseen, room.fit()) for room in rooms)

    assert after > before - 0.02


def test_a_few_examples_with_text_do_not_speak_for_classes_with_a_long_past(room):
    material = room.material()
    material.examples = [
        one._replace(has_text=place % 3 == 0) for place, one in enumerate(material.examples)
    ]

    assert set(fit_categories(material)) == {"curve", "accuracy"}


def test_examples_that_are_evicted_while_it_reads_are_passed_over(room):
    material = room.material()
    material.examples = [
        one._replace(key=one.key[::-1]) if place % 5 == 0 else one
        for place, one in enumerate(material.examples)
    ]

    assert room.accuracy(UNSEEN, fit_categories(material)) > 0.93


def test_the_intake_is_bounded_and_fair_among_classes(monkeypatch):
    room = Newsroom(news(["体育"], 500, seed=1) + news(["财经", "天气"], 40, seed=2))
    monkeypatch.setattr(intake, "MOST_SIGNS", 10_000)
    monkeypatch.setattr(intake, "_BATCH_EXAMPLES", 10)

    taken = intake.take_in(room.material(), room.pipeline.store.class_sums([]))

    assert 10_000 <= sum(kind.nnz for kind in taken.values) < 11_000
    assert np.bincount(taken.truth)[1:].tolist() == [40, 40]


def test_the_shortcuts_for_many_classes_still_correct(room, monkeypatch):
    monkeypatch.setattr(training, "_RIVALS", 1)
    monkeypatch.setattr(training, "_BYSTANDERS", 1)
    monkeypatch.setattr(learners, "_WEIGHTS", 150)
    monkeypatch.setattr(linear, "_TABLE_CELLS", 0)

    fit = room.fit()

    assert len(fit["term_weights"]) + len(fit["character_weights"]) <= 300
    assert room.accuracy(UNSEEN, fit) > 0.9


def test_an_article_gets_the_same_alone_and_in_a_batch(room, fit):
    articles = [Article("", ""), *UNSEEN[::60], Article("\0", "。"), Article("", "")]

    alone = [room.judge([one], fit).guesses.probabilities[0] for one in articles]

    np.testing.assert_allclose(alone, room.judge(articles, fit).guesses.probabilities)
    assert room.judge([], fit).guesses.probabilities.shape == (0, 3)


def test_the_parts_of_a_lead_are_the_terms_and_what_the_characters_say(room, fit):
    body = "axk axl bxk bxm cxn"
    decisions = []
    for title in "3:1", "3:1 3:1 !?":
        articles = [Article(title, body)]
        judgement = room.judge(articles, fit, allowed=["体育", "财经"])
        decisions.append(decision := judgement.decision(room.pipeline.analyzer.analyze(articles)))

        correction = judgement.correction
        sides = [correction.labels.index(label) for label in ("体育", "财经")]
        [rest] = correction.characters.scores(character_signs([Cleaned(title, body)]))
        rest += correction.biases
        margins = sum(one["margin"] for one in decision["terms"])
        assert decision["fit"] == pytest.approx(rest[sides[0]] - rest[sides[1]], abs=1e-4)
        assert decision["lead"] == pytest.approx(decision["fit"] + margins)
    assert decisions[0]["terms"] == decisions[1]["terms"]


def test_repeats_of_a_sign_add_up_in_either_script_and_case():
    plain, other = (character_signs([Cleaned(title, "")]) for title in ("国a国", "國Ａ国"))

    np.testing.assert_equal(plain, other)
    assert len(plain.keys) == len(["国", "a", "\n", "国a", "a国", "国\n"])
    assert plain.values.max() == pytest.approx(np.log1p(1.3 * (1 + 30 / 32)))


def test_the_keys_that_stored_fits_depend_on_stay_as_they_are():
    assert term_signs(matrix_of([{"央行": 4}])).keys.tolist() == [931217537]
    assert character_signs([Cleaned("", "央")]).keys.tolist() == [
        1696199475,
        1970842615,
        2657870007,
        4118569690,
    ]


def test_tagging_and_a_small_fit_do_without_scikit_learn(fit, tmp_path):
    (tmp_path / "fit").write_bytes(encode_fit({"categories": fit}))
    program = """
import sys
from tests.model.test_correction import *
Newsroom(LEARNED).judge(UNSEEN, decode_fit(open(sys.argv[1], "rb").read())["categories"])
Newsroom(news(THREE, 10, seed=1)).fit()
sys.exit("sklearn" in sys.modules)
"""

    assert (
        subprocess.run([sys.executable, "-c", program, tmp_path / "fit"], check=False).returncode
        == 0
    )
