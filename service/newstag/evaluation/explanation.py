"""Why an article gets its keywords and its category, from the functions that score it."""

from typing import NotRequired

import numpy as np
from typing_extensions import TypedDict

from newstag.datatypes.analysis import Analysis
from newstag.datatypes.article import Article
from newstag.datatypes.keywords import Shortlist
from newstag.enrichment import Category
from newstag.model.categories import Decision, Guesses, Judgement
from newstag.model.categories.choice import MIN_ARTICLES, MIN_LABELS, rank
from newstag.model.channels import SeedWord
from newstag.model.keywords.weight import Factors, weigh
from newstag.model.tags import Ranking, TagModel, TermRecord
from newstag.pipeline.batch import AnalysedBatch
from newstag.pipeline.tagging.previewer import Previewer
from newstag.text.arrays.characters import fold


class Candidate(TypedDict):
    """weight = tf · idf · M · P, times the `other` factors.

    An editors' tag that is no term of the article has no factors, and weighs 0.
    """

    term: str
    key: str
    keyword: int | None  # its place among the keywords, from 1
    score: float | None  # None off the shortlist, and in the `paper` profile
    untaught_score: float | None  # had editors' keywords taught nothing
    editors: TermRecord | None  # None if their keywords have taught nothing
    weight: float
    n: int
    tf: NotRequired[float]
    idf: NotRequired[float]
    mean: NotRequired[float]
    M: NotRequired[float]
    P: NotRequired[float]
    other: dict[str, float]


class Explanation(TypedDict):
    candidates: list[Candidate]  # best first
    taught_by: int  # articles with editors' keywords that the scores draw on
    category: Category | None  # the model's own guess, whatever label the article has
    no_category: str | None  # why there is none
    decision: Decision | None  # what editors' labels say
    seed_words: list[SeedWord]  # that spoke for the category, loudest first


def explain_article(previewer: Previewer, article: Article) -> Explanation:
    """As if this article alone had been counted. Writes nothing."""
    tagger, analysis = previewer.tagger, previewer.analyzer.analyze([article])
    totals = previewer.plan(AnalysedBatch([Article("", "")], analysis)).totals_after()
    ranking = tagger.rank(analysis, totals)
    factors = weigh(analysis, totals.at_least_once(), previewer.settings)
    guesses, judgement = tagger.judge(analysis, lambda: ranking.keywords)
    [category] = tagger.choose(guesses)

    seed_words = []
    if category:
        seed_words = tagger.channels.spoke(analysis, 0, guesses.labels[rank(guesses)[0, 0]])
    return {
        "candidates": _candidates(analysis, factors, ranking, tagger.tags),
        "taught_by": tagger.tags.examples if tagger.tags else 0,
        "category": category,
        "no_category": None if category else _why_no_category(guesses, judgement),
        "decision": judgement.decision(analysis),
        "seed_words": seed_words,
    }


def _why_no_category(guesses: Guesses, judgement: Judgement) -> str:
    if not guesses.labels:
        return f"fewer than {MIN_LABELS} labels have {MIN_ARTICLES} learned articles"
    if guesses.probabilities.any():
        return f"the confidence, {guesses.probabilities.max():.4f}, is below --min-confidence"
    if guesses.seeded or judgement.guesses.probabilities.any():
        return "its words speak for none of the channels"
    return "the model knows none of the terms that it looks at"


def _candidates(
    analysis: Analysis, factors: Factors, ranking: Ranking, tags: TagModel | None
) -> list[Candidate]:
    """The article's terms in the order of their entries, and after them the tags that are none."""
    untaught, taught, keywords, text = ranking
    terms = [analysis.counts.terms[column] for column in analysis.counts.columns.tolist()]
    spellings = list(map(analysis.spelling, range(len(terms))))
    for at in np.flatnonzero(taught.entries < 0).tolist():
        terms.append(taught.terms[at])
        spellings.append(text[taught.text_starts[at] : taught.text_ends[at]])
    places = {taught.terms[at]: place for place, at in enumerate(keywords.candidates.tolist(), 1)}
    scores, untaught_scores = _scores(taught), _scores(untaught)
    records = tags.records(analysis.fingerprints[0], terms) if tags else [None] * len(terms)

    candidates: list[Candidate] = []
    for entry, (term, key) in enumerate(zip(terms, analysis.keys(spellings), strict=True)):
        one: Candidate = {
            "term": spellings[entry],
            "key": key,
            "keyword": places.get(term),
            "score": scores.get(term),
            "untaught_score": untaught_scores.get(term),
            "editors": records[entry],
            "weight": 0.0,
            "n": 0,
            "other": {},
        }
        if entry < len(factors.n):
            _add_factors(one, factors, entry)
        else:
            one["n"] = fold(analysis.text).count(term)
        candidates.append(one)
    return sorted(candidates, key=_best_first)


def _scores(shortlist: Shortlist) -> dict[str, float]:
    if shortlist.scores is None:
        return {}
    return dict(zip(shortlist.terms, shortlist.scores.tolist(), strict=True))


def _add_factors(candidate: Candidate, factors: Factors, entry: int) -> None:
    candidate |= {
        "weight": factors.weight.item(entry),
        "n": factors.n.item(entry),
        "tf": factors.tf.item(entry),
        "idf": factors.idf.item(entry),
        "mean": factors.mean.item(entry),
        "M": factors.m.item(entry),
        "P": factors.p.item(entry),
        "other": {name: values.item(entry) for name, values in factors.other.items()},
    }


def _best_first(one: Candidate) -> tuple[float, float, float, str]:
    return -(one["score"] or 0), -one["weight"], one["keyword"] or np.inf, one["term"]
