"""The full-text index of the stored publications. It is brought up to date only when a search needs it."""

import structlog
from sqlalchemy import select, text
from sqlalchemy.orm import Session

from models.appraisal import SearchWord

log = structlog.get_logger()

# Every entry counts as holding this word, so its count is the size of the index.
ANY_WORD = ""
_PAGE = 1_000
_INDEX_LOCK = 7_007

# PostgreSQL would read "docetaxel/cisplatin" as a file name and a typographic dash as a letter. Decimals are only bulk.
_NO_WORDS = r"[-/\u00a0-\u00bf\u2000-\u2bff]|\d+[.\u00b7]\d+"
_SPELLINGS = {"aem": "em", "paed": "ped", "oesoph": "esoph", "oestr": "estr", "oedem": "edem", "rrhoe": "rrhe"}
_SPELLINGS |= {"tumour": "tumor", "randomis": "randomiz", "isation": "ization"}


def words_sql(expression: str) -> str:
    """SQL for the stems of a text, the same for papers and for keywords, whether British or American."""
    plain = f"regexp_replace(lower(left({expression}, 100000)), '{_NO_WORDS}', ' ', 'g')"
    for british, american in _SPELLINGS.items():
        plain = f"replace({plain}, '{british}', '{american}')"
    return f"to_tsvector('english', {plain})"


# A user's own report is never evidence, and must not reach a model in another paper's question.
_SEARCHABLE = "NOT hidden AND NOT confidential AND (abstract IS NOT NULL OR full_text IS NOT NULL)"
_BODY = "coalesce(abstract, (SELECT string_agg(part ->> 'text', ' ') FROM jsonb_array_elements(full_text) AS part), '')"

# Comparing two checksums takes a third of the time of the join below.
_IS_CURRENT = text(f"""
    SELECT (SELECT bit_xor(hashint8extended(full_source_hash, id)) FROM publications WHERE {_SEARCHABLE})
        IS NOT DISTINCT FROM (SELECT bit_xor(hashint8extended(source_hash, publication_id)) FROM search_entries)
""")
_OUT_OF_DATE = text(f"""
    SELECT coalesce(paper.id, entry.publication_id) AS id
    FROM (SELECT id, full_source_hash FROM publications WHERE {_SEARCHABLE}) AS paper
    FULL JOIN search_entries AS entry ON entry.publication_id = paper.id
    WHERE entry.source_hash IS DISTINCT FROM paper.full_source_hash ORDER BY id
""")

_COUNT_WORDS = f"""
    INSERT INTO search_words
    SELECT word, {{sign}} count(*)
    FROM changed, unnest(tsvector_to_array(words) || '{ANY_WORD}'::text) AS word GROUP BY word
    ON CONFLICT (word) DO UPDATE SET entries = search_words.entries + excluded.entries
"""
_REMOVE = text(f"""
    WITH changed AS (
        DELETE FROM search_entries WHERE publication_id = ANY(:ids) AND NOT EXISTS (
            SELECT FROM publications WHERE id = publication_id AND full_source_hash = search_entries.source_hash
                AND {_SEARCHABLE}
        ) RETURNING words
    ) {_COUNT_WORDS.format(sign="-")}
""")
_ADD = text(f"""
    WITH changed AS (
        INSERT INTO search_entries (publication_id, source_hash, words)
        SELECT id, full_source_hash, setweight({words_sql("title")}, 'A') || {words_sql(_BODY)}
        FROM publications WHERE id = ANY(:ids) AND {_SEARCHABLE}
            AND NOT EXISTS (SELECT FROM search_entries WHERE publication_id = id)
        RETURNING words
    ) {_COUNT_WORDS.format(sign="+")}
""")
# The deadline frees the lock from a process that freezes while it holds it.
_LOCK = text(
    f"SELECT set_config('idle_in_transaction_session_timeout', '30s', true), pg_advisory_xact_lock({_INDEX_LOCK})"
)


def update_index(session: Session) -> int:
    """Indexes what is new or revised, drops what is gone, and returns how many that were.

    It commits each page, so that an interruption loses little and other processes can take their turn.
    """
    ids = [] if session.scalar(_IS_CURRENT) else session.scalars(_OUT_OF_DATE).all()
    if len(ids) > 10 * _PAGE:
        log.warning("indexing_for_search", publications=len(ids), note="This is done once, and takes a few minutes.")
    for start in range(0, len(ids), _PAGE):
        session.execute(_LOCK)
        for statement in (_REMOVE, _ADD):
            session.execute(statement, {"ids": ids[start : start + _PAGE]})
        session.commit()
    if len(ids) >= _PAGE:
        # Until then, every search reads through the list of recent additions.
        session.execute(text("SELECT gin_clean_pending_list('search_entries_words_idx')"))
    return len(ids)


def index_size(session: Session) -> int:
    return session.scalar(select(SearchWord.entries).where(SearchWord.word == ANY_WORD)) or 0
