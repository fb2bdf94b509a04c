"""Finds the stored publications that may answer a claim's questions.

A paper scores for each word that it holds: more for a rare word, a repeated one, or one in its title. Scoring every
paper that says "survival" would take seconds, so only those with a rare word or most of the common ones are scored.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, zip_longest
from math import log
from typing import NamedTuple, TypeVar

from sqlalchemy import select, text
from sqlalchemy.orm import Session

from models.appraisal import SearchWord
from models.bulk import among_texts
from services.appraisal.counterfactual import ResearchQuestion
from services.appraisal.search_index import index_size, words_sql

T = TypeVar("T")

# The most papers that one statement scores.
POOL = 3_000
# Once this many papers hold most of the common words, one that holds fewer is unlikely to beat them.
_ENOUGH = 100
_MOST_COMMON_WORDS = 6
_MOST_WORDS = 32
# A word that only the claim has counts for this share of a keyword.
_CLAIM_SHARE = 0.5

_STEMS = text(f"""
    SELECT tsvector_to_array({words_sql("phrase")})
    FROM unnest(CAST(:phrases AS text[])) WITH ORDINALITY AS given (phrase, position) ORDER BY position
""")


class _Word(NamedTuple):
    stem: str
    entries: int
    weight: float


def candidates_for(
    session: Session, questions: Sequence[ResearchQuestion], count: int, excluding: int = 0
) -> list[int]:
    """The ids of the best publications for the questions on one claim. Each question has its turn to name one."""
    return in_turns(search(session, question, count, excluding) for question in questions)[:count]


def in_turns(rankings: Iterable[Sequence[T]]) -> list[T]:
    """The first of each ranking, then the second of each, and so on, with no repeats."""
    return list(dict.fromkeys(item for turn in zip_longest(*rankings) for item in turn if item is not None))


def search(session: Session, question: ResearchQuestion, count: int, excluding: int = 0, pool: int = POOL) -> list[int]:
    """The best first. Each holds all the words of at least one keyword."""
    claim, *keywords = session.scalars(_STEMS, {"phrases": [question.target_claim, *question.keywords]})
    keywords = [stems for stems in keywords if stems]
    if not (keywords and (words := _weigh(session, claim, keywords))):
        return []
    statement = text(_scoring_sql(len(words)))
    parameters = {"any_keyword": _any_of(keywords), "excluding": excluding, "pool": pool, "count": count}
    for number, word in enumerate(words):
        parameters |= {f"word{number}": _any_of([[word.stem]]), f"weight{number}": word.weight}

    # With a LIMIT the planner would rather read the whole table, in the hope of stopping early.
    session.execute(text("SET LOCAL enable_seqscan = off"))
    scores: dict[int, float] = {}
    for held, may_stop in _pools(words, pool):
        rows = session.execute(statement, parameters | {"held": held}).all()
        scores.update((row.publication_id, row.score) for row in rows)
        if may_stop and rows and rows[0].scored >= _ENOUGH:
            break
    session.execute(text("RESET enable_seqscan"))
    return sorted(scores, key=lambda id: (-scores[id], id))[:count]


def _weigh(session: Session, claim: list[str], keywords: list[list[str]]) -> list[_Word]:
    """The words that some paper holds, the weightiest first. The claim's figures are no guide to other papers."""
    shares = {stem: _CLAIM_SHARE for stem in claim if not stem.isdecimal()}
    shares |= {stem: 1.0 for stems in keywords for stem in stems}
    total = index_size(session)
    known = select(SearchWord.word, SearchWord.entries).where(
        among_texts(SearchWord.word, shares), SearchWord.entries > 0
    )
    words = [
        _Word(stem, n, shares[stem] * log(1 + (total - n + 0.5) / (n + 0.5))) for stem, n in session.execute(known)
    ]
    return sorted(words, key=lambda word: (-word.weight, word.stem))[:_MOST_WORDS]


def _pools(words: Sequence[_Word], room: int) -> Iterator[tuple[str, bool]]:
    """Queries for the papers worth scoring, each with whether enough papers from it may end the search."""
    rare, common = [], []
    for word in words:
        if word.entries <= room:
            room -= word.entries
            rare.append(word.stem)
        else:
            common.append(word.stem)
    if rare:
        yield _any_of([stem] for stem in rare), False
    common = common[:_MOST_COMMON_WORDS]
    for least in range(len(common), 0, -1):
        yield _any_of(combinations(common, least)), True


def _any_of(groups: Iterable[Sequence[str]]) -> str:
    """A tsquery for all the stems of any group."""
    return " | ".join(" & ".join(map(_quoted, group)) for group in groups)


def _quoted(stem: str) -> str:
    return "'" + stem.replace("\\", "\\\\").replace("'", "''") + "'"


def _scoring_sql(words: int) -> str:
    """A word in the title counts double, and a long text is marked down a little."""
    terms = " + ".join(f":weight{n} * ts_rank('{{0.5,0,0,1}}', words, CAST(:word{n} AS tsquery))" for n in range(words))
    return f"""
        SELECT publication_id, ({terms}) / (400 + length(words)) AS score, count(*) OVER () AS scored
        FROM (SELECT * FROM search_entries WHERE words @@ CAST(:held AS tsquery) LIMIT :pool) AS pool
        WHERE words @@ CAST(:any_keyword AS tsquery) AND publication_id <> :excluding
        ORDER BY score DESC, publication_id LIMIT :count
    """
