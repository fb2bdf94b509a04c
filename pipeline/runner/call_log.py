"""Writes `llm_calls`, and with it the day's spend."""

from collections.abc import Sequence
from dataclasses import fields

from sqlalchemy import text
from sqlalchemy.orm import Session

from models.bulk import to_json
from pipeline.llm.call import Call

_COLUMNS = ", ".join(column.name for column in fields(Call) if column.name != "created_at")

_LOG = text(f"""
    WITH logged AS (
        INSERT INTO llm_calls (run_id, {_COLUMNS})
        SELECT :run_id, {_COLUMNS} FROM jsonb_populate_recordset(NULL::llm_calls, CAST(:calls AS jsonb))
        ON CONFLICT (id) DO NOTHING
        RETURNING step, model, input_tokens, output_tokens, cost_usd
    ), summed AS (
        INSERT INTO spend (day, step, model, calls, input_tokens, output_tokens, cost_usd)
        SELECT (now() AT TIME ZONE 'UTC')::date, step, model,
               count(*), sum(input_tokens), sum(output_tokens), sum(cost_usd)
        FROM logged GROUP BY step, model ORDER BY step, model
        ON CONFLICT (day, step, model) DO UPDATE SET
            calls = spend.calls + excluded.calls,
            input_tokens = spend.input_tokens + excluded.input_tokens,
            output_tokens = spend.output_tokens + excluded.output_tokens,
            cost_usd = spend.cost_usd + excluded.cost_usd
    )
    SELECT count(*), coalesce(sum(cost_usd), 0) FROM logged
""")


def log_calls(session: Session, run_id: int, calls: Sequence[Call]) -> tuple[int, float]:
    """Returns how many were new, and their cost."""
    count, cost = session.execute(_LOG, {"run_id": run_id, "calls": to_json(calls)}).one()
    return count, cost
