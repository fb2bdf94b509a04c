"""Finds the stored publications that may answer a claim's questions.

A paper scores for each word that it holds: more for a rare word, a repeated one, or one in its title. The topic
counts once more, by whichever of its names the paper uses most, so that a rare synonym wins nothing. Scoring every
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
    names, others = keywords[: len(question.topic_keywords)], keywords[len(question.topic_keywords) :]
    # The claim's figures are no guide to other papers.
    counted = {stem for stem in claim if not stem.isdecimal()}.union(*others)
    words = _weigh(session, counted.union(*names))
    if not (words and any(keywords)):
        return []
    statement = text(_scoring_sql(words, counted, names))
    parameters = {"any_keyword": _any_of(filter(None, keywords)), "excluding": excluding, "pool": pool, "count": count}
    parameters |= {f"word{number}": _quoted(word.stem) for number, word in enumerate(words)}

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


def _weigh(session: Session, stems: set[str]) -> list[_Word]:
    """The words that some paper holds, the rarest first."""
    total = index_size(session)
    known = select(SearchWord.word, SearchWord.entries).where(
        among_texts(SearchWord.word, stems), SearchWord.entries > 0
    )
    words = [_Word(stem, n, log(1 + (total - n + 0.5) / (n + 0.5))) for stem, n in session.execute(known)]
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


def _scoring_sql(words: Sequence[_Word], counted: set[str], names: Sequence[Sequence[str]]) -> str:
    """A word in the title counts double, and a long text is marked down a little."""
    weights = {word.stem: word.weight for word in words}
    ranks = {stem: f"ts_rank('{{0.5,0,0,1}}', words, CAST(:word{n} AS tsquery))" for n, stem in enumerate(weights)}
    terms = [f"{weight} * {ranks[stem]}" for stem, weight in weights.items() if stem in counted]
    if used := [name for name in names if name and weights.keys() >= set(name)]:
        each_name = ", ".join(f"least({', '.join(ranks[stem] for stem in name)})" for name in used)
        terms.append(f"{min(sum(weights[stem] for stem in name) for name in used)} * greatest({each_name})")
    return f"""
        SELECT publication_id, ({" + ".join(terms) or 0}) / (400 + length(words)) AS score, count(*) OVER () AS scored
        FROM (SELECT * FROM search_entries WHERE words @@ CAST(:held AS tsquery) LIMIT :pool) AS pool
        WHERE words @@ CAST(:any_keyword AS tsquery) AND publication_id <> :excluding
        ORDER BY score DESC, publication_id LIMIT :count
    """
