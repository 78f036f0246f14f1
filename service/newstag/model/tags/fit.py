"""From the examples that have editors' keywords to the arrays that a TagModel is made of."""

import numpy as np

from newstag.datatypes.matrix import Bools, Ints
from newstag.model.material import Arrays, Material
from newstag.model.tags.features import of_habits, untaught_log_odds
from newstag.model.tags.folds import FOLDS, assign_folds
from newstag.model.tags.habits import Habits
from newstag.model.tags.intake import Intake, take_in
from newstag.model.tags.regression import Outcomes, predict, regress
from newstag.model.tags.stored import StoredTags
from newstag.model.tags.trust import choose_cut, choose_trust


def fit_tags(material: Material) -> Arrays:
    """No arrays, unless held-out examples show that they would help."""
    if material.settings.profile != "news" or (intake := take_in(material)) is None:
        return {}
    leading = intake.candidates.take(intake.candidates.shares > 0)
    folds = assign_folds(len(intake.tags), leading.rows, leading.hashes, leading.shares)
    habits, were_chosen = _habits(intake, folds)

    def outcomes(unseen: int) -> Outcomes:
        return _outcomes(intake, were_chosen, habits, folds, unseen)

    # A fold's own ranker has seen none of its tags, not even in the habits behind its features.
    without = np.array([regress(outcomes(unseen)) for unseen in range(FOLDS)])
    examples, untaught, features, chosen = held_out = outcomes(unseen=FOLDS)
    changes = predict(without, folds[examples], features)
    tags = sum(map(len, intake.tags))
    if not (trust := choose_trust(examples, untaught, untaught + changes, chosen, tags)):
        return {}
    return StoredTags(
        tags=intake.search.tags,
        folds=dict(zip(intake.fingerprints, folds.tolist(), strict=True)),
        habits=habits,
        coefficients=trust * np.array([*without, regress(held_out, start=without.mean(axis=0))]),
        cut=choose_cut(untaught + trust * changes, chosen, tags),
    ).as_arrays()


def _habits(intake: Intake, folds: Ints) -> tuple[Habits, Bools]:
    """With them, which of the candidates editors chose."""
    met, tags = intake.candidates, np.concatenate(intake.tags)
    examples = np.arange(len(intake.tags)).repeat(list(map(len, intake.tags)))
    given, offered = examples << 32 | tags, met.rows << 32 | met.tags
    chosen, missed = np.isin(offered, given), ~np.isin(given, offered)
    others = examples[missed], intake.search.hashes[tags[missed]]
    return Habits.of(met, chosen, others, folds), chosen


def _outcomes(intake: Intake, chosen: Bools, habits: Habits, folds: Ints, unseen: int) -> Outcomes:
    """The candidates of all folds but one, as the habits of the remaining folds describe them."""
    (seen,) = (folds[intake.candidates.rows] != unseen).nonzero()
    met = intake.candidates.take(seen)
    records = habits.records(met.rows, met.hashes, met.shares, 1 << folds[met.rows] | 1 << unseen)
    known = (met.scores > 0) | (records.chosen > 0)
    of_text = intake.features.take(seen[known], axis=1)
    features = np.concatenate([of_text, of_habits(met, records).compress(known, axis=1)])
    return Outcomes(met.rows[known], untaught_log_odds(met)[known], features, chosen[seen[known]])
