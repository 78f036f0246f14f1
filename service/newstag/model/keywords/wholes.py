"""Where counts show that a doubtful compound is one word, and that its words are mere pieces."""

from newstag.compiled import compiled
from newstag.datatypes.analysis import Analysis, NewsDetails
from newstag.datatypes.forms import Form, Forms
from newstag.datatypes.matrix import Ints

LEAST_ARTICLES, SHARE_OF_ARTICLES = 3, 0.5  # that have the piece
LEAST_OCCURRENCES, SHARE_OF_OCCURRENCES = 3, 0.65  # of the piece, in the article


def find_wholes(analysis: Analysis, news: NewsDetails, df: Ints) -> tuple[Forms, Ints]:
    """The `forms` and `in_names` of the entries, with such compounds taken for words."""
    forms, in_names, counts = news.forms.copy(), news.in_names.copy(), analysis.counts
    spans = analysis.starts, analysis.ends
    _raise(counts.starts, *spans, counts.values, news.contexts, df, news.forms, forms, in_names)
    return forms, in_names


@compiled
def _raise(
    bounds: Ints,
    starts: Ints,
    ends: Ints,
    n: Ints,
    contexts: Ints,
    df: Ints,
    forms: Forms,
    raised: Forms,
    in_names: Ints,
) -> None:
    for row in range(len(bounds) - 1):
        for whole in range(bounds[row], bounds[row + 1]):
            form = forms[whole]
            # 萝卜|刀 in one headline may be an accident. In most articles with 萝卜, it is not.
            recurs = form == Form.GUESS.value and df[whole] >= LEAST_ARTICLES
            # 拇指外翻, if the article hardly has 拇指 without it.
            repeats = form in (Form.LOOSE.value, Form.COMPOUND.value) and contexts[whole] > 1
            repeats &= n[whole] >= LEAST_OCCURRENCES + (form == Form.LOOSE.value)
            if not (recurs or repeats):
                continue
            for piece in range(bounds[row], bounds[row + 1]):
                if starts[piece] < starts[whole] or ends[piece] > ends[whole] or piece == whole:
                    continue
                if recurs:  # but a name goes with the same words for as long as its story runs
                    bound = Form.GUESS.value < forms[piece] < Form.NAME.value
                    bound &= df[whole] >= SHARE_OF_ARTICLES * df[piece]
                else:
                    bound = forms[piece] >= Form.VERB.value and forms[piece] != Form.GENERIC.value
                    bound &= n[whole] >= SHARE_OF_OCCURRENCES * n[piece]
                if bound:
                    raised[whole] = Form.COINAGE.value
                    in_names[piece] = min(max(in_names[piece], n[whole]), n[piece])
