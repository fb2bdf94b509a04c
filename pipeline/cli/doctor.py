"""`pipeline doctor`."""

import asyncio
from collections.abc import Iterator
from typing import Any

import click
from sqlalchemy import text

from pipeline.cli.output import say
from pipeline.database import open_database
from pipeline.database.programs import OLDEST
from pipeline.llm.prices import require_price
from pipeline.llm.request import templates
from pipeline.llm.transport import Transport
from pipeline.settings import Settings
from services.errors import PipelineError
from services.workflow.registry import Registry
from services.workflow.status import spend_lines

Finding = tuple[bool, str]


@click.command("doctor")
def command() -> None:
    """Check the database, the model server, the prices and the budget. It makes no paid call."""
    settings, models, healthy = Settings.load(), set[str](), True
    for part, check in (("database", _database), ("model", _server), ("prices", _prices)):
        try:
            findings = list(check(settings, models))
        except PipelineError as error:
            findings = [(False, str(error))]
        for is_well, finding in findings:
            say(f"{'ok     ' if is_well else 'PROBLEM'}  {part}: {finding}")
            healthy &= is_well
    raise click.exceptions.Exit(0 if healthy else 1)


def _database(settings: Settings, models: set[str]) -> Iterator[Finding]:
    """Adds the models that the enabled steps use to `models`."""
    with open_database(settings) as database, database() as session:
        version = int(session.scalar(text("SHOW server_version_num")) or 0) // 10_000
        registry, today = Registry.load(session), sum(line.today_usd for line in spend_lines(session))
    for name, template in templates(registry, settings).items():
        if registry[name].settings.enabled:
            models |= {template.model, template.first_model}
    place = "DATABASE_URL" if settings.database_url else f"private, in {settings.home}"
    yield version >= OLDEST, f"PostgreSQL {version} ({place}); {OLDEST} or later is needed"
    spent = f"{today:,.2f} of today's {settings.daily_budget:g} USD (PIPELINE_DAILY_BUDGET) is spent"
    yield today < settings.daily_budget or not today, spent


def _server(settings: Settings, models: set[str]) -> Iterator[Finding]:
    offered = asyncio.run(_offered_models(settings))
    yield True, f"{settings.model_host} answers"
    for model in sorted(models):
        if (listed := offered.get(model) or offered.get(f"{model}:latest")) is None:
            yield False, f"the server does not list {model}. Set PIPELINE_MODEL to one of: {', '.join([*offered][:20])}"
        else:
            ends = f" until {listed['shutdown_date']}" if listed.get("shutdown_date") else ""
            yield True, f"{model} is offered{ends}"


def _prices(settings: Settings, models: set[str]) -> Iterator[Finding]:
    for model in sorted(models):
        _, rates = require_price(model, settings).tiers[0]
        yield True, f"{model} costs {rates.input:g} USD a million tokens in and {rates.output:g} out"


async def _offered_models(settings: Settings) -> dict[str, Any]:
    transport = Transport(settings)
    try:
        return await transport.offered_models()
    finally:
        await transport.close()
