"""Where counts show that several words are one, and that each of them is a mere piece."""

from newstag.compiled import compiled
from newstag.datatypes.analysis import Analysis, NewsDetails
from newstag.datatypes.forms import Form, Forms, any_of
from newstag.datatypes.matrix import Bools, Ints

LEAST_ARTICLES, SHARE_OF_ARTICLES = 3, 0.5  # that have the piece
LEAST_OCCURRENCES, SHARE_OF_OCCURRENCES = 3, 0.65  # of the piece, in the article

_SETTLED = any_of(Form.SUBJECT, Form.LONG_NAME, Form.NAME, Form.PERSON)
_DOUBTFUL = any_of(Form.LOOSE, Form.COMPOUND)


def find_wholes(analysis: Analysis, news: NewsDetails, df: Ints) -> tuple[Forms, Ints]:
    """The entries' `forms`, raised for such wholes, and their `in_names`, raised for the pieces."""
    forms, in_names, counts = news.forms.copy(), news.in_names.copy(), analysis.counts
    _settle(
        counts.starts, analysis.starts, analysis.ends, counts.values, df,
        news.contexts, news.in_title, news.forms, forms, in_names,
    )  # fmt: skip
    return forms, in_names


@compiled
def _settle(
    bounds: Ints, starts: Ints, ends: Ints, n: Ints, df: Ints,
    contexts: Ints, in_title: Bools, forms: Forms, raised: Forms, in_names: Ints,
) -> None:  # fmt: skip
    """A piece first occurs inside the first occurrence of its whole."""
    for row in range(len(bounds) - 1):
        for whole in range(bounds[row], bounds[row + 1]):
            form, is_free = forms[whole], contexts[whole] > 1 and in_names[whole] < n[whole]
            # 量子计算 is in the title and the body, so the title is not about 量子.
            is_subject = _SETTLED[form] and in_title[whole] and is_free
            # 拇指外翻, if the article hardly has 拇指 without it.
            least = LEAST_OCCURRENCES + (form == Form.LOOSE.value)
            repeats = _DOUBTFUL[form] and n[whole] >= least and is_free
            # 萝卜|刀 in one headline may be an accident. In most articles with 萝卜, it is not.
            recurs = form == Form.GUESS.value and df[whole] >= LEAST_ARTICLES
            is_work = form == Form.WORK.value and in_title[whole]
            if not (is_subject or repeats or recurs or is_work):
                continue
            for piece in range(bounds[row], bounds[row + 1]):
                if starts[piece] < starts[whole] or ends[piece] > ends[whole] or piece == whole:
                    continue
                if is_subject:
                    bound = in_names[piece] > 0
                elif is_work:  # 《重制版》 is short for 《星海：重制版》
                    bound = forms[piece] == Form.WORK.value
                elif repeats:
                    bound = forms[piece] >= Form.VERB.value and forms[piece] != Form.GENERIC.value
                    bound &= n[whole] >= SHARE_OF_OCCURRENCES * n[piece]
                else:  # a name goes with the same words for as long as its story runs
                    bound = Form.GUESS.value < forms[piece] < Form.NAME.value
                    bound &= df[whole] >= SHARE_OF_ARTICLES * df[piece]
                if bound:
                    covered = n[whole] if repeats else n[piece]
                    in_names[piece] = min(max(in_names[piece], covered), n[piece])
                    if repeats or recurs:
                        raised[whole] = Form.COINAGE.value
